#include "flow/layout/parasitics.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "flow/layout/words.h"
#include "flow/tool.h"

enum {
    TYPICAL_METAL = 2
};

static const double least_ohm = 1e-3;

typedef struct {
    uint32_t parent; /* KL_NONE for the root, which is first */
    uint32_t end;    /* among the net's ends; KL_NONE for a point on the way */
    double ohm;      /* to the parent */
    double weight;   /* of its share in the capacitance */
} rc_node;

typedef struct {
    double pf;
    double ohm;
    KL_LIST(rc_node) nodes;
} rc_net;

static void add_length(rc_net *net, const kl_metal *metal, double um)
{
    net->pf += um * kl_metal_pf_per_um(metal);
    net->ohm += um / metal->width_um * metal->ohm_per_square;
}

static bool has_end(const rc_net *net, uint32_t end)
{
    for (size_t i = 0; i < net->nodes.count; i++) {
        if (net->nodes.items[i].end == end) {
            return true;
        }
    }
    return false;
}

/* An end that the tree lacks hangs on its root, behind the resistance of the whole wire. */
static void complete_tree(rc_net *net, size_t end_count)
{
    for (uint32_t end = 0; end < end_count; end++) {
        if (!has_end(net, end)) {
            const uint32_t parent = net->nodes.count > 0 ? 0 : KL_NONE;
            KL_PUSH(net->nodes, (rc_node){parent, end, net->ohm, 0});
        }
    }
}

static void add_node_name(const kl_chip *chip, const kl_chip_net *wire, const rc_net *net,
                          size_t node, kl_text *spef)
{
    const uint32_t end = net->nodes.items[node].end;
    kl_text_add(spef, " ");
    if (end == KL_NONE) {
        kl_text_printf(spef, "%s:%zu", wire->name, node + 1);
    } else {
        kl_add_end_name(chip, wire->ends.items[end], ":", spef);
    }
}

static void add_connections(const kl_chip *chip, const kl_chip_net *wire, kl_text *spef)
{
    kl_text_add(spef, "*CONN\n");
    for (size_t i = 0; i < wire->ends.count; i++) {
        const bool is_port = wire->ends.items[i].instance == KL_NONE;
        kl_text_add(spef, is_port ? "*P " : "*I ");
        kl_add_end_name(chip, wire->ends.items[i], ":", spef);
        kl_text_add(spef, (i == 0) == is_port ? " I\n" : " O\n");
    }
}

static void add_net(const kl_chip *chip, const kl_chip_net *wire, const rc_net *net, kl_text *spef)
{
    double weights = 0;
    for (size_t i = 0; i < net->nodes.count; i++) {
        weights += net->nodes.items[i].weight;
    }
    kl_text_printf(spef, "\n*D_NET %s %.6g\n", wire->name, net->pf);
    add_connections(chip, wire, spef);
    kl_text_add(spef, "*CAP\n");
    for (size_t i = 0; i < net->nodes.count; i++) {
        const double share =
            weights > 0 ? net->nodes.items[i].weight / weights : 1 / (double)net->nodes.count;
        kl_text_printf(spef, "%zu", i + 1);
        add_node_name(chip, wire, net, i, spef);
        kl_text_printf(spef, " %.6g\n", share * net->pf);
    }
    kl_text_add(spef, "*RES\n");
    for (size_t i = 1; i < net->nodes.count; i++) {
        kl_text_printf(spef, "%zu", i);
        add_node_name(chip, wire, net, net->nodes.items[i].parent, spef);
        add_node_name(chip, wire, net, i, spef);
        kl_text_printf(spef, " %.6g\n", KL_MAX(net->nodes.items[i].ohm, least_ohm));
    }
    kl_text_add(spef, "*END\n");
}

static bool write_spef(const kl_chip *chip, rc_net *nets, kl_scratch *scratch, kl_error *error)
{
    kl_text spef = {0};
    kl_text_add(&spef, "*SPEF \"IEEE 1481-1998\"\n*DESIGN \"chip\"\n*DATE \"\"\n*VENDOR \"\"\n"
                       "*PROGRAM \"Keylathe\"\n*VERSION \"" KL_VERSION "\"\n"
                       "*DESIGN_FLOW \"PIN_CAP NONE\"\n*DIVIDER /\n*DELIMITER :\n"
                       "*BUS_DELIMITER [ ]\n*T_UNIT 1 NS\n*C_UNIT 1 PF\n*R_UNIT 1 OHM\n"
                       "*L_UNIT 1 HENRY\n");
    for (kl_net net = KL_NET_ONE + 1; net < chip->nets.count; net++) {
        if (kl_net_needs_wire(chip, net)) {
            complete_tree(&nets[net], chip->nets.items[net].ends.count);
            add_net(chip, &chip->nets.items[net], &nets[net], &spef);
        }
    }
    const bool ok = kl_scratch_write(scratch, KL_CHIP_SPEF, spef.bytes, error);
    kl_text_free(&spef);
    return ok;
}

