/* Writes generic gates as BLIF. Declared in blif.h. */
#include "flow/blif.h"

#include <stdlib.h>

#include "flow/gates.h"

static void format_gate(const kl_gate *gate, kl_net output, kl_text *blif)
{
    kl_text_add(blif, ".names");
    for (uint32_t i = 0; i < gate->input_count; i++) {
        kl_text_printf(blif, " k%u", gate->inputs[i]);
    }
    kl_text_printf(blif, " k%u\n", output);
    if (gate->input_count == 3) {
        /* A multiplexer's two cubes make a smaller graph than its four rows. */
        kl_text_add(blif, gate->truth & 1 ? "0-0 1\n-01 1\n" : "1-0 1\n-11 1\n");
        return;
    }
    /* Likewise, an OR is best given by the one row in which it is low. */
    const uint32_t value = __builtin_popcount(gate->truth) == 3 ? 0 : 1;
    for (uint32_t row = 0; row < 1U << gate->input_count; row++) {
        if ((((uint32_t)gate->truth >> row) & 1U) == value) {
            for (uint32_t i = 0; i < gate->input_count; i++) {
                kl_text_add(blif, (row >> i) & 1 ? "1" : "0");
            }
            kl_text_printf(blif, " %u\n", value);
        }
    }
}

enum {
    READ_BY_GATE = 1,
    READ_ELSEWHERE = 2
};

static uint8_t *find_readers(const kl_circuit *circuit)
{
    uint8_t *readers = kl_alloc(circuit->net_names.count, sizeof *readers);
    for (size_t i = 0; i < circuit->parts.count; i++) {
        const kl_part *part = &circuit->parts.items[i];
        const uint8_t reader = kl_is_gate(part) ? READ_BY_GATE : READ_ELSEWHERE;
        for (uint32_t k = 0; k < part->terminal_count; k++) {
            const kl_terminal *terminal = &kl_part_terminals(circuit, part)[k];
            readers[terminal->net] |= terminal->is_output ? 0 : reader;
        }
    }
    for (size_t i = 0; i < circuit->ports.count; i++) {
        const kl_port *port = &circuit->ports.items[i];
        for (uint32_t bit = 0; port->is_output && bit < port->width; bit++) {
            readers[port->nets[bit]] |= READ_ELSEWHERE;
        }
    }
    return readers;
}

bool kl_blif_format(const kl_circuit *generic, kl_text *blif)
{
    const size_t count = generic->net_names.count;
    kl_gate *gates = kl_gates_by_net(generic);
    uint8_t *readers = find_readers(generic);
    bool has_output = false;
    kl_text_add(blif, ".model logic\n.inputs unused");
    for (kl_net net = KL_NET_ONE + 1; net < count; net++) {
        if (gates[net].input_count == 0 && (readers[net] & READ_BY_GATE)) {
            kl_text_printf(blif, " k%u", net);
        }
    }
    kl_text_add(blif, "\n.outputs");
    for (kl_net net = KL_NET_ONE + 1; net < count; net++) {
        if (gates[net].input_count > 0 && (readers[net] & READ_ELSEWHERE)) {
            kl_text_printf(blif, " k%u", net);
            has_output = true;
        }
    }
    kl_text_add(blif, "\n.names k0\n.names k1\n1\n");
    for (kl_net net = KL_NET_ONE + 1; net < count; net++) {
        if (gates[net].input_count > 0) {
            format_gate(&gates[net], net, blif);
        }
    }
    kl_text_add(blif, ".end\n");
    free(readers);
    free(gates);
    return has_output;
}
