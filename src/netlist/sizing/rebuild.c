/* One pass over the base, from the ends of paths backwards, that builds each net as planned.
 * Declared in sizer.h. */
#include "netlist/sizing/sizer.h"

#include <math.h>
#include <string.h>

static float terminal_load(const kl_sizer *sizer, uint32_t terminal)
{
    const uint32_t owner = sizer->terminals.items[terminal].owner;
    if (owner == KL_NONE) {
        return sizer->models.port_pf;
    }
    const kl_instance *instance = &sizer->netlist->instances.items[owner];
    const kl_cell_model *model = kl_model_of(&sizer->models, instance->cell);
    return (float)sizer->families[owner].copies * model->input_pf[terminal - instance->first_pin];
}

static void connect(kl_sizer *sizer, uint32_t terminal, kl_net net)
{
    *kl_terminal_net(sizer, terminal) = net;
    const uint32_t owner = sizer->terminals.items[terminal].owner;
    const kl_instance *instances = sizer->netlist->instances.items;
    for (uint32_t i = 0; owner != KL_NONE && i + 1 < sizer->families[owner].copies; i++) {
        const kl_instance *clone = &instances[sizer->families[owner].first_clone + i];
        kl_instance_nets(sizer->netlist, clone)[terminal - instances[owner].first_pin] = net;
    }
}

static void add_instance(kl_sizer *sizer, uint32_t scope, const kl_cell *cell, const kl_net *nets,
                         uint32_t original)
{
    const uint32_t index = kl_netlist_add_instance(sizer->netlist, scope, cell, nets);
    KL_PUSH(sizer->timer.order, index);
    KL_PUSH(sizer->originals, original);
}

/* Plans for the drivers already listed, and returns the flow through the net. */
static float plan_net(kl_sizer *sizer, kl_net net)
{
    kl_tree *tree = &sizer->tree;
    const uint32_t *sinks = &sizer->sinks[sizer->first_sink[net]];
    KL_RESIZE(tree->loads, sizer->first_sink[net + 1] - sizer->first_sink[net]);
    float total = 0;
    for (size_t i = 0; i < tree->loads.count; i++) {
        /* At its former delay, a nanosecond costs a sink exactly its flow. */
        const float flow = sizer->terminals.items[sinks[i]].flow;
        const float former = KL_MIN(sizer->surroundings[sinks[i]].delay_ns / tree->tau_ns, 8.0F);
        tree->loads.items[i] =
            (kl_tree_load){terminal_load(sizer, sinks[i]), flow * expf(-former), 0};
        total += flow;
    }
    kl_tree_plan(tree);
    return total;
}

/* Adds the planned buffers. `roots` gets the output net of each copy of the driver. */
static void build_net(kl_sizer *sizer, kl_net net, uint32_t scope, kl_net *roots)
{
    const kl_tree *tree = &sizer->tree;
    kl_netlist *netlist = sizer->netlist;
    const kl_net_label label = netlist->nets.items[net];
    for (uint32_t copy = 0; copy < tree->driver.copies; copy++) {
        roots[copy] = copy == 0 ? net : kl_netlist_add_net(netlist, label.scope, label.name);
    }
    const uint32_t sink_count = sizer->first_sink[net + 1] - sizer->first_sink[net];
    const kl_net first_buffered = (kl_net)netlist->nets.count;
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        const kl_tree_node *node = &tree->nodes.items[i];
        const kl_net source = node->parent == KL_NONE ? roots[node->copy]
                                                      : first_buffered + node->parent - sink_count;
        if (node->buffer) {
            const kl_net nets[] = {source, kl_netlist_add_net(netlist, label.scope, label.name)};
            add_instance(sizer, scope, node->buffer, nets, KL_NONE);
        } else {
            connect(sizer, sizer->sinks[sizer->first_sink[net] + i], source);
        }
    }
}

static void list_drivers(kl_sizer *sizer, const kl_instance *instance, bool may_change)
{
    const kl_cell *present = instance->cell;
    const uint32_t size_count = may_change ? present->size_count : 1;
    const uint32_t max_copies = may_change && present->kind == KL_CELL_GATE ? sizer->max_copies : 1;
    sizer->tree.drivers.count = 0;
    for (uint32_t i = 0; i < size_count; i++) {
        const kl_cell *cell = may_change ? present->sizes[i] : present;
        kl_driver one = kl_sizer_driver(sizer, instance, cell);
        for (uint32_t pin = 0; pin < cell->input_count; pin++) {
            one.cost += sizer->surroundings[instance->first_pin + pin].price *
                        kl_model_of(&sizer->models, cell)->input_pf[pin];
        }
        /* Copies stand in for the sizes that the library lacks. */
        for (uint32_t copies = 1; copies <= (i + 1 == size_count ? max_copies : 1); copies++) {
            const float scale = (float)copies;
            KL_PUSH(sizer->tree.drivers,
                    (kl_driver){cell, copies, one.cost * scale, one.intrinsic_ns, one.kohm / scale,
                                one.limit_pf * scale});
        }
    }
}

