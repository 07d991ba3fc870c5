#include "logic/sbox/network.h"

#include <string.h>

#include "base/name_map.h"
#include "logic/sbox/network_levels.h"

#define ALL UINT64_MAX

/* Every gate in one form, so that evaluation has no branch to mispredict. With p = a & b and
 * q = c & d, the output is (p & q & both) ^ ((p ^ q) & either) ^ invert_output. */
typedef struct {
    uint8_t pins[KL_SBOX_MAX_PINS]; /* that stand for a, b, c and d */
    uint64_t invert_abc;
    uint64_t invert_d;
    uint64_t both;
    uint64_t either;
    uint64_t invert_output;
} gate_form;

static const gate_form forms[KL_SBOX_GATE_KINDS] = {
    [KL_SBOX_ZERO] = {{0, 0, 0, 0}, 0, 0, 0, 0, 0},
    [KL_SBOX_ONE] = {{0, 0, 0, 0}, 0, 0, 0, 0, ALL},
    [KL_SBOX_INV] = {{0, 0, 0, 0}, 0, 0, ALL, 0, ALL},
    [KL_SBOX_NAND2] = {{0, 0, 1, 1}, 0, 0, ALL, 0, ALL},
    [KL_SBOX_NOR2] = {{0, 0, 1, 1}, 0, 0, ALL, ALL, ALL},
    [KL_SBOX_AND2] = {{0, 0, 1, 1}, 0, 0, ALL, 0, 0},
    [KL_SBOX_OR2] = {{0, 0, 1, 1}, 0, 0, ALL, ALL, 0},
    [KL_SBOX_XOR2] = {{0, 0, 1, 1}, 0, 0, 0, ALL, 0},
    [KL_SBOX_XNOR2] = {{0, 0, 1, 1}, 0, 0, 0, ALL, ALL},
    [KL_SBOX_NAND3] = {{0, 1, 2, 2}, 0, 0, ALL, 0, ALL},
    [KL_SBOX_NOR3] = {{0, 1, 2, 2}, ALL, ALL, ALL, 0, 0},
    [KL_SBOX_AOI21] = {{0, 1, 2, 2}, 0, 0, ALL, ALL, ALL},
    [KL_SBOX_OAI21] = {{0, 1, 2, 2}, ALL, ALL, ALL, ALL, 0},
    [KL_SBOX_MUXI] = {{0, 2, 1, 2}, 0, ALL, ALL, ALL, ALL},
    [KL_SBOX_AOI22] = {{0, 1, 2, 3}, 0, 0, ALL, ALL, ALL},
    [KL_SBOX_OAI22] = {{0, 1, 2, 3}, ALL, ALL, ALL, ALL, 0},
};

/* With `flipped`, the signals of the cone have their flipped tables. */
KL_BITS_INLINE void evaluate(const kl_sbox_network *network, const kl_sbox_gate *gate, bool flipped,
                             kl_bits *result)
{
    const gate_form *form = &forms[gate->kind];
    const size_t blocks = network->index.row_blocks;
    const kl_bits *const sources[2] = {network->index.tables, network->flipped};
    const kl_bits *pins[KL_SBOX_MAX_PINS];
#pragma GCC unroll 4
    for (uint32_t pin = 0; pin < KL_SBOX_MAX_PINS; pin++) {
        const uint32_t signal = gate->inputs[form->pins[pin]];
        pins[pin] =
            sources[flipped && network->nodes[signal].visit == network->visit] + signal * blocks;
    }
    for (size_t block = 0; block < blocks; block++) {
        const kl_bits p = (pins[0][block] ^ form->invert_abc) & (pins[1][block] ^ form->invert_abc);
        const kl_bits q = (pins[2][block] ^ form->invert_abc) & (pins[3][block] ^ form->invert_d);
        result[block] = (p & q & form->both) ^ ((p ^ q) & form->either) ^ form->invert_output;
    }
}

