/* A circuit as lines of words, which Verilog's names allow. Declared in circuit.h.
 *   w WARNING
 *   n [NAME]                                      one for each net after the constants
 *   p NAME IS_OUTPUT OFFSET ASCENDING WIDTH NET...
 *   g TYPE NAME (PORT IS_OUTPUT NET)...           NAME is "$" for an unnamed part
 */
#include "flow/circuit.h"

#include <stdlib.h>
#include <string.h>

/* Writes the nets in use, and returns their new numbers, to free(). */
static kl_net *format_nets(const kl_circuit *circuit, kl_text *text)
{
    kl_net *numbers = kl_alloc(circuit->net_names.count, sizeof *numbers);
    for (size_t i = 0; i < circuit->terminals.count; i++) {
        numbers[circuit->terminals.items[i].net] = 1;
    }
    for (size_t i = 0; i < circuit->ports.count; i++) {
        for (uint32_t bit = 0; bit < circuit->ports.items[i].width; bit++) {
            numbers[circuit->ports.items[i].nets[bit]] = 1;
        }
    }
    numbers[KL_NET_ZERO] = KL_NET_ZERO;
    numbers[KL_NET_ONE] = KL_NET_ONE;
    kl_net next = KL_NET_ONE + 1;
    for (size_t net = next; net < circuit->net_names.count; net++) {
        if (numbers[net]) {
            const char *name = circuit->net_names.items[net];
            kl_text_printf(text, "n%s%s\n", name ? " " : "", name ? name : "");
            numbers[net] = next++;
        }
    }
    return numbers;
}

void kl_circuit_format(const kl_circuit *circuit, kl_text *text)
{
    if (circuit->warning) {
        kl_text_printf(text, "w %s\n", circuit->warning);
    }
    kl_net *numbers = format_nets(circuit, text);
    for (size_t i = 0; i < circuit->ports.count; i++) {
        const kl_port *port = &circuit->ports.items[i];
        kl_text_printf(text, "p %s %d %d %d %u", port->name, port->is_output, port->offset,
                       port->ascending, port->width);
        for (uint32_t bit = 0; bit < port->width; bit++) {
            kl_text_printf(text, " %u", numbers[port->nets[bit]]);
        }
        kl_text_add(text, "\n");
    }
    for (size_t i = 0; i < circuit->parts.count; i++) {
        const kl_part *part = &circuit->parts.items[i];
        kl_text_printf(text, "g %s %s", part->type, part->name ? part->name : "$");
        for (uint32_t k = 0; k < part->terminal_count; k++) {
            const kl_terminal *terminal = &kl_part_terminals(circuit, part)[k];
            kl_text_printf(text, " %s %d %u", terminal->port, terminal->is_output,
                           numbers[terminal->net]);
        }
        kl_text_add(text, "\n");
    }
    free(numbers);
}

static const char *next_word(char **words)
{
    return *words ? strsep(words, " ") : "";
}

static long next_number(char **words)
{
    return strtol(next_word(words), NULL, 10);
}

static void parse_port(kl_circuit *circuit, char *words)
{
    kl_port port = {.name = next_word(&words)};
    port.is_output = next_number(&words);
    port.offset = (int32_t)next_number(&words);
    port.ascending = next_number(&words);
    port.width = (uint32_t)next_number(&words);
    port.nets = kl_arena_alloc(&circuit->arena, port.width, sizeof *port.nets);
    for (uint32_t bit = 0; bit < port.width; bit++) {
        port.nets[bit] = (kl_net)next_number(&words);
    }
    KL_PUSH(circuit->ports, port);
}

static void parse_part(kl_circuit *circuit, char *words)
{
    const char *type = next_word(&words);
    const char *name = next_word(&words);
    kl_circuit_add_part(circuit, type, *name == '$' ? NULL : name);
    while (words) {
        const char *port = next_word(&words);
        const bool is_output = next_number(&words);
        kl_circuit_connect(circuit, port, (kl_net)next_number(&words), is_output);
    }
}

kl_circuit *kl_circuit_parse(const char *text)
{
    kl_circuit *circuit = kl_circuit_new();
    for (char *rest = kl_arena_string(&circuit->arena, text); rest;) {
        char *words = strsep(&rest, "\n");
        const char kind = *next_word(&words);
        if (kind == 'w') {
            circuit->warning = words;
        } else if (kind == 'n') {
            kl_circuit_add_net(circuit, words);
        } else if (kind == 'p') {
            parse_port(circuit, words);
        } else if (kind == 'g') {
            parse_part(circuit, words);
        }
    }
    return circuit;
}
