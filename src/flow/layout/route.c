#include "flow/layout/route.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "flow/layout/def_writer.h"
#include "flow/layout/words.h"
#include "flow/tool.h"

#define UNROUTED_LABEL "unrouted nets: "

double kl_wire_um(const kl_wire *wire)
{
    return (abs(wire->to.x - wire->from.x) + abs(wire->to.y - wire->from.y)) /
           (double)KL_UNITS_PER_UM;
}

/* The supply is given other names, so that constants are routed like any net. The third stage,
 * which routes everything anew for slightly shorter wires, is left out. */
static bool write_inputs(const kl_chip *chip, kl_scratch *scratch, kl_error *error)
{
    kl_text def = {0};
    kl_text script = {0};
    kl_def_add_placement(chip, &def);
    kl_text_printf(&script,
                   "verbose 1\nread_lef " KL_OSU018_LEF "\nlayers %d\nvia stack 4\n"
                   "vdd no_vdd\ngnd no_gnd\n",
                   KL_METALS);
    kl_add_supply_obstructions(chip, &script);
    kl_text_add(&script, "read_def placed.def\nvia use M2_M1 tall2 tall3 tall4 M6_M5\n"
                         "set unrouted [stage1]\n"
                         "foreach mask {10 20 40 80 none none} {\n"
                         "  if {$unrouted > 0} {set unrouted [stage2 mask $mask effort 20]}\n"
                         "}\n"
                         "cleanup all\n"
                         "write_def routed.def\n"
                         "puts \"" UNROUTED_LABEL "$unrouted\"\n"
                         "if {$unrouted == 0} {write_delays " KL_ROUTER_TREES "}\n"
                         "quit\n");
    /* Those of an earlier round must not pass for this one's. */
    kl_remove_tree(kl_scratch_path(scratch, "routed.def"));
    kl_remove_tree(kl_scratch_path(scratch, KL_ROUTER_TREES));
    const bool ok = kl_scratch_write(scratch, "placed.def", def.bytes, error) &&
                    kl_scratch_write(scratch, "route.tcl", script.bytes, error);
    kl_text_free(&script);
    kl_text_free(&def);
    return ok;
}

static bool judge_log(const char *log, kl_scratch *scratch, kl_error *error)
{
    const char *label = strstr(log, UNROUTED_LABEL);
    const long unrouted = label ? strtol(label + strlen(UNROUTED_LABEL), NULL, 10) : 0;
    if (unrouted > 0) {
        return KL_FAIL(error, KL_CHECK_FAILED,
                       "qrouter found no way for %ld of the nets; try a lower --density or "
                       "another --seed",
                       unrouted);
    }
    return (label && strstr(log, "Final: No failed routes!")) ||
           kl_tool_failed(KL_TOOL_QROUTER, scratch, "it did not finish", error);
}

/* After its opening bracket. */
static kl_point read_point(kl_word_reader *words, kl_point previous)
{
    const int32_t x = kl_words_coordinate(words, 1, previous.x);
    const int32_t y = kl_words_coordinate(words, 1, previous.y);
    kl_words_pass(words, ")");
    return (kl_point){x, y};
}

static bool cells_are_in_place(const kl_chip *chip, kl_word_reader *words)
{
    kl_words_pass(words, "COMPONENTS");
    kl_words_pass(words, ";");
    for (size_t i = 0; i < chip->cells.count; i++) {
        kl_words_pass(words, "-");
        kl_words_take(words);
        const bool is_same = kl_words_accept(words, chip->netlist->instances.items[i].cell->name);
        kl_words_pass(words, "(");
        const kl_point corner = read_point(words, (kl_point){0});
        const kl_point ours = chip->cells.items[i].corner;
        if (!is_same || corner.x != ours.x || corner.y != ours.y) {
            return false;
        }
    }
    return kl_words_pass(words, ";") && kl_words_accept(words, "END");
}

/* Returns whether the net has a route, even if that is one via. */
static bool read_net(kl_word_reader *words, kl_net net, kl_wires *wires)
{
    kl_wire wire = {.net = net, .metal = KL_NONE};
    while (kl_words_remain(words) && !kl_words_accept(words, ";")) {
        const char *word = kl_words_take(words);
        if (strcmp(word, "ROUTED") == 0 || strcmp(word, "NEW") == 0) {
            wire.metal = kl_metal_index(kl_words_take(words));
            words->is_damaged |= wire.metal == KL_NONE || !kl_words_accept(words, "(");
            wire.to = read_point(words, wire.to);
        } else if (wire.metal != KL_NONE && strcmp(word, "(") == 0) {
            wire.from = wire.to;
            wire.to = read_point(words, wire.from);
            KL_PUSH(*wires, wire);
        }
    }
    return wire.metal != KL_NONE;
}

/* Returns what is wrong with the routed DEF, or NULL. Whether wires join rightly is for LVS. */
static const char *read_back(const kl_chip *chip, kl_word_reader *words, kl_wires *wires)
{
    kl_words_start(words);
    if (!cells_are_in_place(chip, words)) {
        return "its DEF does not hold the cells that it was given";
    }
    kl_words_pass(words, "NETS");
    kl_words_pass(words, ";");
    for (kl_net net = 0; net < chip->nets.count; net++) {
        if (kl_net_needs_wire(chip, net) &&
            !(kl_words_accept(words, "-") && kl_words_accept(words, chip->nets.items[net].name) &&
              read_net(words, net, wires))) {
            return "its DEF lacks the wires of a net";
        }
    }
    return words->is_damaged || !kl_words_pass(words, "DESIGN") ? "its DEF is damaged" : NULL;
}

bool kl_route_chip(const kl_chip *chip, kl_scratch *scratch, kl_wires *wires, kl_error *error)
{
    static const char *const arguments[] = {"-nog", "-s", "route.tcl", NULL};
    kl_text log = {0};
    kl_text def = {0};
    kl_word_reader words = {0};
    wires->count = 0;
    bool ok = write_inputs(chip, scratch, error) &&
              kl_tool_run(KL_TOOL_QROUTER, scratch, arguments, &log, error) &&
              judge_log(kl_text_string(&log), scratch, error) &&
              kl_scratch_read(scratch, "routed.def", &words.text, error);
    if (ok) {
        const char *routed = kl_arena_string(&scratch->arena, kl_text_string(&words.text));
        const char *fault = read_back(chip, &words, wires);
        kl_def_add_with_supply(chip, routed, wires, &def);
        ok = fault ? kl_tool_failed(KL_TOOL_QROUTER, scratch, fault, error)
                   : kl_scratch_write(scratch, KL_ROUTED_DEF, def.bytes, error);
    }
    kl_text_free(&words.text);
    kl_text_free(&def);
    kl_text_free(&log);
    return ok;
}
