/* Slack, and the flows that follow from it. Declared in sizer.h. */
#include "netlist/sizing/sizer.h"

#include <math.h>

/* No share falls below this part of an even one, so that a pin can soon become critical again. */
static const float least_gate_share = 0.02F;
static const float least_end_share = 0.1F;

static float setup_at(const kl_sizer *sizer, uint32_t terminal, uint32_t edge)
{
    const uint32_t owner = sizer->terminals.items[terminal].owner;
    if (owner == KL_NONE) {
        return 0;
    }
    const kl_instance *instance = &sizer->netlist->instances.items[owner];
    return kl_timer_setup(&sizer->timer, instance, terminal - instance->first_pin, edge);
}

static float arrival_at_end(const kl_sizer *sizer, uint32_t terminal)
{
    const float *arrival_ns = sizer->timer.nets.items[*kl_terminal_net(sizer, terminal)].arrival_ns;
    return fmaxf(arrival_ns[KL_RISE] + setup_at(sizer, terminal, KL_RISE),
                 arrival_ns[KL_FALL] + setup_at(sizer, terminal, KL_FALL));
}

static float longest_path(const kl_sizer *sizer)
{
    float longest = 0;
    for (size_t i = 0; i < sizer->ends.count; i++) {
        longest = fmaxf(longest, arrival_at_end(sizer, sizer->ends.items[i]));
    }
    return longest;
}

float kl_sizer_time(kl_sizer *sizer)
{
    kl_timer_run(&sizer->timer, KL_ON_BOTH);
    return longest_path(sizer);
}

/* The instance of the base that this one is or clones. NULL for a buffer. */
static const kl_instance *base_of(const kl_sizer *sizer, uint32_t index)
{
    if (index >= sizer->instance_count) {
        index = sizer->originals.items[index - sizer->instance_count];
    }
    return index == KL_NONE ? NULL : &sizer->netlist->instances.items[index];
}

static void clear_weights(kl_sizer *sizer)
{
    KL_RESIZE(sizer->weights, sizer->netlist->nets.count);
    for (size_t net = 0; net < sizer->weights.count; net++) {
        sizer->weights.items[net] = (kl_net_weight){.required_ns = {INFINITY, INFINITY}};
    }
}

static void update_end_shares(kl_sizer *sizer, float tau_ns)
{
    const float longest = longest_path(sizer);
    double sum = 0;
    for (size_t i = 0; i < sizer->ends.count; i++) {
        const uint32_t end = sizer->ends.items[i];
        float *required_ns = sizer->weights.items[*kl_terminal_net(sizer, end)].required_ns;
        for (uint32_t edge = 0; edge < KL_EDGES; edge++) {
            required_ns[edge] = fminf(required_ns[edge], longest - setup_at(sizer, end, edge));
        }
        sizer->terminals.items[end].share *= expf((arrival_at_end(sizer, end) - longest) / tau_ns);
        sum += sizer->terminals.items[end].share;
    }
    for (size_t i = 0; sum > 0 && i < sizer->ends.count; i++) {
        float *share = &sizer->terminals.items[sizer->ends.items[i]].share;
        *share = fmaxf((float)(*share / sum), least_end_share / (float)sizer->ends.count);
    }
}

/* Carries required times back through a gate, and gives the slack through each input. */
static void require_inputs(kl_sizer *sizer, const kl_instance *gate, float *slack_ns)
{
    const kl_cell *cell = gate->cell;
    const kl_net *nets = kl_instance_nets(sizer->netlist, gate);
    float output_ns[KL_EDGES] = {INFINITY, INFINITY};
    for (uint32_t pin = cell->input_count; pin < kl_cell_pin_count(cell); pin++) {
        for (uint32_t edge = 0; nets[pin] != KL_NONE && edge < KL_EDGES; edge++) {
            output_ns[edge] =
                KL_MIN(output_ns[edge], sizer->weights.items[nets[pin]].required_ns[edge]);
        }
    }
    for (uint32_t pin = 0; pin < cell->input_count; pin++) {
        const kl_pin_delays *delays = &sizer->timer.pin_delays.items[gate->first_pin + pin];
        float *required_ns = sizer->weights.items[nets[pin]].required_ns;
        slack_ns[pin] = INFINITY;
        for (uint32_t edge = 0; edge < KL_EDGES; edge++) {
            const float required = KL_MIN(output_ns[KL_RISE] - delays->ns[edge][KL_RISE],
                                          output_ns[KL_FALL] - delays->ns[edge][KL_FALL]);
            const float slack = required - sizer->timer.nets.items[nets[pin]].arrival_ns[edge];
            required_ns[edge] = KL_MIN(required_ns[edge], required);
            slack_ns[pin] = KL_MIN(slack_ns[pin], slack);
        }
    }
}