static void add_clones(kl_sizer *sizer, uint32_t index, const kl_net *roots)
{
    const kl_driver *driver = &sizer->tree.driver;
    kl_instance *instance = &sizer->netlist->instances.items[index];
    const uint32_t scope = instance->scope;
    instance->cell = driver->cell;
    sizer->families[index] = (kl_family){(uint32_t)sizer->netlist->instances.count, driver->copies};
    kl_net nets[KL_MAX_CELL_PINS];
    memcpy(nets, kl_instance_nets(sizer->netlist, instance),
           driver->cell->input_count * sizeof *nets);
    for (uint32_t copy = 1; copy < driver->copies; copy++) {
        nets[driver->cell->input_count] = roots[copy];
        add_instance(sizer, scope, driver->cell, nets, index);
    }
}

static bool carries_data(const kl_sizer *sizer, kl_net net)
{
    return net != KL_NONE && sizer->timer.roles.items[net] == KL_NET_ROLE_DATA;
}

static void rebuild_instance(kl_sizer *sizer, uint32_t index)
{
    const kl_instance instance = sizer->netlist->instances.items[index];
    const kl_cell *cell = instance.cell;
    uint32_t outputs = 0;
    for (uint32_t pin = cell->input_count; pin < kl_cell_pin_count(cell); pin++) {
        outputs += kl_instance_nets(sizer->netlist, &instance)[pin] != KL_NONE;
    }
    const bool may_change =
        !cell->dont_use && (cell->kind == KL_CELL_GATE ? cell->output_count : outputs) == 1;
    float flow = 0;
    for (uint32_t pin = cell->input_count; pin < kl_cell_pin_count(cell); pin++) {
        const kl_net net = kl_instance_nets(sizer->netlist, &instance)[pin];
        if (carries_data(sizer, net)) {
            kl_net roots[KL_MAX_COPIES] = {0};
            list_drivers(sizer, &instance, may_change);
            flow += plan_net(sizer, net);
            build_net(sizer, net, instance.scope, roots);
            add_clones(sizer, index, roots);
        }
    }
    for (uint32_t pin = 0; cell->kind == KL_CELL_GATE && pin < cell->input_count; pin++) {
        kl_sizer_terminal *input = &sizer->terminals.items[instance.first_pin + pin];
        input->flow = flow * input->share;
    }
    KL_PUSH(sizer->timer.order, index);
}

static void rebuild_inputs(kl_sizer *sizer)
{
    const kl_netlist *netlist = sizer->netlist;
    sizer->tree.drivers.count = 0;
    KL_PUSH(sizer->tree.drivers, kl_sizer_driver(sizer, NULL, netlist->library->driving_cell));
    for (size_t i = 0; i < netlist->ports.count; i++) {
        const kl_port *port = &netlist->ports.items[i];
        for (uint32_t bit = 0; !port->is_output && bit < port->width; bit++) {
            if (carries_data(sizer, port->nets[bit])) {
                kl_net roots[KL_MAX_COPIES] = {0};
                plan_net(sizer, port->nets[bit]);
                build_net(sizer, port->nets[bit], 0, roots);
            }
        }
    }
}

void kl_sizer_rebuild(kl_sizer *sizer, float tau_ns)
{
    sizer->netlist->instances.count = sizer->instance_count;
    sizer->netlist->pin_nets.count = sizer->pin_count;
    sizer->netlist->nets.count = sizer->net_count;
    sizer->originals.count = 0;
    sizer->timer.order.count = 0;
    sizer->tree.tau_ns = tau_ns;
    for (uint32_t i = sizer->instance_count; i-- > 0;) {
        rebuild_instance(sizer, sizer->order[i]);
    }
    rebuild_inputs(sizer);

    uint32_t *order = sizer->timer.order.items;
    const size_t count = sizer->timer.order.count;
    for (size_t i = 0; i < count / 2; i++) {
        const uint32_t index = order[i];
        order[i] = order[count - 1 - i];
        order[count - 1 - i] = index;
    }
}
