#include "flow/link.h"

#include <stdlib.h>
#include <string.h>

#include "flow/memory_part.h"
#include "netlist/memory.h"

enum {
    MAX_PARTS = 20 * 1000 * 1000
};

/* A part with its names looked up, once for all instances of its unit. */
typedef struct {
    const kl_cell *cell; /* NULL for a memory, or an instance of `child` */
    const kl_memory *memory;
    uint32_t child;
    const char *name;
} resolved_part;

typedef struct {
    const kl_circuit *circuit;
    const char *module;
    bool is_part;
    const char **net_names; /* in the netlist's arena */
    resolved_part *parts;
    uint32_t *targets;   /* by terminal: the cell's pin, or the child's own net */
    uint64_t flat_parts; /* with those of its children; 0 until they are counted */
} plan;

typedef struct {
    kl_memory memory;
    kl_net *nets; /* as its part's terminals */
} placed_memory;

typedef struct {
    kl_netlist *netlist;
    KL_LIST(placed_memory) memories;
    plan *plans;
    KL_LIST(kl_net) same_as; /* by net: a lower net that a feed-through joins it to, or itself */
    kl_arena arena;
} linker;

static const char *kept(linker *link, const char *name)
{
    return name ? kl_arena_string(&link->netlist->arena, name) : NULL;
}

/* NULL for any other part. */
static const kl_memory *kept_memory(linker *link, const kl_part *part)
{
    kl_memory memory;
    if (!kl_part_memory(part, &memory)) {
        return NULL;
    }
    memory.name = kept(link, memory.name);
    memory.initial = kept(link, memory.initial);
    return kl_arena_duplicate(&link->arena, &memory, 1, sizeof memory);
}

static uint32_t net_of_port_bit(const kl_circuit *circuit, const char *name, uint32_t bit)
{
    for (size_t i = 0; i < circuit->ports.count; i++) {
        const kl_port *port = &circuit->ports.items[i];
        if (strcmp(port->name, name) == 0) {
            return bit < port->width ? port->nets[bit] : KL_NONE;
        }
    }
    return KL_NONE;
}

static bool resolve_terminals(const linker *link, const plan *unit, size_t index, kl_error *error)
{
    const kl_part *part = &unit->circuit->parts.items[index];
    const resolved_part *resolved = &unit->parts[index];
    const kl_terminal *terminals = kl_part_terminals(unit->circuit, part);
    uint32_t bit = 0;
    for (uint32_t i = 0; i < part->terminal_count; i++) {
        const char *port = terminals[i].port;
        bit = i > 0 && strcmp(port, terminals[i - 1].port) == 0 ? bit + 1 : 0;
        uint32_t target = KL_NONE;
        if (!resolved->cell) {
            target = net_of_port_bit(link->plans[resolved->child].circuit, port, bit);
        } else if (bit == 0) {
            target = kl_cell_pin(resolved->cell, port);
        }
        if (target == KL_NONE) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "the instance %s connects bit %u of %s, which %s does not have",
                           part->name ? part->name : "", bit, port,
                           resolved->cell ? part->type : link->plans[resolved->child].module);
        }
        unit->targets[part->first_terminal + i] = target;
    }
    return true;
}

static bool make_plan(linker *link, const kl_unit *source, plan *unit, kl_error *error)
{
    const kl_circuit *circuit = unit->circuit;
    unit->net_names = kl_arena_alloc(&link->arena, circuit->net_names.count, sizeof(char *));
    unit->parts = kl_arena_alloc(&link->arena, circuit->parts.count, sizeof *unit->parts);
    unit->targets = kl_arena_alloc(&link->arena, circuit->terminals.count, sizeof *unit->targets);
    for (size_t net = 0; net < circuit->net_names.count; net++) {
        unit->net_names[net] = kept(link, circuit->net_names.items[net]);
    }
    for (size_t i = 0; i < circuit->parts.count; i++) {
        const kl_part *part = &circuit->parts.items[i];
        resolved_part *resolved = &unit->parts[i];
        resolved->memory = kept_memory(link, part);
        if (resolved->memory) {
            continue;
        }
        resolved->child = kl_unit_child(source, part->type);
        if (resolved->child != KL_NONE) {
            resolved->name = kept(link, part->name ? part->name : "unnamed");
        } else if (!(resolved->cell = kl_library_cell(link->netlist->library, part->type))) {
            return KL_FAIL(error, KL_BAD_INPUT, "the cell %s is not mapped", part->type);
        }
        if (!resolve_terminals(link, unit, i, error)) {
            return false;
        }
    }
    return true;
}

