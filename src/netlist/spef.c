#include "netlist/spef.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "netlist/spef_syntax.h"
#include "netlist/verilog.h"

/* A loose name that two nets share. */
static const kl_net ambiguous = KL_NONE - 1;

/* About half a micrometre of wire on the finest processes. */
static const double least_likely_mean_pf = 2e-5;
static const double most_likely_mean_pf = 1;

typedef struct {
    const kl_netlist *netlist;
    kl_name_map exact;
    /* Tools rewrite "a.b[3]" as "a_b_3_", so names are also kept in that form. */
    kl_name_map loose;
    kl_arena names;
    double *pins_pf; /* for each net */
    bool *is_wired;  /* for each net: it joins a cell to a cell or a port */
} matcher;

static const char *loosened(matcher *match, const char *name)
{
    char *copy = kl_arena_string(&match->names, name);
    for (char *at = copy; *at; at++) {
        *at = isalnum((unsigned char)*at) ? *at : '_';
    }
    return copy;
}

static void add_name(matcher *match, kl_text *name, kl_net net)
{
    kl_name_map_set(&match->exact, kl_arena_string(&match->names, name->bytes), net);
    const char *loose = loosened(match, name->bytes);
    const kl_net earlier = kl_name_map_get(&match->loose, loose);
    kl_name_map_set(&match->loose, loose, earlier == KL_NONE || earlier == net ? net : ambiguous);
    name->length = 0;
}

/* A net goes by its wire in the Verilog that we write, by its own name and by its ports. The later
 * names win. */
static void index_names(matcher *match)
{
    const kl_netlist *netlist = match->netlist;
    kl_text name = {0};
    for (kl_net net = KL_NET_ONE + 1; net < netlist->nets.count; net++) {
        kl_netlist_add_wire_name(netlist, net, &name);
        add_name(match, &name, net);
    }
    for (kl_net net = KL_NET_ONE + 1; net < netlist->nets.count; net++) {
        if (netlist->nets.items[net].name) {
            kl_netlist_add_net_name(netlist, net, &name);
            add_name(match, &name, net);
        }
    }
    for (size_t i = 0; i < netlist->ports.count; i++) {
        const kl_port *port = &netlist->ports.items[i];
        for (uint32_t bit = 0; bit < port->width; bit++) {
            kl_text_add(&name, port->name);
            if (kl_port_is_vector(port)) {
                kl_text_printf(&name, "[%" PRId64 "]", kl_port_index(port, bit));
            }
            add_name(match, &name, port->nets[bit]);
        }
    }
    kl_text_free(&name);
}

static void survey_pins(const matcher *match)
{
    const kl_netlist *netlist = match->netlist;
    for (size_t i = 0; i < netlist->instances.count; i++) {
        const kl_cell *cell = netlist->instances.items[i].cell;
        const kl_net *nets = kl_instance_nets(netlist, &netlist->instances.items[i]);
        for (uint32_t pin = 0; pin < cell->input_count; pin++) {
            const float *pin_pf = cell->pins[pin].capacitance_pf;
            match->pins_pf[nets[pin]] += (pin_pf[KL_RISE] + pin_pf[KL_FALL]) / 2.0;
            match->is_wired[nets[pin]] = nets[pin] > KL_NET_ONE;
        }
    }
}

/* No cell need read a net for it to have a wire to an output. */
static void survey_outputs(const matcher *match)
{
    const kl_netlist *netlist = match->netlist;
    uint32_t *drivers = kl_netlist_drivers(netlist);
    for (size_t i = 0; i < netlist->ports.count; i++) {
        const kl_port *port = &netlist->ports.items[i];
        for (uint32_t bit = 0; port->is_output && bit < port->width; bit++) {
            match->is_wired[port->nets[bit]] |= drivers[port->nets[bit]] != KL_NONE;
        }
    }
    free(drivers);
}

static kl_net find_net(matcher *match, const char *name)
{
    const kl_net exact = kl_name_map_get(&match->exact, name);
    const kl_net net =
        exact != KL_NONE ? exact : kl_name_map_get(&match->loose, loosened(match, name));
    return net == ambiguous ? KL_NONE : net;
}

static void begin_remark(kl_text *warning)
{
    kl_text_add(warning, warning->length > 0 ? "; " : "");
}