static void update_level(kl_sbox_network *network, uint32_t signal)
{
    const kl_sbox_node *node = &network->nodes[signal];
    uint32_t level = 0;
    for (uint32_t pin = 0; pin < node->pins; pin++) {
        level = KL_MAX(level, network->nodes[node->gate.inputs[pin]].level + 1);
    }
    kl_sbox_set_level(network, signal, level);
}

static uint32_t *next_reader(kl_sbox_network *network, uint32_t reader)
{
    return &network->nodes[reader / KL_SBOX_MAX_PINS].next_reader[reader % KL_SBOX_MAX_PINS];
}

static void connect(kl_sbox_network *network, uint32_t signal, const kl_sbox_gate *gate)
{
    kl_sbox_node *node = &network->nodes[signal];
    node->gate = *gate;
    node->pins = kl_sbox_gate_types[gate->kind].pins;
    network->area += network->costs->area[gate->kind];
    for (uint32_t pin = 0; pin < node->pins; pin++) {
        kl_sbox_node *driver = &network->nodes[gate->inputs[pin]];
        node->next_reader[pin] = driver->first_reader;
        driver->first_reader = KL_SBOX_MAX_PINS * signal + pin;
        driver->loads++;
    }
}

static void disconnect(kl_sbox_network *network, uint32_t signal)
{
    const kl_sbox_node *node = &network->nodes[signal];
    network->area -= network->costs->area[node->gate.kind];
    for (uint32_t pin = 0; pin < node->pins; pin++) {
        kl_sbox_node *driver = &network->nodes[node->gate.inputs[pin]];
        uint32_t *link = &driver->first_reader;
        while (*link != KL_SBOX_MAX_PINS * signal + pin) {
            link = next_reader(network, *link);
        }
        *link = node->next_reader[pin];
        driver->loads--;
    }
}

static void remove_if_unread(kl_sbox_network *network, uint32_t signal)
{
    kl_sbox_node *node = &network->nodes[signal];
    const uint32_t pins = node->pins;
    if (pins == 0 || node->loads || node->output_loads) {
        return;
    }
    disconnect(network, signal);
    node->pins = 0;
    kl_sbox_set_level(network, signal, KL_SBOX_LEVELS);
    network->unused[network->unused_count++] = signal;
    for (uint32_t pin = 0; pin < pins; pin++) {
        remove_if_unread(network, node->gate.inputs[pin]);
    }
}

KL_BITS_LOOP uint32_t kl_sbox_network_add(kl_sbox_network *network, const kl_sbox_gate *gate)
{
    const uint32_t signal = network->unused[--network->unused_count];
    kl_bits table[KL_SBOX_MAX_ROW_BLOCKS];
    evaluate(network, gate, false, table);
    kl_sbox_index_set(&network->index, signal, table);
    connect(network, signal, gate);
    update_level(network, signal);
    return signal;
}

uint32_t kl_sbox_network_depth(const kl_sbox_network *network)
{
    uint32_t depth = 0;
    for (uint32_t bit = 0; bit < network->ports.output_bits; bit++) {
        depth = KL_MAX(depth, network->nodes[network->ports.outputs[bit]].level);
    }
    return depth;
}

static void collect_cone(kl_sbox_network *network, uint32_t signal)
{
    kl_sbox_node *node = &network->nodes[signal];
    uint32_t height = 0;
    node->visit = network->visit;
    for (uint32_t pin = node->first_reader; pin != KL_NONE; pin = *next_reader(network, pin)) {
        const kl_sbox_node *reader = &network->nodes[pin / KL_SBOX_MAX_PINS];
        if (reader->visit != network->visit) {
            collect_cone(network, pin / KL_SBOX_MAX_PINS);
        }
        height = KL_MAX(height, reader->height + 1);
    }
    node->height = height;
    network->cone[network->cone_size++] = signal;
}