/* The count stops just above the limit. */
static uint64_t count_flat_parts(plan *plans, plan *unit)
{
    if (unit->flat_parts == 0) {
        uint64_t count = unit->circuit->parts.count;
        for (size_t i = 0; i < unit->circuit->parts.count; i++) {
            const resolved_part *part = &unit->parts[i];
            count += part->cell || part->memory ? 0 : count_flat_parts(plans, &plans[part->child]);
        }
        unit->flat_parts = KL_MIN(count, MAX_PARTS + 1U);
    }
    return unit->flat_parts;
}

static kl_net root_of(const linker *link, kl_net net)
{
    while (net < link->same_as.count && link->same_as.items[net] != net) {
        net = link->same_as.items[net];
    }
    return net;
}

static void join(linker *link, kl_net first, kl_net second)
{
    const kl_net a = root_of(link, first);
    const kl_net b = root_of(link, second);
    while (link->same_as.count <= KL_MAX(a, b)) {
        KL_PUSH(link->same_as, (kl_net)link->same_as.count);
    }
    link->same_as.items[KL_MAX(a, b)] = KL_MIN(a, b);
}

/* For each of the unit's own nets, that of the netlist. Only the constants are known yet. */
static kl_net *new_binding(const plan *unit)
{
    const size_t count = unit->circuit->net_names.count;
    kl_net *binding = kl_alloc(count, sizeof *binding);
    for (kl_net net = 0; net < count; net++) {
        binding[net] = net <= KL_NET_ONE ? net : KL_NONE;
    }
    return binding;
}

static void bind_inner_nets(linker *link, const plan *unit, uint32_t scope, kl_net *binding)
{
    kl_netlist *netlist = link->netlist;
    for (size_t net = KL_NET_ONE + 1; net < unit->circuit->net_names.count; net++) {
        if (binding[net] == KL_NONE) {
            binding[net] = kl_netlist_add_net(netlist, scope, unit->net_names[net]);
        } else if (binding[net] > KL_NET_ONE && !netlist->nets.items[binding[net]].name) {
            netlist->nets.items[binding[net]] = (kl_net_label){unit->net_names[net], scope};
        }
    }
}

static void add_cell(linker *link, const plan *unit, size_t index, uint32_t scope,
                     const kl_net *binding)
{
    const kl_part *part = &unit->circuit->parts.items[index];
    kl_netlist *netlist = link->netlist;
    const kl_cell *cell = unit->parts[index].cell;
    kl_net nets[KL_MAX_CELL_PINS];
    memset(nets, 0xff, sizeof nets);
    for (uint32_t i = part->first_terminal; i < part->first_terminal + part->terminal_count; i++) {
        nets[unit->targets[i]] = binding[unit->circuit->terminals.items[i].net];
    }
    kl_netlist_add_instance(netlist, scope, cell, nets);
}

static void place_memory(linker *link, const plan *unit, size_t index, uint32_t scope,
                         const kl_net *binding)
{
    const kl_part *part = &unit->circuit->parts.items[index];
    placed_memory placed = {*unit->parts[index].memory,
                            kl_arena_alloc(&link->arena, part->terminal_count, sizeof(kl_net))};
    placed.memory.scope = scope;
    for (uint32_t i = 0; i < part->terminal_count; i++) {
        placed.nets[i] = binding[kl_part_terminals(unit->circuit, part)[i].net];
    }
    KL_PUSH(link->memories, placed);
}

