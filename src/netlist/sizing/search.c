/* Runs the sizer's passes towards a goal, and keeps the best netlist that was timed.
 * Declared in passes.h. */
#include "netlist/passes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "netlist/sizing/sizer.h"

typedef struct {
    double elasticity; /* the percent of area that one percent of delay is worth */
    double period_ns;  /* if positive, the elasticity adapts so as to meet it */
    uint32_t passes;
    uint32_t max_copies;
} goal;

typedef struct {
    double delay_ns;
    double area_um2;
} score;

typedef struct {
    kl_netlist *netlist;
    score score;
} best_so_far;

static double area_of(const kl_netlist *netlist)
{
    double area = 0;
    for (size_t i = 0; i < netlist->instances.count; i++) {
        area += netlist->instances.items[i].cell->area_um2;
    }
    return area;
}

static bool is_better(const goal *aim, score first, score second)
{
    if (aim->period_ns > 0) {
        const bool both_meet = KL_MAX(first.delay_ns, second.delay_ns) <= aim->period_ns;
        return both_meet ? first.area_um2 < second.area_um2 : first.delay_ns < second.delay_ns;
    }
    return first.area_um2 * pow(first.delay_ns, aim->elasticity) <
           second.area_um2 * pow(second.delay_ns, aim->elasticity);
}

static void offer(best_so_far *best, const goal *aim, const kl_netlist *netlist, score candidate)
{
    if (!best->netlist || is_better(aim, candidate, best->score)) {
        kl_netlist_free(best->netlist);
        *best = (best_so_far){kl_netlist_copy(netlist), candidate};
    }
}

/* Takes over the copy's cells and nets. Names and ports stay where they are. */
static void restore(kl_netlist *netlist, kl_netlist *copy)
{
    const kl_netlist replaced = *netlist;
    netlist->nets = copy->nets;
    netlist->instances = copy->instances;
    netlist->pin_nets = copy->pin_nets;
    copy->nets = replaced.nets;
    copy->instances = replaced.instances;
    copy->pin_nets = replaced.pin_nets;
    for (size_t i = 0; i < netlist->ports.count; i++) {
        const kl_port *port = &copy->ports.items[i];
        memcpy(netlist->ports.items[i].nets, port->nets, port->width * sizeof *port->nets);
    }
}

/* A first guess at the delay, from the number of cells on the deepest path. */
static double guess_delay(const kl_sizer *sizer)
{
    uint32_t *depths = kl_alloc(sizer->net_count, sizeof *depths);
    uint32_t deepest = 1;
    for (uint32_t i = 0; i < sizer->instance_count; i++) {
        const kl_instance *instance = &sizer->netlist->instances.items[sizer->order[i]];
        const kl_cell *cell = instance->cell;
        const kl_net *nets = kl_instance_nets(sizer->netlist, instance);
        uint32_t depth = 0;
        for (uint32_t pin = 0; cell->kind == KL_CELL_GATE && pin < cell->input_count; pin++) {
            depth = KL_MAX(depth, depths[nets[pin]]);
        }
        for (uint32_t pin = cell->input_count; pin < kl_cell_pin_count(cell); pin++) {
            if (nets[pin] != KL_NONE) {
                depths[nets[pin]] = depth + 1;
            }
        }
        deepest = KL_MAX(deepest, depth + 1);
    }
    free(depths);
    return 1.5 * deepest * sizer->models.stage_ns;
}

static void search(kl_sizer *sizer, const goal *aim, best_so_far *best)
{
    score now = {guess_delay(sizer), area_of(sizer->netlist)};
    const double base_area = now.area_um2;
    double elasticity = aim->elasticity;
    sizer->max_copies = aim->max_copies;
    for (uint32_t pass = 0; pass < aim->passes; pass++) {
        const double progress = (double)pass / (aim->passes - 1);
        const double scale_ns = sqrt(now.delay_ns * sizer->models.stage_ns);
        const double update_ns = scale_ns * 0.5 * pow(1 / 0.5, progress);
        const double plan_ns = scale_ns * 1 * pow(0.2 / 1, progress);
        if (pass > 0) {
            kl_sizer_update_shares(sizer, (float)update_ns);
        }
        kl_sizer_spread_flow(sizer, (float)(elasticity * base_area / now.delay_ns));
        kl_sizer_rebuild(sizer, (float)(pass == 0 ? 1e3 * scale_ns : plan_ns));
        now = (score){kl_sizer_time(sizer), area_of(sizer->netlist)};
        offer(best, aim, sizer->netlist, now);
        if (now.delay_ns <= 0) {
            return;
        }
        if (aim->period_ns > 0) {
            const double factor = pow(now.delay_ns / aim->period_ns, 6);
            elasticity = fmin(fmax(elasticity * fmin(fmax(factor, 0.5), 1.5), 1e-3), 8);
        }
    }
}

static bool optimise(kl_netlist *netlist, kl_net clock, const goal *aim, kl_error *error)
{
    kl_sizer sizer;
    best_so_far best = {0};
    const bool ok = kl_sizer_start(&sizer, netlist, clock, error);
    if (ok) {
        search(&sizer, aim, &best);
        restore(netlist, best.netlist);
    }
    kl_netlist_free(best.netlist);
    kl_sizer_free(&sizer);
    return ok;
}

bool kl_netlist_buffer_and_size(kl_netlist *netlist, kl_net clock, kl_effort effort,
                                kl_error *error)
{
    const goal goals[] = {
        [KL_EFFORT_AREA] = {0.05, 0, 6, 1},
        [KL_EFFORT_BALANCED] = {0.4, 0, 10, 1},
        [KL_EFFORT_SPEED] = {2, 0, 20, KL_MAX_COPIES},
    };
    return optimise(netlist, clock, &goals[effort], error);
}

static bool measure(const kl_netlist *netlist, kl_net clock, score *result, kl_error *error)
{
    kl_timing *timing = kl_timing_analyse(netlist, clock, error);
    if (timing) {
        *result = (score){timing->delay_ns, area_of(netlist)};
    }
    kl_timing_free(timing);
    return timing != NULL;
}

bool kl_netlist_meet_period(kl_netlist *netlist, kl_net clock, double period_ns, kl_error *error)
{
    const goal aim = {0.5, fmax(period_ns, 1e-9), 40, KL_MAX_COPIES};
    best_so_far best = {0};
    score result = {0};
    bool ok = measure(netlist, clock, &result, error);
    if (ok) {
        offer(&best, &aim, netlist, result);
        ok = optimise(netlist, clock, &aim, error) && measure(netlist, clock, &result, error);
        if (!ok || !is_better(&aim, result, best.score)) {
            restore(netlist, best.netlist);
        }
    }
    kl_netlist_free(best.netlist);
    return ok;
}
