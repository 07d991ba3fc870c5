#include "cli/fault/work.h"

#include <stdlib.h>

#include "base/progress.h"

typedef struct {
    kl_outcome_sink *sink;
    void *context;
    uint64_t done;
    kl_progress_line progress;
} collector;

static void collect(void *context, uint64_t first, const uint8_t *codes, size_t count)
{
    collector *into = context;
    into->sink(into->context, first, codes, count);
    into->done += count;
    kl_progress_line_show(&into->progress, into->done);
}

static bool inject(const kl_fault_work *work, kl_work_range faults, kl_outcome_sink *sink,
                   void *context, kl_error *error)
{
    collector into = {sink, context, 0,
                      kl_progress_line_begin("faults", faults.end - faults.first)};
    const bool ok =
        faults.first == faults.end || work->inject(work->campaign, faults, collect, &into, error);
    kl_progress_line_end(&into.progress);
    return ok;
}

static bool identify(void *context, json_t *run, kl_error *error)
{
    const kl_fault_work *work = context;
    json_object_set_new(run, "faults", json_integer((json_int_t)work->fault_count));
    return kl_identify_assessed(&work->assessed, run, error);
}

static bool do_whole(void *context, kl_error *error)
{
    const kl_fault_work *work = context;
    return inject(work, (kl_work_range){0, work->fault_count}, work->count, work->tally, error);
}

static bool do_part(void *context, kl_shard_place place, kl_shard_writer *shard, kl_error *error)
{
    const kl_fault_work *work = context;
    kl_outcome_codes codes =
        kl_outcome_codes_new(kl_shard_range(place, work->fault_count, work->batch_size));
    const bool ok = inject(work, codes.faults, kl_outcome_codes_add, &codes, error);
    kl_outcome_codes_write(&codes, shard);
    free(codes.pairs);
    return ok;
}

static bool take_part(void *context, kl_shard_reader *shard, kl_error *error)
{
    const kl_fault_work *work = context;
    const kl_work_range faults =
        kl_shard_range(kl_shard_reader_header(shard)->place, work->fault_count, work->batch_size);
    return kl_outcome_codes_read(shard, faults, work->assessed.firmware ? KL_CRASHED : KL_ESCAPED,
                                 work->count, work->tally, error);
}

bool kl_do_fault_work(const kl_arguments *arguments, kl_fault_work *faults, kl_error *error)
{
    const kl_divisible_work work = {
        .command = "fault",
        .piece_count = (faults->fault_count + faults->batch_size - 1) / faults->batch_size,
        .context = faults,
        .identify = identify,
        .do_whole = do_whole,
        .do_part = do_part,
        .take_part = take_part,
    };
    return kl_do_work(arguments, &work, error);
}
