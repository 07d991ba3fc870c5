#include "cli/optimise/sbox_cells.h"

#include <math.h>
#include <stdlib.h>

static bool computes(const kl_sbox_cell *match, uint32_t output, kl_sbox_gate_kind kind)
{
    const kl_cell *cell = match->cell;
    for (uint32_t row = 0; row < 1U << cell->input_count; row++) {
        uint64_t pins[KL_SBOX_MAX_PINS] = {0};
        for (uint32_t input = 0; input < cell->input_count; input++) {
            pins[match->gate_pins[input]] = row >> input & 1;
        }
        const bool value = kl_sbox_gate_output(kind, pins[0], pins[1], pins[2], pins[3]) & 1;
        if (value != kl_truth_at(cell->pins[output].function, row)) {
            return false;
        }
    }
    return true;
}

/* Looks for an order of the pins in which the cell's output is the gate's. */
static bool match_pins(const kl_cell *cell, uint32_t output, kl_sbox_gate_kind kind,
                       kl_sbox_cell *match)
{
    const uint32_t pins = kl_sbox_gate_types[kind].pins;
    *match = (kl_sbox_cell){.cell = cell};
    for (uint32_t order = 0; cell->input_count == pins && order < 1U << 2 * pins; order++) {
        uint32_t used = 0;
        for (uint32_t input = 0; input < pins; input++) {
            match->gate_pins[input] = order >> 2 * input & 3;
            used |= 1U << match->gate_pins[input];
        }
        if (used + 1 == 1U << pins && computes(match, output, kind)) {
            return true;
        }
    }
    return false;
}

bool kl_sbox_cells_find(const kl_library *library, kl_sbox_cells *cells, kl_error *error)
{
    *cells = (kl_sbox_cells){.library = library};
    for (uint32_t index = 0; index < library->cell_count; index++) {
        const kl_cell *cell = &library->cells[index];
        if (cell->kind != KL_CELL_GATE || cell->dont_use || cell->output_count != 1 ||
            cell->area_um2 <= 0) {
            continue;
        }
        for (kl_sbox_gate_kind kind = KL_SBOX_INV; kind < KL_SBOX_GATE_KINDS; kind++) {
            const kl_cell *best = cells->by_kind[kind].cell;
            kl_sbox_cell match;
            if ((!best || cell->area_um2 < best->area_um2) &&
                match_pins(cell, cell->input_count, kind, &match)) {
                cells->by_kind[kind] = match;
            }
        }
    }
    if (!cells->by_kind[KL_SBOX_INV].cell || !cells->by_kind[KL_SBOX_NAND2].cell) {
        return KL_FAIL(error, KL_BAD_INPUT, "library %s needs a usable inverter and two-input NAND",
                       library->name);
    }
    return true;
}

void kl_sbox_cells_price(const kl_sbox_cells *cells, kl_sbox_costs *costs)
{
    const double per_um2 = KL_SBOX_COST_PER_GE / cells->library->nand2_area_um2;
    for (kl_sbox_gate_kind kind = KL_SBOX_INV; kind < KL_SBOX_GATE_KINDS; kind++) {
        const kl_cell *cell = cells->by_kind[kind].cell;
        const double area = cell ? round(cell->area_um2 * per_um2) : KL_SBOX_FORBIDDEN;
        costs->area[kind] = (int32_t)fmin(area, KL_SBOX_FORBIDDEN);
    }
}

static kl_net add_cell(kl_netlist *netlist, const kl_sbox_cells *cells, const kl_sbox_gate *gate,
                       const kl_net *nets)
{
    if (gate->kind == KL_SBOX_ZERO || gate->kind == KL_SBOX_ONE) {
        return gate->kind == KL_SBOX_ONE ? KL_NET_ONE : KL_NET_ZERO;
    }
    const kl_sbox_cell *match = &cells->by_kind[gate->kind];
    const uint32_t inputs = match->cell->input_count;
    kl_net pins[KL_SBOX_MAX_PINS + 1];
    for (uint32_t input = 0; input < inputs; input++) {
        pins[input] = nets[gate->inputs[match->gate_pins[input]]];
    }
    pins[inputs] = kl_netlist_add_net(netlist, 0, NULL);
    kl_netlist_add_instance(netlist, 0, match->cell, pins);
    return pins[inputs];
}

kl_netlist *kl_sbox_netlist(const kl_sbox_cells *cells, const kl_sbox_circuit *circuit,
                            const char *name)
{
    kl_netlist *netlist = kl_netlist_new(cells->library, name);
    const uint32_t inputs = kl_sbox_circuit_inputs(circuit);
    kl_net *nets = kl_alloc(kl_sbox_circuit_signals(circuit), sizeof *nets);
    for (uint32_t input = 0; input < inputs; input++) {
        nets[input] = kl_netlist_add_net(netlist, 0, NULL);
    }
    for (size_t index = 0; index < circuit->gates.count; index++) {
        nets[inputs + index] = add_cell(netlist, cells, &circuit->gates.items[index], nets);
    }
    kl_net outputs[KL_SBOX_MAX_BITS];
    for (uint32_t bit = 0; bit < circuit->output_bits; bit++) {
        outputs[bit] = nets[circuit->outputs[bit]];
    }
    const kl_port ports[] = {
        {.name = "x_i", .width = circuit->input_bits, .nets = nets},
        {.name = "select_i", .width = circuit->select_bits, .nets = nets + circuit->input_bits},
        {.name = "y_o", .is_output = true, .width = circuit->output_bits, .nets = outputs},
    };
    for (size_t port = 0; port < KL_COUNT(ports); port++) {
        if (ports[port].width) {
            kl_netlist_add_port(netlist, &ports[port]);
        }
    }
    free(nets);
    return netlist;
}

