/* The gates of one unit, on their way from Yosys's generic gates to library cells. */
#ifndef KL_FLOW_CIRCUIT_H
#define KL_FLOW_CIRCUIT_H

#include "base/json.h"
#include "netlist/netlist.h"

/* One bit of a part's port. A wide port has its bits side by side, least significant first. */
typedef struct {
    const char *port;
    kl_net net;
    bool is_output;
} kl_terminal;

/* A generic gate such as "$_AND_", a library cell, or an instance of another unit. */
typedef struct {
    const char *type;
    const char *name;
    uint32_t first_terminal;
    uint32_t terminal_count;
} kl_part;

typedef struct {
    KL_LIST(kl_port) ports;
    KL_LIST(const char *) net_names; /* NULL for an unnamed net; the constants come first */
    KL_LIST(kl_part) parts;
    KL_LIST(kl_terminal) terminals;
    const char *warning; /* for the user, or NULL */
    kl_arena arena;
} kl_circuit;

kl_circuit *kl_circuit_new(void);
void kl_circuit_free(kl_circuit *circuit);

/* These borrow their strings. */
kl_net kl_circuit_add_net(kl_circuit *circuit, const char *name);
void kl_circuit_add_part(kl_circuit *circuit, const char *type, const char *name);
/* Adds a terminal to the newest part. */
void kl_circuit_connect(kl_circuit *circuit, const char *port, kl_net net, bool is_output);
/* `nets` has an entry for each of the cell's pins, which is KL_NONE for an open one. */
void kl_circuit_add_cell(kl_circuit *circuit, const kl_cell *cell, const kl_net *nets);
/* Adds a part of the same type, name and terminals as `part` of `source`. */
void kl_circuit_copy_part(kl_circuit *circuit, const kl_circuit *source, const kl_part *part);

/* A circuit with the ports and nets of `source` and no parts. It borrows from `source`. */
kl_circuit *kl_circuit_shell(const kl_circuit *source);

static inline const kl_terminal *kl_part_terminals(const kl_circuit *circuit, const kl_part *part)
{
    return &circuit->terminals.items[part->first_terminal];
}

/* The net on a port of one bit, or KL_NONE. */
kl_net kl_part_net(const kl_circuit *circuit, const kl_part *part, const char *port);

/* The area of the parts that are cells of the library. */
double kl_circuit_area(const kl_circuit *circuit, const kl_library *library);

/* From one member of "modules" in the output of Yosys's write_json. */
kl_circuit *kl_circuit_from_json(json_t *module, kl_error *error);

/* The form in which the cache holds a circuit. Nets that nothing uses are left out. */
void kl_circuit_format(const kl_circuit *circuit, kl_text *text);
/* Trusts its input, which the cache has checked. */
kl_circuit *kl_circuit_parse(const char *text);

#endif
