/* Runs a campaign's faults. Declared in campaign.h.
 *
 * Most faults are decided within a few cycles, but one that is not keeps its whole batch running.
 * So all get a short trial first, and those left open are packed together for ever longer ones. */
#include <pthread.h>
#include <stdlib.h>

#include "assess/fault/campaign.h"
#include "base/parallel.h"

enum {
    FIRST_HORIZON = 3,
    HORIZON_GROWTH = 8,
    NO_HORIZON = INT32_MAX,
    SHARES_PER_JOB = 8,
    FEWEST_IN_SHARE = 4 * KL_LANE_COUNT,
    MOST_IN_SHARE = 1024 * KL_LANE_COUNT,
    PILOT_BATCHES = 4,
};

typedef struct {
    const kl_campaign *campaign;
    kl_work_range faults;
    uint64_t share_size;
    kl_fault_trial **trials; /* by worker */
    pthread_mutex_t lock;
    kl_outcome_sink *sink;
    void *context;
} schedule;

/* A range of faults that one thread takes. */
typedef struct {
    uint64_t first;
    uint8_t *outcomes;
    /* Place p of a lane's queue is entry p * KL_LANE_COUNT + lane. Entries count from `first`. */
    uint32_t *queues;
    uint32_t lengths[KL_LANE_COUNT];
} share;

static uint32_t longest_queue(const share *work)
{
    uint32_t longest = 0;
    for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
        longest = KL_MAX(longest, work->lengths[lane]);
    }
    return longest;
}

/* Tries every queued fault, and leaves those in the queues that stay open. */
static void run_pass(const kl_campaign *campaign, kl_fault_trial *trial, share *work,
                     int32_t horizon)
{
    uint32_t kept[KL_LANE_COUNT] = {0};
    const uint32_t batches = longest_queue(work);
    for (uint32_t place = 0; place < batches; place++) {
        const uint32_t *entries = &work->queues[(size_t)place * KL_LANE_COUNT];
        for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
            trial->faults[lane] = place < work->lengths[lane]
                                      ? kl_campaign_fault(campaign, work->first + entries[lane])
                                      : (kl_fault){0};
        }
        kl_fault_trial_run(trial, horizon);
        for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
            if (kl_lane_get(&trial->open, lane)) {
                work->queues[kept[lane]++ * KL_LANE_COUNT + lane] = entries[lane];
            } else if (place < work->lengths[lane]) {
                work->outcomes[entries[lane]] = (uint8_t)kl_fault_trial_outcome(trial, lane);
            }
        }
    }
    for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
        work->lengths[lane] = kept[lane];
    }
}

static bool has_early_ends(const kl_campaign *campaign)
{
    return campaign->reference->has_shortcuts && campaign->settings.duration != KL_FAULT_LASTING;
}

static void run_share(void *context, size_t index, uint32_t worker)
{
    schedule *plan = context;
    const kl_campaign *campaign = plan->campaign;
    const kl_fault_settings *settings = &campaign->settings;
    if (!plan->trials[worker]) {
        plan->trials[worker] =
            kl_fault_trial_new(campaign->reference, settings->model, settings->duration);
    }
    share work = {.first = plan->faults.first + index * plan->share_size};
    const size_t count = KL_MIN(plan->share_size, plan->faults.end - work.first);
    work.outcomes = kl_alloc(count, sizeof *work.outcomes);
    work.queues = kl_alloc(plan->share_size, sizeof *work.queues);
    for (uint32_t entry = 0; entry < count; entry++) {
        work.queues[entry] = entry;
        work.lengths[entry % KL_LANE_COUNT]++;
    }
    const int32_t cycles_left =
        campaign->reference->last_end - kl_campaign_fault(campaign, work.first).strikes[0].cycle;
    const int32_t longest = has_early_ends(campaign) ? KL_MAX(cycles_left / 4, FIRST_HORIZON) : 0;
    for (int64_t horizon = FIRST_HORIZON; horizon <= longest; horizon *= HORIZON_GROWTH) {
        run_pass(campaign, plan->trials[worker], &work, (int32_t)horizon);
    }
    run_pass(campaign, plan->trials[worker], &work, NO_HORIZON);

    pthread_mutex_lock(&plan->lock);
    plan->sink(plan->context, work.first, work.outcomes, count);
    pthread_mutex_unlock(&plan->lock);
    free(work.outcomes);
    free(work.queues);
}

/* The lanes whose alarm is high from the end of the block until some cycles later. */
static kl_lanes run_pilot(kl_fault_trial *trial)
{
    const kl_run_state *state = kl_run_progress(trial->run);
    const int32_t end = trial->reference->last_end;
    kl_lanes halted = kl_lanes_all(true);
    kl_fault_trial_begin(trial);
    while (state->cycle < end + KL_ALARM_GRACE_CYCLES && kl_fault_trial_step(trial)) {
        halted = state->cycle > end ? kl_lanes_and(halted, state->alarm) : halted;
    }
    return kl_lanes_and(halted, kl_lanes_and(state->started, trial->released));
}

/* Learns from a spread of the campaign's faults what the design looks like once it has halted. */
static void learn_halted_states(const kl_campaign *campaign)
{
    kl_fault_reference *reference = campaign->reference;
    kl_fault_trial *trial =
        kl_fault_trial_new(reference, campaign->settings.model, campaign->settings.duration);
    kl_random random = kl_random_start(0, 0);
    for (uint32_t batch = 0; batch < PILOT_BATCHES; batch++) {
        for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
            const uint64_t index = kl_random_next(&random) % campaign->fault_count;
            trial->faults[lane] = kl_campaign_fault(campaign, index);
        }
        const kl_lanes halted = run_pilot(trial);
        kl_quiet_set_observe(&reference->halted, trial->run, &reference->layout, &halted);
    }
    kl_quiet_set_prove(&reference->halted, campaign->runner, &reference->layout,
                       reference->is_protected);
    kl_fault_trial_free(trial);
}

void kl_campaign_run_range(kl_campaign *campaign, kl_work_range faults, kl_outcome_sink *sink,
                           void *context)
{
    const uint64_t count = faults.end - faults.first;
    const uint32_t jobs = campaign->settings.jobs;
    if (has_early_ends(campaign) && kl_reference_has_alarm(campaign->reference) &&
        !campaign->reference->halted.seen) {
        learn_halted_states(campaign);
    }
    const uint64_t even = count / jobs / SHARES_PER_JOB;
    const uint64_t size = KL_MIN(KL_MAX(even, FEWEST_IN_SHARE), MOST_IN_SHARE);
    schedule plan = {
        .campaign = campaign,
        .faults = faults,
        .share_size = size - size % KL_LANE_COUNT,
        .trials = kl_alloc(jobs, sizeof(kl_fault_trial *)),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .sink = sink,
        .context = context,
    };
    kl_parallel_for(jobs, (count - 1) / plan.share_size + 1, run_share, &plan);
    for (uint32_t worker = 0; worker < jobs; worker++) {
        kl_fault_trial_free(plan.trials[worker]);
    }
    free(plan.trials);
}

void kl_campaign_run(kl_campaign *campaign, kl_outcome_sink *sink, void *context)
{
    kl_campaign_run_range(campaign, (kl_work_range){0, campaign->fault_count}, sink, context);
}