typedef struct {
    const kl_sbox_costs *costs;
    kl_sbox_circuit *circuit;
    uint32_t *signals; /* by net */
} netlist_reader;

static uint32_t add(const netlist_reader *reader, kl_sbox_gate_kind kind, uint32_t a, uint32_t b)
{
    return kl_sbox_circuit_add(reader->circuit, (kl_sbox_gate){kind, {a, b}});
}

/* The function in the 2^inputs rows from `first_row`, by Shannon expansion into NANDs. */
static uint32_t expand(const netlist_reader *reader, kl_truth function, const kl_net *nets,
                       uint32_t inputs, uint32_t first_row)
{
    if (inputs == 0) {
        return reader->signals[kl_truth_at(function, first_row) ? KL_NET_ONE : KL_NET_ZERO];
    }
    const uint32_t zero = reader->signals[KL_NET_ZERO];
    const uint32_t one = reader->signals[KL_NET_ONE];
    const uint32_t low = expand(reader, function, nets, inputs - 1, first_row);
    const uint32_t high =
        expand(reader, function, nets, inputs - 1, first_row + (1U << (inputs - 1)));
    const uint32_t select = reader->signals[nets[inputs - 1]];
    if (low == high) {
        return low;
    }
    if (low == zero && high == one) {
        return select;
    }
    const uint32_t not_select = add(reader, KL_SBOX_INV, select, 0);
    const uint32_t not_low = low == one ? select : add(reader, KL_SBOX_NAND2, not_select, low);
    const uint32_t not_high = high == one ? not_select : add(reader, KL_SBOX_NAND2, select, high);
    if (low == zero || high == zero) {
        return add(reader, KL_SBOX_INV, low == zero ? not_high : not_low, 0);
    }
    return add(reader, KL_SBOX_NAND2, not_low, not_high);
}

static uint32_t read_output(const netlist_reader *reader, const kl_cell *cell, uint32_t output,
                            const kl_net *nets)
{
    for (kl_sbox_gate_kind kind = KL_SBOX_INV; kind < KL_SBOX_GATE_KINDS; kind++) {
        kl_sbox_cell match;
        if (reader->costs->area[kind] != KL_SBOX_FORBIDDEN &&
            match_pins(cell, output, kind, &match)) {
            kl_sbox_gate gate = {.kind = kind};
            for (uint32_t input = 0; input < cell->input_count; input++) {
                gate.inputs[match.gate_pins[input]] = reader->signals[nets[input]];
            }
            return kl_sbox_circuit_add(reader->circuit, gate);
        }
    }
    return expand(reader, cell->pins[output].function, nets, cell->input_count, 0);
}

bool kl_sbox_circuit_of_netlist(const kl_netlist *netlist, const kl_sbox_set *set,
                                const kl_sbox_costs *costs, kl_sbox_circuit *circuit,
                                kl_error *error)
{
    *circuit = kl_sbox_circuit_start(set);
    uint32_t *order = kl_netlist_order(netlist, error);
    if (!order) {
        return false;
    }
    const netlist_reader reader = {costs, circuit, kl_alloc(netlist->nets.count, sizeof(uint32_t))};
    reader.signals[KL_NET_ZERO] = add(&reader, KL_SBOX_ZERO, 0, 0);
    reader.signals[KL_NET_ONE] = add(&reader, KL_SBOX_ONE, 0, 0);
    for (uint32_t input = 0; input < kl_sbox_circuit_inputs(circuit); input++) {
        const bool is_x = input < set->input_bits;
        const kl_port *port = kl_netlist_port(netlist, is_x ? "x_i" : "select_i");
        reader.signals[port->nets[is_x ? input : input - set->input_bits]] = input;
    }
    for (size_t place = 0; place < netlist->instances.count; place++) {
        const kl_instance *instance = &netlist->instances.items[order[place]];
        const kl_net *nets = kl_instance_nets(netlist, instance);
        const kl_cell *cell = instance->cell;
        for (uint32_t pin = cell->input_count; pin < kl_cell_pin_count(cell); pin++) {
            if (nets[pin] != KL_NONE) {
                reader.signals[nets[pin]] = read_output(&reader, cell, pin, nets);
            }
        }
    }
    for (uint32_t bit = 0; bit < set->output_bits; bit++) {
        circuit->outputs[bit] = reader.signals[kl_netlist_port(netlist, "y_o")->nets[bit]];
    }
    free(reader.signals);
    free(order);
    kl_sbox_circuit_tidy(circuit);
    return true;
}
