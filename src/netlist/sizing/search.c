/* Runs the sizer's passes towards a goal, and keeps the best netlist that was timed.
 * Declared in passes.h. */
#include "netlist/passes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "netlist/sizing/sizer.h"

/* From this many cells on, fewer passes are run. */
enum {
    LARGE_NETLIST = 100000
};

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

/* Pays more for speed while the period is missed, and less while there is slack. */
static double adapt_elasticity(double elasticity, double delay_ns, double period_ns)
{
    static const double least = 1e-3;
    static const double most = 8;
    const double factor = fmin(fmax(pow(delay_ns / period_ns, 6), 0.5), 1.5);
    return fmin(fmax(elasticity * factor, least), most);
}

/* As `progress` goes from 0 to 1, shares move more slowly and plans stay closer to the last. */
static void run_pass(kl_sizer *sizer, double progress, double delay_ns, double total_flow)
{
    const double scale_ns = sqrt(delay_ns * sizer->models.stage_ns);
    const bool is_first =
        progress == 0; /* nothing is timed yet, and there is no plan to stay near */
    if (!is_first) {
        kl_sizer_update_shares(sizer, (float)(scale_ns * pow(0.5, 1 - progress)));
    }
    kl_sizer_spread_flow(sizer, (float)total_flow);
    kl_sizer_rebuild(sizer, (float)(scale_ns * (is_first ? 1e3 : pow(0.2, progress))));
}

static void search(kl_sizer *sizer, const goal *aim, best_so_far *best)
{
    const uint32_t passes =
        sizer->instance_count < LARGE_NETLIST ? aim->passes : aim->passes * 3 / 5;
    const double base_area = area_of(sizer->netlist);
    double delay_ns = guess_delay(sizer);
    double elasticity = aim->elasticity;
    sizer->max_copies = aim->max_copies;
    for (uint32_t pass = 0; pass < passes && delay_ns > 0; pass++) {
        run_pass(sizer, (double)pass / (passes - 1), delay_ns, elasticity * base_area / delay_ns);
        delay_ns = kl_sizer_time(sizer);
        offer(best, aim, sizer->netlist, (score){delay_ns, area_of(sizer->netlist)});
        if (aim->period_ns > 0) {
            elasticity = adapt_elasticity(elasticity, delay_ns, aim->period_ns);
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
    }
    if (best.netlist) {
        restore(netlist, best.netlist);
    }
    kl_netlist_free(best.netlist);
    kl_sizer_free(&sizer);
    return ok;
}

bool kl_netlist_buffer_and_size(kl_netlist *netlist, kl_net clock, kl_effort effort,
                                kl_error *error)
{
    static const goal goals[] = {
        [KL_EFFORT_AREA] = {0.15, 0, 8, 1},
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