static void update_gate_shares(kl_sizer_terminal *inputs, uint32_t count, const float *slack_ns,
                               float tau_ns)
{
    float least = INFINITY;
    for (uint32_t pin = 0; pin < count; pin++) {
        least = KL_MIN(least, slack_ns[pin]);
    }
    if (count < 2 || !isfinite(least)) {
        return;
    }
    float sum = 0;
    for (uint32_t pin = 0; pin < count; pin++) {
        inputs[pin].share *= slack_ns[pin] > least ? expf((least - slack_ns[pin]) / tau_ns) : 1;
        sum += inputs[pin].share;
    }
    const float even = least_gate_share / (float)count;
    for (uint32_t pin = 0; sum > 0 && pin < count; pin++) {
        inputs[pin].share = even + (1 - least_gate_share) * inputs[pin].share / sum;
    }
}

void kl_sizer_update_shares(kl_sizer *sizer, float tau_ns)
{
    clear_weights(sizer);
    update_end_shares(sizer, tau_ns);
    for (size_t i = sizer->timer.order.count; i-- > 0;) {
        const uint32_t index = sizer->timer.order.items[i];
        const kl_instance *instance = &sizer->netlist->instances.items[index];
        if (instance->cell->kind != KL_CELL_GATE) {
            continue;
        }
        float slack_ns[KL_MAX_CELL_INPUTS];
        require_inputs(sizer, instance, slack_ns);
        /* A clone reads the same nets as its original, and so ranks them alike. */
        if (index < sizer->instance_count) {
            update_gate_shares(&sizer->terminals.items[instance->first_pin],
                               instance->cell->input_count, slack_ns, tau_ns);
        }
    }
}

static void pass_flow_back(kl_sizer *sizer, uint32_t index)
{
    const kl_instance *instance = &sizer->netlist->instances.items[index];
    const kl_instance *base = base_of(sizer, index);
    const kl_cell *cell = instance->cell;
    const kl_net *nets = kl_instance_nets(sizer->netlist, instance);
    kl_net_weight *weights = sizer->weights.items;
    float flow = 0;
    for (uint32_t pin = cell->input_count; pin < kl_cell_pin_count(cell); pin++) {
        flow += nets[pin] == KL_NONE || cell->kind != KL_CELL_GATE ? 0 : weights[nets[pin]].flow;
    }
    const kl_cell_model *model = kl_model_of(&sizer->models, cell);
    for (uint32_t pin = 0; pin < cell->input_count; pin++) {
        weights[nets[pin]].flow +=
            flow * (base ? sizer->terminals.items[base->first_pin + pin].share : 1);
        weights[nets[pin]].load_pf += model->input_pf[pin];
    }
}

static void drive(kl_net_weight *net, const kl_driver *driver, float start_ns)
{
    net->price = net->flow * driver->kohm;
    net->delay_ns = start_ns + driver->intrinsic_ns + driver->kohm * net->load_pf;
}

static void price_nets(kl_sizer *sizer)
{
    const kl_netlist *netlist = sizer->netlist;
    kl_net_weight *weights = sizer->weights.items;
    const kl_driver outside = kl_sizer_driver(sizer, NULL, netlist->library->driving_cell);
    for (size_t i = 0; i < netlist->ports.count; i++) {
        const kl_port *port = &netlist->ports.items[i];
        for (uint32_t bit = 0; !port->is_output && bit < port->width; bit++) {
            drive(&weights[port->nets[bit]], &outside, 0);
        }
    }
    for (size_t i = 0; i < sizer->timer.order.count; i++) {
        const kl_instance *instance = &netlist->instances.items[sizer->timer.order.items[i]];
        const kl_instance *base = base_of(sizer, sizer->timer.order.items[i]);
        const kl_cell *cell = instance->cell;
        const kl_net *nets = kl_instance_nets(netlist, instance);
        const kl_driver driver = kl_sizer_driver(sizer, base, cell);
        for (uint32_t pin = cell->input_count; pin < kl_cell_pin_count(cell); pin++) {
            if (nets[pin] != KL_NONE) {
                drive(&weights[nets[pin]], &driver, base ? 0 : weights[nets[0]].delay_ns);
            }
        }
    }
}

void kl_sizer_spread_flow(kl_sizer *sizer, float total_flow)
{
    clear_weights(sizer);
    for (size_t i = 0; i < sizer->ends.count; i++) {
        kl_sizer_terminal *end = &sizer->terminals.items[sizer->ends.items[i]];
        kl_net_weight *net = &sizer->weights.items[*kl_terminal_net(sizer, sizer->ends.items[i])];
        end->flow = total_flow * end->share;
        net->flow += end->flow;
        net->load_pf += end->owner == KL_NONE ? sizer->models.port_pf : 0;
    }
    for (size_t i = sizer->timer.order.count; i-- > 0;) {
        pass_flow_back(sizer, sizer->timer.order.items[i]);
    }
    price_nets(sizer);
    for (uint32_t i = 0; i < sizer->terminals.count; i++) {
        if (sizer->terminals.items[i].base_net != KL_NONE) {
            const kl_net_weight *net = &sizer->weights.items[*kl_terminal_net(sizer, i)];
            sizer->surroundings[i] = (struct kl_surroundings){net->price, net->delay_ns};
        }
    }
}
