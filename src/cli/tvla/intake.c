/* Feeds traces to the test, to --save-traces and to shards. Declared in job.h. */
#include "assess/tvla/segments.h"
#include "assess/tvla/stored_segments.h"
#include "base/file.h"
#include "base/progress.h"
#include "cli/shards/trace_files.h"
#include "cli/shards/work.h"
#include "cli/tvla/job.h"
#include "report/result_folder.h"
#include "traces/writer.h"

typedef struct {
    kl_tvla_job *job;
    const kl_tvla_source *source;
    kl_ttest *latency_test;  /* NULL for measured traces */
    kl_trace_writer *writer; /* NULL without --save-traces */
    kl_progress_line progress;
    uint64_t taken;
} gathering;

bool kl_tvla_spares(const kl_tvla_job *job, const char *source, kl_error *error)
{
    static const char *const in_folder[] = {KL_TVLA_TABLE, "result.json", "report.html", NULL};
    static const char *const flags[] = {"save-traces", "vcd"};
    bool ok = kl_prepare_output(&job->analysis, source, "", in_folder, error);
    for (size_t i = 0; ok && i < KL_COUNT(flags); i++) {
        const char *path = kl_flag_text(job->arguments, flags[i]);
        ok = !path || kl_check_spares_source(path, source, error);
    }
    return ok;
}

static bool take_chunk(void *context, const kl_trace_chunk *chunk, kl_error *error)
{
    gathering *self = context;
    kl_ttest_add(self->job->test, chunk);
    self->taken += chunk->count;
    kl_progress_line_show(&self->progress, self->taken);
    return !self->writer || kl_trace_writer_add(self->writer, chunk, error);
}

static kl_trace_intake intake_of(gathering *self, kl_shard_place place)
{
    return (kl_trace_intake){
        .traces = kl_segments_of_shard(self->source->trace_count, place),
        .sink = take_chunk,
        .context = self,
        .latencies = self->latency_test ? &self->job->latencies : NULL,
        .latency_test = self->latency_test,
    };
}

static bool feed(gathering *self, const kl_trace_intake *intake, kl_error *error)
{
    const uint64_t count = intake->traces.end - intake->traces.first;
    self->progress = kl_progress_line_begin("traces", count);
    const bool ok = count == 0 || self->source->feed(self->source->context, intake, error);
    kl_progress_line_end(&self->progress);
    return ok;
}

static bool identify(void *context, json_t *run, kl_error *error)
{
    const kl_tvla_source *source = ((const gathering *)context)->source;
    json_object_set_new(run, "traces", json_integer((json_int_t)source->trace_count));
    json_object_set_new(run, "samples", json_integer((json_int_t)source->layout.sample_count));
    return kl_identify_assessed(&source->assessed, run, error);
}

static bool do_whole(void *context, kl_error *error)
{
    gathering *self = context;
    const char *saved = kl_flag_text(self->job->arguments, "save-traces");
    self->writer = saved ? kl_trace_writer_open(saved, &self->source->layout, error) : NULL;
    const kl_trace_intake intake = intake_of(self, (kl_shard_place){1, 1});
    const bool ok = (self->writer || !saved) && feed(self, &intake, error) &&
                    (!saved || kl_trace_writer_commit(self->writer, error));
    kl_trace_writer_close(self->writer);
    return ok;
}

static bool do_part(void *context, kl_shard_place place, kl_shard_writer *shard, kl_error *error)
{
    gathering *self = context;
    const kl_trace_intake intake = intake_of(self, place);
    kl_trace_source *files = self->source->assessed.files;
    /* The checksum comes first, so that an edit during the test also shows. */
    if (files && !kl_store_checksum(files, intake.traces, shard, error)) {
        return false;
    }
    kl_begin_storing(self->job->test, &intake, shard);
    if (!feed(self, &intake, error)) {
        return false;
    }
    kl_end_storing(&intake, shard);
    if (files) {
        kl_store_shifts(files, shard);
    }
    return true;
}

static bool take_part(void *context, kl_shard_reader *shard, kl_error *error)
{
    gathering *self = context;
    const kl_trace_intake intake = intake_of(self, kl_shard_reader_header(shard)->place);
    kl_trace_source *files = self->source->assessed.files;
    return (!files || kl_take_checksum(files, intake.traces, shard, error)) &&
           kl_take_stored(self->job->test, &intake, shard, error) &&
           (!files || kl_take_shifts(files, shard, error));
}

static bool finish(const gathering *self, kl_error *error)
{
    kl_tvla_job *job = self->job;
    if (self->latency_test && !kl_latencies_finish(&job->latencies, self->latency_test, error)) {
        return false;
    }
    job->result = kl_ttest_finish(job->test, error);
    return job->result != NULL;
}

bool kl_tvla_gather(kl_tvla_job *job, const kl_tvla_source *source, kl_error *error)
{
    static const char *const beside_result[] = {KL_TVLA_TABLE, NULL};
    if (!kl_result_folder_begin(job->analysis.output, beside_result, error)) {
        return false;
    }
    job->test =
        kl_ttest_new(&job->statistics, source->layout.sample_count, source->trace_count, error);
    gathering self = {.job = job, .source = source};
    if (!source->assessed.files) {
        self.latency_test = kl_latencies_begin(&job->latencies, source->trace_count);
    }
    const kl_divisible_work work = {
        .command = "tvla",
        .piece_count = kl_segment_count(source->trace_count),
        .context = &self,
        .identify = identify,
        .do_whole = do_whole,
        .do_part = do_part,
        .take_part = take_part,
    };
    const bool ok = job->test && kl_do_work(job->arguments, &work, error) &&
                    (kl_is_one_shard(job->arguments) || finish(&self, error));
    kl_ttest_free(self.latency_test);
    return ok;
}
