#include "flow/period_search.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/parallel.h"
#include "flow/ladder.h"
#include "netlist/area.h"
#include "netlist/passes.h"
#include "netlist/timing.h"

enum {
    SWEEP_ROWS = 6
};

typedef struct {
    kl_netlist *netlist;
    double area_um2;
    double delay_ns;
    size_t rung;
} candidate;

/* All rungs of the ladder under one period. */
typedef struct {
    const kl_ladder *ladder;
    double period_ns;
    pthread_mutex_t mutex;
    candidate best;
    kl_error error;
} contest;

static bool time_candidate(candidate *entry, kl_net clock, kl_error *error)
{
    kl_timing *timing = kl_timing_analyse(entry->netlist, clock, error);
    if (!timing) {
        return false;
    }
    kl_area area = kl_netlist_area(entry->netlist);
    entry->area_um2 = area.area_um2;
    entry->delay_ns = timing->delay_ns;
    kl_area_free(&area);
    kl_timing_free(timing);
    return true;
}

static bool size_rung(const kl_ladder *ladder, kl_effort effort, double period_ns, candidate *entry,
                      kl_error *error)
{
    kl_netlist_free(entry->netlist);
    entry->netlist = kl_assemble(ladder->assembly, ladder->rungs.items[entry->rung], error);
    if (!entry->netlist) {
        return false;
    }
    const kl_net clock = kl_clock_net(ladder->assembly->design, entry->netlist);
    return kl_netlist_buffer_and_size(entry->netlist, clock, effort, error) &&
           (isinf(period_ns) || kl_netlist_meet_period(entry->netlist, clock, period_ns, error)) &&
           time_candidate(entry, clock, error);
}

/* Sizing up from small cells is cheapest in area. Failing that, the fastest netlist is sized down,
 * so any period that --fmax reaches is also met when asked for. */
static bool try_rung(const kl_ladder *ladder, double period_ns, candidate *entry, kl_error *error)
{
    if (period_ns > 0) {
        if (!size_rung(ladder, KL_EFFORT_AREA, period_ns, entry, error)) {
            return false;
        }
        if (entry->delay_ns <= period_ns) {
            return true;
        }
    }
    if (!size_rung(ladder, KL_EFFORT_SPEED, 0, entry, error)) {
        return false;
    }
    const kl_net clock = kl_clock_net(ladder->assembly->design, entry->netlist);
    return entry->delay_ns >= period_ns ||
           (kl_netlist_meet_period(entry->netlist, clock, period_ns, error) &&
            time_candidate(entry, clock, error));
}

/* A total order, so the winner does not depend on which thread finishes first. */
static bool is_better(const candidate *a, const candidate *b, double period_ns)
{
    const double a_miss = fmax(a->delay_ns - period_ns, 0);
    const double b_miss = fmax(b->delay_ns - period_ns, 0);
    if (a_miss != b_miss) {
        return a_miss < b_miss;
    }
    return a->area_um2 != b->area_um2 ? a->area_um2 < b->area_um2 : a->rung < b->rung;
}

static void enter_rung(void *context, size_t rung, uint32_t worker)
{
    (void)worker;
    contest *round = context;
    candidate entry = {.rung = rung};
    kl_error error = {0};
    const bool ok = try_rung(round->ladder, round->period_ns, &entry, &error);
    pthread_mutex_lock(&round->mutex);
    if (!ok) {
        round->error = error;
    } else if (!round->best.netlist || is_better(&entry, &round->best, round->period_ns)) {
        const candidate beaten = round->best;
        round->best = entry;
        entry = beaten;
    }
    pthread_mutex_unlock(&round->mutex);
    kl_netlist_free(entry.netlist);
}

static bool find_best(const kl_ladder *ladder, double period_ns, uint32_t threads, candidate *best,
                      kl_error *error)
{
    contest round = {.ladder = ladder, .period_ns = period_ns, .mutex = PTHREAD_MUTEX_INITIALIZER};
    kl_parallel_for(threads, ladder->rungs.count, enter_rung, &round);
    if (round.error.status != KL_OK) {
        *error = round.error;
        kl_netlist_free(round.best.netlist);
        return false;
    }
    *best = round.best;
    return true;
}

kl_netlist *kl_search_period(const kl_assembly *assembly, double period_ns, uint32_t threads,
                             kl_error *error)
{
    kl_ladder ladder;
    candidate best = {0};
    if (kl_ladder_build(&ladder, assembly, threads, error)) {
        find_best(&ladder, period_ns, threads, &best, error);
    }
    kl_ladder_free(&ladder);
    return best.netlist;
}

/* The periods between the two ends fall in equal ratios. */
static bool fill_rows(const kl_ladder *ladder, uint32_t threads, candidate *rows, kl_error *error)
{
    const candidate *fastest = &rows[SWEEP_ROWS - 1];
    bool ok = find_best(ladder, INFINITY, threads, &rows[0], error) &&
              find_best(ladder, 0, threads, &rows[SWEEP_ROWS - 1], error);
    for (int row = 1; ok && fastest->delay_ns < rows[0].delay_ns && row < SWEEP_ROWS - 1; row++) {
        const double ratio = pow(fastest->delay_ns / rows[0].delay_ns, row / (SWEEP_ROWS - 1.0));
        ok = find_best(ladder, rows[0].delay_ns * ratio, threads, &rows[row], error);
    }
    return ok;
}

static int slowest_first(const void *left, const void *right)
{
    const candidate *a = left;
    const candidate *b = right;
    return is_better(a, b, 0) - is_better(b, a, 0);
}

bool kl_sweep_periods(const kl_assembly *assembly, uint32_t threads, kl_netlists *sweep,
                      kl_error *error)
{
    kl_ladder ladder;
    candidate rows[SWEEP_ROWS] = {0};
    const bool ok = kl_ladder_build(&ladder, assembly, threads, error) &&
                    fill_rows(&ladder, threads, rows, error);
    kl_ladder_free(&ladder);
    qsort(rows, SWEEP_ROWS, sizeof *rows, slowest_first);
    for (size_t row = 0; row < SWEEP_ROWS; row++) {
        bool is_useful = ok && rows[row].netlist;
        for (size_t faster = row + 1; faster < SWEEP_ROWS; faster++) {
            is_useful &= !rows[faster].netlist || rows[faster].area_um2 > rows[row].area_um2;
        }
        if (is_useful) {
            KL_PUSH(*sweep, rows[row].netlist);
        } else {
            kl_netlist_free(rows[row].netlist);
        }
    }
    return ok;
}

void kl_netlists_free(kl_netlists *netlists)
{
    for (size_t i = 0; i < netlists->count; i++) {
        kl_netlist_free(netlists->items[i]);
    }
    free(netlists->items);
    *netlists = (kl_netlists){0};
}
