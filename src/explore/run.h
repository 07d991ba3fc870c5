/* Obtains a measurement for each point of a sweep, from the cache or from a child process. */
#ifndef KL_EXPLORE_RUN_H
#define KL_EXPLORE_RUN_H

#include "explore/measure.h"
#include "explore/sweep.h"
#include "shard/place.h"

typedef struct {
    json_t *measurement; /* NULL after an error, and when the run stopped before this point */
    kl_status status;    /* of the error, or of the measurement's failed check */
    char *reason;        /* NULL unless the point failed */
} kl_point_outcome;

typedef struct {
    json_t *conditions;         /* from kl_measure_conditions() */
    kl_point_outcome *outcomes; /* one for each point */
    size_t point_count;
    int stopped_by; /* the signal that cut the run short, or 0; see kl_execute_locally() */
    const kl_sweep *sweep;
    const kl_measure_settings *settings;
    kl_text cache_conditions;
} kl_sweep_run;

/* Fails when a tool is missing. The run needs kl_sweep_run_free() either way. */
bool kl_sweep_run_begin(kl_sweep_run *run, const kl_sweep *sweep,
                        const kl_measure_settings *settings, kl_error *error);
void kl_sweep_run_free(kl_sweep_run *run);
void kl_point_outcome_clear(kl_point_outcome *outcome);

/* Measures a shard's points (see parts.h); shard 1 of 1 has all. Uses as many cores as the settings
 * have threads, and shows progress on standard error. False means that nothing was measured, as
 * when the generator refused an option. A point that fails is an outcome. */
bool kl_sweep_run_measure(kl_sweep_run *run, kl_shard_place place, kl_error *error);
/* Only generates all points, and takes those that the cache has. */
bool kl_sweep_run_look_up(kl_sweep_run *run, kl_error *error);

#endif
