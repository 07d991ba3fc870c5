/* The attack by the models, as work that shards can divide. Declared in job.h.
 *
 * Shards divide the points of each scan. Gates are slow to simulate, so a first round divides
 * their traces; firmware is quick, and every shard simulates all of its. */
#include "cli/shards/work.h"
#include "assess/cpa/ledger.h"
#include "assess/cpa/recording.h"
#include "assess/cpa/stored_traces.h"
#include "cli/cpa/job.h"
#include "cli/shards/trace_files.h"

typedef struct {
    const kl_cpa_job *job;
    const kl_cpa_target *target;
    kl_cpa_request request;
    kl_cpa_recording *from_shards; /* the gates' traces; NULL until a shard is taken */
    kl_trace_source *simulated;
} attacking;

static kl_trace_source *source_of(attacking *self, kl_error *error)
{
    const kl_cpa_target *target = self->target;
    const char *saved = kl_flag_text(self->job->arguments, "save-traces");
    if (target->assessed.files) {
        return target->assessed.files;
    }
    if (self->from_shards) {
        self->simulated = kl_cpa_recording_finish(self->from_shards, error);
    } else if (target->simulation) {
        self->simulated = kl_cpa_simulate(target->simulation, saved, error);
    } else {
        self->simulated = kl_record_attack_traces(target->recording, saved, error);
    }
    return self->simulated;
}

static kl_cpa_result *attack(attacking *self, kl_error *error)
{
    kl_trace_source *source = source_of(self, error);
    return source ? kl_cpa_attack(&self->request, source, error) : NULL;
}

static bool identify(void *context, json_t *run, kl_error *error)
{
    const kl_cpa_target *target = ((const attacking *)context)->target;
    json_object_set_new(run, "traces", json_integer((json_int_t)target->trace_count));
    json_object_set_new(run, "samples", json_integer((json_int_t)target->sample_count));
    kl_trace_source *files = target->assessed.files;
    return kl_identify_assessed(&target->assessed, run, error) &&
           (!files || kl_identify_every_trace(files, run, error));
}

/* The attack that follows makes whatever the shards have not. */
static bool do_whole(void *context __attribute__((unused)), kl_error *error __attribute__((unused)))
{
    return true;
}

static bool divides_traces(const attacking *self)
{
    return self->target->simulation && !self->from_shards;
}

static bool begin_part(void *context, kl_shard_place place, bool *leaves_more, kl_error *error)
{
    attacking *self = context;
    if (divides_traces(self)) {
        *leaves_more = true;
        return true;
    }
    kl_cpa_ledger_divide(self->request.ledger, place);
    kl_cpa_result *result = attack(self, error);
    const bool ok = result != NULL;
    *leaves_more = ok && kl_cpa_may_scan_again(result);
    kl_cpa_result_free(result);
    return ok;
}

/* Shard 1 always has points, so it has aligned every trace. */
static bool holds_shifts(const attacking *self, kl_shard_place place)
{
    return self->target->assessed.files && place.number == 1;
}

static bool do_part(void *context, kl_shard_place place, kl_shard_writer *shard, kl_error *error)
{
    const attacking *self = context;
    if (divides_traces(self)) {
        return kl_cpa_store_traces(self->target->simulation, place, shard, error);
    }
    if (holds_shifts(self, place) && !kl_flag_given(self->job->arguments, "after")) {
        kl_store_shifts(self->target->assessed.files, shard);
    }
    kl_cpa_ledger_write(self->request.ledger, shard);
    return true;
}

static bool take_traces(attacking *self, kl_shard_reader *shard, kl_error *error)
{
    const kl_cpa_simulation *simulation = self->target->simulation;
    if (!self->from_shards) {
        const kl_trace_layout layout = kl_cpa_simulated_layout(simulation);
        self->from_shards = kl_cpa_recording_open(&layout, NULL, error);
    }
    return self->from_shards &&
           kl_cpa_take_traces(simulation, kl_cpa_recording_writer(self->from_shards), shard, error);
}

static bool take_part(void *context, kl_shard_reader *shard, kl_error *error)
{
    attacking *self = context;
    return (!self->target->simulation || take_traces(self, shard, error)) &&
           (!holds_shifts(self, kl_shard_reader_header(shard)->place) ||
            kl_take_shifts(self->target->assessed.files, shard, error)) &&
           kl_cpa_ledger_read(self->request.ledger, shard, error);
}

static uint64_t piece_count(const kl_cpa_target *target, size_t point_count)
{
    const uint64_t tiles = (point_count + KL_CPA_TILE - 1) / KL_CPA_TILE;
    const uint64_t batches = (target->trace_count + KL_LANE_COUNT - 1) / KL_LANE_COUNT;
    return target->simulation ? KL_MAX(tiles, batches) : tiles;
}

bool kl_cpa_attack_target(const kl_cpa_job *job, const kl_cpa_target *target,
                          kl_cpa_result **result, kl_error *error)
{
    attacking self = {job, target, .request = job->request};
    size_t points = 0;
    *result = NULL;
    if (!kl_cpa_count_points(target->sample_count, self.request.order, self.request.window, &points,
                             error)) {
        return false;
    }
    self.request.ledger = kl_cpa_ledger_new(job->cipher.block_size, points);
    const kl_divisible_work work = {
        .command = "cpa",
        .piece_count = piece_count(target, points),
        .context = &self,
        .identify = identify,
        .do_whole = do_whole,
        .begin_part = begin_part,
        .do_part = do_part,
        .take_part = take_part,
    };
    bool ok = kl_do_work(job->arguments, &work, error);
    if (ok && !kl_is_one_shard(job->arguments)) {
        *result = attack(&self, error);
        ok = *result != NULL;
    }
    kl_trace_source_close(self.simulated);
    kl_cpa_recording_close(self.from_shards);
    kl_cpa_ledger_free(self.request.ledger);
    return ok;
}
