/* Sets a sizer up on the netlist without its buffers. Declared in sizer.h. */
#include "netlist/sizing/sizer.h"

#include <stdlib.h>

/* Buffers that the library reserves, such as delay cells, were put there on purpose. */
static bool is_free_buffer(const kl_timer *timer, const kl_instance *instance)
{
    const kl_cell *cell = instance->cell;
    if (cell->dont_use || cell->sizes[0] != timer->netlist->library->buffer) {
        return false;
    }
    const kl_net output = kl_instance_nets(timer->netlist, instance)[1];
    return output != KL_NONE && timer->roles.items[output] == KL_NET_ROLE_DATA;
}

static void redirect(kl_net *nets, size_t count, const kl_net *sources)
{
    for (size_t i = 0; i < count; i++) {
        nets[i] = nets[i] == KL_NONE ? KL_NONE : sources[nets[i]];
    }
}

/* Returns whether there were any. */
static bool strip_buffers(kl_netlist *netlist, const kl_timer *timer)
{
    const size_t count = netlist->instances.count;
    bool *keep = kl_alloc(count, sizeof *keep);
    kl_net *sources = kl_alloc(netlist->nets.count, sizeof *sources);
    for (kl_net net = 0; net < netlist->nets.count; net++) {
        sources[net] = net;
    }
    for (size_t i = 0; i < count; i++) {
        const kl_instance *instance = &netlist->instances.items[timer->order.items[i]];
        keep[timer->order.items[i]] = !is_free_buffer(timer, instance);
        if (!keep[timer->order.items[i]]) {
            const kl_net *nets = kl_instance_nets(netlist, instance);
            sources[nets[1]] = sources[nets[0]];
        }
    }
    kl_netlist_keep_instances(netlist, keep);
    redirect(netlist->pin_nets.items, netlist->pin_nets.count, sources);
    for (size_t i = 0; i < netlist->ports.count; i++) {
        redirect(netlist->ports.items[i].nets, netlist->ports.items[i].width, sources);
    }
    free(keep);
    free(sources);
    return netlist->instances.count < count;
}

static void list_terminals(kl_sizer *sizer)
{
    const kl_netlist *netlist = sizer->netlist;
    KL_RESIZE(sizer->terminals, sizer->pin_count);
    for (uint32_t i = 0; i < sizer->instance_count; i++) {
        const kl_instance *instance = &netlist->instances.items[i];
        const kl_cell *cell = instance->cell;
        for (uint32_t pin = 0; pin < kl_cell_pin_count(cell); pin++) {
            const uint32_t terminal = instance->first_pin + pin;
            const kl_net net = netlist->pin_nets.items[terminal];
            const bool reads =
                pin < cell->input_count && sizer->timer.roles.items[net] == KL_NET_ROLE_DATA;
            sizer->terminals.items[terminal] = (kl_sizer_terminal){
                reads ? net : KL_NONE, i, reads ? 1 / (float)cell->input_count : 0, 0};
            if (reads && cell->kind != KL_CELL_GATE) {
                KL_PUSH(sizer->ends, terminal);
            }
        }
        sizer->families[i].copies = 1;
    }
    for (size_t i = 0; i < netlist->ports.count; i++) {
        const kl_port *port = &netlist->ports.items[i];
        for (uint32_t bit = 0; port->is_output && bit < port->width; bit++) {
            if (sizer->timer.roles.items[port->nets[bit]] == KL_NET_ROLE_DATA) {
                KL_PUSH(sizer->ends, (uint32_t)sizer->terminals.count);
                KL_PUSH(sizer->terminals, (kl_sizer_terminal){port->nets[bit], KL_NONE, 0, 0});
                KL_PUSH(sizer->port_bits, &port->nets[bit]);
            }
        }
    }
    for (size_t i = 0; i < sizer->ends.count; i++) {
        sizer->terminals.items[sizer->ends.items[i]].share = 1 / (float)sizer->ends.count;
    }
}

/* A counting sort of the terminals by net. */
static void list_sinks(kl_sizer *sizer)
{
    uint32_t *first = kl_alloc((size_t)sizer->net_count + 1, sizeof *first);
    const kl_sizer_terminal *terminals = sizer->terminals.items;
    for (size_t i = 0; i < sizer->terminals.count; i++) {
        if (terminals[i].base_net != KL_NONE) {
            first[terminals[i].base_net]++;
        }
    }
    for (kl_net net = 0; net < sizer->net_count; net++) {
        first[net + 1] += first[net];
    }
    sizer->sinks = kl_alloc(first[sizer->net_count], sizeof *sizer->sinks);
    for (size_t i = sizer->terminals.count; i-- > 0;) {
        if (terminals[i].base_net != KL_NONE) {
            sizer->sinks[--first[terminals[i].base_net]] = (uint32_t)i;
        }
    }
    sizer->first_sink = first;
}

bool kl_sizer_start(kl_sizer *sizer, kl_netlist *netlist, kl_net clock, kl_error *error)
{
    *sizer = (kl_sizer){.netlist = netlist, .max_copies = 1};
    if (!kl_timer_start(&sizer->timer, netlist, clock, error)) {
        return false;
    }
    if (strip_buffers(netlist, &sizer->timer)) {
        kl_timer_free(&sizer->timer);
        if (!kl_timer_start(&sizer->timer, netlist, clock, error)) {
            return false;
        }
    }
    sizer->timer.keeps_pin_delays = true;
    sizer->models = kl_models_new(netlist->library);
    sizer->tree.models = &sizer->models;
    sizer->instance_count = (uint32_t)netlist->instances.count;
    sizer->pin_count = (uint32_t)netlist->pin_nets.count;
    sizer->net_count = (uint32_t)netlist->nets.count;
    sizer->order = kl_duplicate(sizer->timer.order.items, sizer->instance_count, sizeof(uint32_t));
    sizer->families = kl_alloc(sizer->instance_count, sizeof *sizer->families);
    list_terminals(sizer);
    list_sinks(sizer);
    sizer->surroundings = kl_alloc(sizer->terminals.count, sizeof *sizer->surroundings);
    return true;
}

void kl_sizer_free(kl_sizer *sizer)
{
    kl_timer_free(&sizer->timer);
    kl_models_free(&sizer->models);
    kl_tree_free(&sizer->tree);
    free(sizer->order);
    free(sizer->terminals.items);
    free(sizer->port_bits.items);
    free(sizer->ends.items);
    free(sizer->first_sink);
    free(sizer->sinks);
    free(sizer->families);
    free(sizer->originals.items);
    free(sizer->weights.items);
    free(sizer->surroundings);
}

kl_driver kl_sizer_driver(const kl_sizer *sizer, const kl_instance *base, const kl_cell *cell)
{
    const kl_cell_model *model = kl_model_of(&sizer->models, cell);
    kl_driver driver = {cell, 1, (float)cell->area_um2, 0, 0, model->limit_pf};
    for (uint32_t pin = 0; pin < cell->input_count; pin++) {
        float share = base ? sizer->terminals.items[base->first_pin + pin].share : 1;
        share = cell->kind == KL_CELL_GATE ? share : (float)(pin == cell->clock_pin);
        driver.intrinsic_ns += share * model->intrinsic_ns[pin];
        driver.kohm += share * model->kohm[pin];
    }
    return driver;
}
