/* Reads the cells that ABC chose. Declared in blif.h. */
#include "flow/blif.h"

#include <stdlib.h>
#include <string.h>

#include "flow/gates.h"

typedef struct {
    kl_circuit *circuit;
    const kl_library *library;
    kl_name_map nets;
    KL_LIST(kl_net) same_as; /* by net: the net that it merely repeats, or itself */
} reader;

static char *next_word(char **words)
{
    char *word = NULL;
    while (*words && !*(word = strsep(words, " "))) {
        word = NULL;
    }
    return word;
}

static kl_net net_named(reader *read, const char *name)
{
    kl_net net = kl_name_map_get(&read->nets, name);
    if (net == KL_NONE) {
        net = kl_circuit_add_net(read->circuit, NULL);
        kl_name_map_set(&read->nets, name, net);
        KL_PUSH(read->same_as, net);
    }
    return net;
}

static bool read_boundary(reader *read, char *words)
{
    for (const char *name; (name = next_word(&words));) {
        const size_t net = strtoul(name + 1, NULL, 10);
        if (net >= read->same_as.count) {
            return false;
        }
        kl_name_map_set(&read->nets, name, (kl_net)net);
    }
    return true;
}

static bool repeat(reader *read, const char *copy, kl_net original)
{
    if (copy) {
        const kl_net net = net_named(read, copy);
        read->same_as.items[net] = original;
    }
    return copy != NULL;
}

static bool read_cell(reader *read, const kl_cell *cell, char *words)
{
    kl_net nets[KL_MAX_CELL_INPUTS + 1];
    memset(nets, 0xff, sizeof nets);
    for (char *net_name; (net_name = next_word(&words));) {
        const uint32_t pin = kl_cell_pin(cell, strsep(&net_name, "="));
        if (pin > cell->input_count || !net_name) {
            return false;
        }
        nets[pin] = net_named(read, net_name);
    }
    const kl_net output = nets[cell->input_count];
    const kl_truth function = cell->pins[cell->input_count].function;
    if (output == KL_NONE || !function || nets[0] == KL_NONE) {
        return false;
    }
    if (cell->input_count == 0) {
        read->same_as.items[output] = kl_truth_at(function, 0) ? KL_NET_ONE : KL_NET_ZERO;
    } else if (cell->input_count == 1 && !kl_truth_at(function, 0) && kl_truth_at(function, 1)) {
        read->same_as.items[output] = nets[0];
    } else {
        kl_circuit_add_cell(read->circuit, cell, nets);
    }
    return true;
}

static bool read_gate(reader *read, char *words)
{
    const char *type = next_word(&words);
    if (type && (strcmp(type, "_const0_") == 0 || strcmp(type, "_const1_") == 0)) {
        char *net_name = next_word(&words);
        strsep(&net_name, "=");
        return repeat(read, net_name, strchr(type, '1') ? KL_NET_ONE : KL_NET_ZERO);
    }
    const kl_cell *cell = type ? kl_library_cell(read->library, type) : NULL;
    return cell && cell->output_count == 1 && read_cell(read, cell, words);
}

static bool read_line(reader *read, char *words)
{
    const char *keyword = next_word(&words);
    if (!keyword || *keyword == '#') {
        return true;
    }
    if (strcmp(keyword, ".inputs") == 0 || strcmp(keyword, ".outputs") == 0) {
        return read_boundary(read, words);
    }
    if (strcmp(keyword, ".barbuf") == 0) {
        const char *original = next_word(&words);
        return original && repeat(read, next_word(&words), net_named(read, original));
    }
    if (strcmp(keyword, ".gate") == 0) {
        return read_gate(read, words);
    }
    return strcmp(keyword, ".model") == 0 || strcmp(keyword, ".end") == 0 ||
           kl_starts_with(keyword, ".default_");
}

static void resolve(const reader *read, kl_net *net)
{
    while (read->same_as.items[*net] != *net) {
        *net = read->same_as.items[*net];
    }
}

static void resolve_all(const reader *read)
{
    kl_circuit *circuit = read->circuit;
    for (size_t i = 0; i < circuit->terminals.count; i++) {
        resolve(read, &circuit->terminals.items[i].net);
    }
    for (size_t i = 0; i < circuit->ports.count; i++) {
        for (uint32_t bit = 0; bit < circuit->ports.items[i].width; bit++) {
            resolve(read, &circuit->ports.items[i].nets[bit]);
        }
    }
}

kl_circuit *kl_blif_substitute(const kl_circuit *generic, const char *blif,
                               const kl_library *library)
{
    reader read = {.circuit = kl_circuit_shell(generic), .library = library};
    for (kl_net net = 0; net <= KL_NET_ONE || net < generic->net_names.count; net++) {
        KL_PUSH(read.same_as, net);
    }
    for (size_t i = 0; i < generic->parts.count; i++) {
        if (!kl_is_gate(&generic->parts.items[i])) {
            kl_circuit_copy_part(read.circuit, generic, &generic->parts.items[i]);
        }
    }
    char *lines = kl_format("%s", blif);
    for (char *joint = lines; (joint = strstr(joint, "\\\n"));) {
        joint[0] = joint[1] = ' ';
    }
    bool ok = strstr(lines, ".end") != NULL;
    for (char *rest = lines; ok && rest;) {
        ok = read_line(&read, strsep(&rest, "\n"));
    }
    if (ok) {
        resolve_all(&read);
    } else {
        kl_circuit_free(read.circuit);
    }
    kl_name_map_free(&read.nets);
    free(read.same_as.items);
    free(lines);
    return ok ? read.circuit : NULL;
}