KL_BITS_LOOP void kl_sbox_network_focus(kl_sbox_network *network, uint32_t signal, kl_bits *care)
{
    const size_t blocks = network->index.row_blocks;
    network->visit++;
    network->cone_size = 0;
    collect_cone(network, signal);
    for (size_t block = 0; block < blocks; block++) {
        network->flipped[signal * blocks + block] = ~network->index.tables[signal * blocks + block];
    }
    for (uint32_t place = network->cone_size - 1; place-- > 0;) {
        const uint32_t reader = network->cone[place];
        evaluate(network, &network->nodes[reader].gate, true, &network->flipped[reader * blocks]);
    }
    for (size_t block = 0; block < blocks; block++) {
        kl_bits differences = {0};
        for (uint32_t bit = 0; bit < network->ports.output_bits; bit++) {
            const uint32_t output = network->ports.outputs[bit];
            const size_t place = output * blocks + block;
            const uint64_t in_cone = -(uint64_t)(network->nodes[output].visit == network->visit);
            differences |= (network->flipped[place] ^ network->index.tables[place]) & in_cone;
        }
        care[block] = differences;
    }
}

void kl_sbox_network_usable(const kl_sbox_network *network, uint32_t level, kl_bits *signals)
{
    const size_t blocks = network->index.signal_blocks;
    memcpy(signals, &network->signals_up_to_level[level * blocks], blocks * sizeof *signals);
    for (uint32_t place = 0; place < network->cone_size; place++) {
        kl_bits_clear(signals, network->cone[place]);
    }
}

/* Gives the signal in focus a new table. Where that differs, the cone takes its flipped values. */
KL_BITS_LOOP static void update_cone(kl_sbox_network *network, const kl_bits *table, bool levels)
{
    const size_t blocks = network->index.row_blocks;
    const kl_bits *old =
        kl_sbox_index_table(&network->index, network->cone[network->cone_size - 1]);
    kl_bits changed[KL_SBOX_MAX_ROW_BLOCKS];
    for (size_t block = 0; block < blocks; block++) {
        changed[block] = old[block] ^ table[block];
    }
    for (uint32_t place = network->cone_size; place-- > 0;) {
        const uint32_t signal = network->cone[place];
        const kl_bits *before = kl_sbox_index_table(&network->index, signal);
        kl_bits *after = &network->flipped[signal * blocks];
        kl_bits any_change = {0};
        for (size_t block = 0; block < blocks; block++) {
            const kl_bits change = (before[block] ^ after[block]) & changed[block];
            after[block] = before[block] ^ change;
            any_change |= change;
        }
        if (kl_block_any(&any_change)) {
            kl_sbox_index_set(&network->index, signal, after);
        }
        if (levels) {
            update_level(network, signal);
        }
    }
}

KL_BITS_LOOP void kl_sbox_network_change(kl_sbox_network *network, const kl_sbox_gate *gate)
{
    const uint32_t signal = network->cone[network->cone_size - 1];
    const kl_sbox_node old = network->nodes[signal];
    disconnect(network, signal);
    connect(network, signal, gate);
    update_level(network, signal);
    kl_bits table[KL_SBOX_MAX_ROW_BLOCKS];
    evaluate(network, gate, false, table);
    update_cone(network, table, network->nodes[signal].level != old.level);
    for (uint32_t pin = 0; pin < old.pins; pin++) {
        remove_if_unread(network, old.gate.inputs[pin]);
    }
}

void kl_sbox_network_bypass(kl_sbox_network *network, uint32_t replacement)
{
    const uint32_t signal = network->cone[network->cone_size - 1];
    kl_sbox_node *node = &network->nodes[signal];
    while (node->first_reader != KL_NONE) {
        const uint32_t reader = node->first_reader / KL_SBOX_MAX_PINS;
        kl_sbox_gate gate = network->nodes[reader].gate;
        gate.inputs[node->first_reader % KL_SBOX_MAX_PINS] = replacement;
        disconnect(network, reader);
        connect(network, reader, &gate);
    }
    for (uint32_t bit = 0; bit < network->ports.output_bits; bit++) {
        if (network->ports.outputs[bit] == signal) {
            network->ports.outputs[bit] = replacement;
        }
    }
    network->nodes[replacement].output_loads += node->output_loads;
    node->output_loads = 0;
    update_cone(network, kl_sbox_index_table(&network->index, replacement), true);
    remove_if_unread(network, signal);
}