static void assign_wires(matcher *match, const kl_spef *spef, float *wires_pf, kl_text *warning)
{
    const char *stranger = NULL;
    size_t strangers = 0;
    double strangers_pf = 0;
    double total_pf = 0;
    for (const kl_spef_net *at = spef->nets.items; at < spef->nets.items + spef->nets.count; at++) {
        const kl_net net = find_net(match, at->name);
        total_pf += at->capacitance_pf;
        if (net == KL_NONE) {
            stranger = strangers++ == 0 ? at->name : stranger;
            strangers_pf += at->capacitance_pf;
            continue;
        }
        const double wire_pf = at->capacitance_pf - (at->includes_pins ? match->pins_pf[net] : 0);
        wires_pf[net] = KL_MAX(wires_pf[net], 0) + (float)KL_MAX(wire_pf, 0);
    }
    if (strangers > 0) {
        kl_text_printf(warning,
                       "the netlist lacks %zu of its nets, such as %s, so %.1f%% of its "
                       "capacitance is left out",
                       strangers, stranger, total_pf > 0 ? 100 * strangers_pf / total_pf : 0);
    }
    const double mean_pf = total_pf / (double)spef->nets.count;
    if (mean_pf < least_likely_mean_pf || mean_pf > most_likely_mean_pf) {
        begin_remark(warning);
        kl_text_printf(warning, "its mean wire has %.3g fF, so check its *C_UNIT", mean_pf * 1000);
    }
}

static bool check_coverage(const matcher *match, const char *path, const float *wires_pf,
                           kl_text *warning, kl_error *error)
{
    size_t wired = 0;
    size_t missing = 0;
    kl_text example = {0};
    for (kl_net net = 0; net < match->netlist->nets.count; net++) {
        wired += match->is_wired[net];
        if (match->is_wired[net] && wires_pf[net] < 0 && missing++ == 0) {
            kl_netlist_add_net_name(match->netlist, net, &example);
        }
    }
    if (2 * missing > wired) {
        kl_error_set(error, KL_BAD_INPUT,
                     "%s lacks %zu of the netlist's %zu nets, such as %s; it must come from the "
                     "layout of this very netlist, so make the routed Verilog the design's source",
                     path, missing, wired, example.bytes);
    } else if (missing > 0) {
        begin_remark(warning);
        kl_text_printf(warning,
                       "it lacks %zu of the netlist's %zu nets, such as %s, which keep the "
                       "library's wire load",
                       missing, wired, example.bytes);
    }
    kl_text_free(&example);
    return 2 * missing <= wired;
}

static bool match_nets(const char *path, const kl_netlist *netlist, const kl_spef *spef,
                       kl_routed_wires *wires, kl_error *error)
{
    const size_t count = netlist->nets.count;
    matcher match = {netlist, .pins_pf = kl_alloc(count, sizeof *match.pins_pf),
                     .is_wired = kl_alloc(count, sizeof *match.is_wired)};
    index_names(&match);
    survey_pins(&match);
    survey_outputs(&match);
    float *wires_pf = kl_alloc(count, sizeof *wires_pf);
    for (size_t net = 0; net < count; net++) {
        wires_pf[net] = -1;
    }
    kl_text warning = {0};
    assign_wires(&match, spef, wires_pf, &warning);
    if (spef->by_qflow) {
        begin_remark(&warning);
        kl_text_add(&warning, "qflow wrote it, whose router counts one edge of each wire and so "
                              "about half of its capacitance; delays and energies will come out "
                              "too low, so prefer the chip.spef of `keylathe layout`");
    }
    const bool ok = check_coverage(&match, path, wires_pf, &warning, error);
    if (ok) {
        wires->capacitance_pf = wires_pf;
        wires->warning = warning.length > 0 ? kl_format("%s: %s", path, warning.bytes) : NULL;
    } else {
        free(wires_pf);
    }
    kl_text_free(&warning);
    kl_name_map_free(&match.exact);
    kl_name_map_free(&match.loose);
    kl_arena_free(&match.names);
    free(match.pins_pf);
    free(match.is_wired);
    return ok;
}

bool kl_read_spef(const char *path, const kl_netlist *netlist, kl_routed_wires *wires,
                  kl_error *error)
{
    *wires = (kl_routed_wires){0};
    kl_spef spef;
    const bool ok =
        kl_spef_parse(path, &spef, error) &&
        (spef.nets.count > 0 || KL_FAIL(error, KL_BAD_INPUT, "%s has no *D_NET or *R_NET", path)) &&
        match_nets(path, netlist, &spef, wires, error);
    kl_spef_free(&spef);
    return ok;
}