static void free_nets(const kl_chip *chip, rc_net *nets)
{
    for (size_t i = 0; i < chip->nets.count; i++) {
        free(nets[i].nodes.items);
    }
    free(nets);
}

static double half_perimeter_um(const kl_chip *chip, const kl_chip_net *wire)
{
    kl_wire diagonal = {.from = chip->die};
    for (size_t i = 0; i < wire->ends.count; i++) {
        const kl_net_end end = wire->ends.items[i];
        const kl_point at = end.instance == KL_NONE ? chip->pins.items[end.pin].centre
                                                    : chip->cells.items[end.instance].corner;
        diagonal.from = (kl_point){KL_MIN(diagonal.from.x, at.x), KL_MIN(diagonal.from.y, at.y)};
        diagonal.to = (kl_point){KL_MAX(diagonal.to.x, at.x), KL_MAX(diagonal.to.y, at.y)};
    }
    return kl_wire_um(&diagonal);
}

bool kl_estimate_parasitics(const kl_chip *chip, kl_scratch *scratch, kl_error *error)
{
    rc_net *nets = kl_alloc(chip->nets.count, sizeof *nets);
    for (size_t i = 0; i < chip->nets.count; i++) {
        add_length(&nets[i], &chip->technology->metals[TYPICAL_METAL],
                   half_perimeter_um(chip, &chip->nets.items[i]));
        nets[i].ohm /= (double)KL_MAX(chip->nets.items[i].ends.count, 1);
    }
    const bool ok = write_spef(chip, nets, scratch, error);
    free_nets(chip, nets);
    return ok;
}

/* The index of the end that qrouter calls "g7/A" or "PIN/x", unless the tree already has it. */
static uint32_t new_end(const kl_chip *chip, kl_net net, const rc_net *tree, const char *name)
{
    kl_net_end end;
    if (!kl_find_end(chip, kl_starts_with(name, "PIN/") ? name + strlen("PIN/") : name, &end)) {
        return KL_NONE;
    }
    const kl_chip_net *wire = &chip->nets.items[net];
    for (uint32_t i = 0; i < wire->ends.count; i++) {
        if (wire->ends.items[i].instance == end.instance && wire->ends.items[i].pin == end.pin) {
            return has_end(tree, i) ? KL_NONE : i;
        }
    }
    return KL_NONE;
}

/* After the net's name: 1, the driver, a count, and branches "( ohm pF [end] branches )". */
static void read_tree(const kl_chip *chip, kl_net net, kl_word_reader *words, rc_net *tree)
{
    kl_words_number(words);
    const uint32_t driver = new_end(chip, net, tree, kl_words_take(words));
    kl_words_number(words);
    KL_PUSH(tree->nodes, (rc_node){.parent = KL_NONE, .end = driver});
    uint32_t node = 0;
    while (kl_words_remain(words) && (node > 0 || ispunct((unsigned char)*words->word))) {
        const char *word = kl_words_take(words);
        if (*word == '(') {
            const double ohm = kl_words_number(words);
            const double pf = kl_words_number(words);
            KL_PUSH(tree->nodes, (rc_node){node, KL_NONE, ohm, pf});
            node = (uint32_t)tree->nodes.count - 1;
        } else if (*word == ')' && node > 0) {
            node = tree->nodes.items[node].parent;
        } else if (tree->nodes.items[node].end == KL_NONE) {
            tree->nodes.items[node].end = new_end(chip, net, tree, word);
        }
    }
    words->is_damaged |= node > 0;
}

static bool read_trees(const kl_chip *chip, kl_word_reader *words, rc_net *nets)
{
    kl_words_start(words);
    words->is_damaged = !kl_words_remain(words);
    while (kl_words_remain(words) && !words->is_damaged) {
        const kl_net net = kl_name_map_get(&chip->net_index, kl_words_take(words));
        if (net == KL_NONE || nets[net].nodes.count > 0) {
            return false;
        }
        read_tree(chip, net, words, &nets[net]);
    }
    return !words->is_damaged;
}

bool kl_extract_parasitics(const kl_chip *chip, const kl_wires *wires, kl_scratch *scratch,
                           kl_error *error)
{
    rc_net *nets = kl_alloc(chip->nets.count, sizeof *nets);
    for (size_t i = 0; i < wires->count; i++) {
        const kl_wire *wire = &wires->items[i];
        add_length(&nets[wire->net], &chip->technology->metals[wire->metal], kl_wire_um(wire));
    }
    kl_word_reader words = {0};
    const bool ok =
        kl_scratch_read(scratch, KL_ROUTER_TREES, &words.text, error) &&
        (read_trees(chip, &words, nets) ||
         kl_tool_failed(KL_TOOL_QROUTER, scratch, "its resistance trees are damaged", error)) &&
        write_spef(chip, nets, scratch, error);
    kl_text_free(&words.text);
    free_nets(chip, nets);
    return ok;
}