static void add_memories(const linker *link)
{
    for (size_t i = 0; i < link->memories.count; i++) {
        const placed_memory *placed = &link->memories.items[i];
        const uint32_t inputs = kl_memory_input_count(&placed->memory);
        for (uint32_t k = 0; k < inputs + placed->memory.read_ports * placed->memory.width; k++) {
            placed->nets[k] = root_of(link, placed->nets[k]);
        }
        kl_netlist_add_memory(link->netlist, placed->memory, placed->nets, placed->nets + inputs);
    }
}

static kl_net *bind_child(linker *link, const plan *unit, size_t index, const kl_net *binding)
{
    const kl_part *part = &unit->circuit->parts.items[index];
    kl_net *inner = new_binding(&link->plans[unit->parts[index].child]);
    for (uint32_t i = part->first_terminal; i < part->first_terminal + part->terminal_count; i++) {
        const kl_net outer = binding[unit->circuit->terminals.items[i].net];
        if (inner[unit->targets[i]] == KL_NONE) {
            inner[unit->targets[i]] = outer;
        } else {
            join(link, inner[unit->targets[i]], outer);
        }
    }
    return inner;
}

static void instantiate(linker *link, const plan *unit, uint32_t scope, kl_net *binding)
{
    bind_inner_nets(link, unit, scope, binding);
    for (size_t i = 0; i < unit->circuit->parts.count; i++) {
        const resolved_part *part = &unit->parts[i];
        if (part->cell) {
            add_cell(link, unit, i, scope, binding);
            continue;
        }
        if (part->memory) {
            place_memory(link, unit, i, scope, binding);
            continue;
        }
        const plan *child = &link->plans[part->child];
        kl_net *inner = bind_child(link, unit, i, binding);
        const uint32_t below =
            kl_netlist_add_scope(link->netlist, scope, part->name, child->module);
        link->netlist->scopes.items[below].is_part = child->is_part;
        instantiate(link, child, below, inner);
        free(inner);
    }
}

static void instantiate_top(linker *link)
{
    kl_netlist *netlist = link->netlist;
    const plan *top = &link->plans[0];
    kl_net *binding = new_binding(top);
    instantiate(link, top, 0, binding);
    for (size_t i = 0; i < netlist->pin_nets.count; i++) {
        netlist->pin_nets.items[i] = root_of(link, netlist->pin_nets.items[i]);
    }
    for (size_t i = 0; i < top->circuit->ports.count; i++) {
        kl_port port = top->circuit->ports.items[i];
        port.nets = kl_arena_duplicate(&link->arena, port.nets, port.width, sizeof *port.nets);
        for (uint32_t bit = 0; bit < port.width; bit++) {
            port.nets[bit] = root_of(link, binding[port.nets[bit]]);
        }
        kl_netlist_add_port(netlist, &port);
    }
    free(binding);
}

kl_netlist *kl_link(const kl_units *units, kl_circuit *const *circuits, const kl_library *library,
                    kl_error *error)
{
    linker link = {.netlist = kl_netlist_new(library, units->items[0].module->name)};
    link.plans = kl_arena_alloc(&link.arena, units->count, sizeof *link.plans);
    for (size_t i = 0; i < units->count; i++) {
        link.plans[i].circuit = circuits[i];
        link.plans[i].module = kept(&link, units->items[i].module->name);
        link.plans[i].is_part = units->items[i].module->is_part;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < units->count; i++) {
        const kl_source_module *module = units->items[i].module;
        ok = make_plan(&link, &units->items[i], &link.plans[i], error);
        if (!ok) {
            kl_error_prefix(error, "%s: module %s", module->place, module->name);
        }
    }
    if (ok && count_flat_parts(link.plans, &link.plans[0]) > MAX_PARTS) {
        ok = KL_FAIL(error, KL_BAD_INPUT, "%s has more cells and instances than the limit of %d",
                     link.plans[0].module, MAX_PARTS);
    }
    if (ok) {
        instantiate_top(&link);
        add_memories(&link);
    } else {
        kl_netlist_free(link.netlist);
    }
    free(link.same_as.items);
    free(link.memories.items);
    kl_arena_free(&link.arena);
    return ok ? link.netlist : NULL;
}
