/* tvla --traces FILE. Declared in job.h. */
#include "cli/flags/trace.h"
#include "cli/tvla/job.h"

static bool spares_inputs(const kl_tvla_job *job, const kl_trace_source *source, kl_error *error)
{
    const kl_arguments *arguments = job->arguments;
    const char *saved = kl_flag_text(arguments, "save-traces");
    bool ok = !saved || kl_trace_source_check_spared(source, saved, error);
    for (size_t i = 0; ok && i < arguments->operands.count; i++) {
        ok = kl_tvla_spares(job, arguments->operands.items[i], error);
    }
    for (size_t i = 0; ok && i < arguments->flags.count; i++) {
        const kl_given_flag *given = &arguments->flags.items[i];
        for (const kl_flag *flag = kl_trace_flags; ok && flag->name; flag++) {
            ok = flag != given->flag || !given->value || kl_tvla_spares(job, given->value, error);
        }
    }
    return ok;
}

typedef struct {
    kl_trace_source *source;
    uint32_t threads;
} reading;

static bool read_traces(const void *context, const kl_trace_intake *intake, kl_error *error)
{
    const reading *files = context;
    return kl_trace_source_select(files->source, intake->traces.first, intake->traces.end, error) &&
           kl_trace_source_drain(files->source, files->threads, intake->sink, intake->context,
                                 error);
}

static bool gather(kl_tvla_job *job, kl_trace_source *source, kl_error *error)
{
    const kl_trace_set *set = kl_trace_source_set(source);
    /* Writing is the slow part then, and HDF5 wants to stay on one thread. */
    const uint32_t threads = kl_flag_given(job->arguments, "save-traces") ? 1 : job->analysis.jobs;
    const kl_tvla_source traces = {
        .assessed.files = source,
        .layout = set->layout,
        .trace_count = set->trace_count,
        .context = &(reading){source, threads},
        .feed = read_traces,
    };
    return kl_tvla_gather(job, &traces, error);
}

static bool conclude(const kl_tvla_job *job, const kl_trace_source *source,
                     const kl_ttest_result *result, kl_error *error)
{
    const size_t first = kl_trace_source_set(source)->first_sample;
    kl_text narrowing = {0};
    if (kl_flag_given(job->arguments, "samples")) {
        kl_text_printf(&narrowing, "only at samples %zu to %zu", first,
                       first + result->sample_count - 1);
    }
    const kl_findings findings = {
        .settings = &job->statistics,
        .result = result,
        .first_sample = first,
        .groups = "group 0 against group 1",
        .narrowing = kl_text_string(&narrowing),
    };
    json_t *document = kl_json_result("tvla");
    json_t *description = kl_trace_source_describe(source);
    json_array_extend(kl_notes_of(document), json_object_get(description, "notes"));
    json_object_del(description, "notes");
    json_object_set_new(document, "settings", description);
    kl_findings_to_json(&findings, document);
    const bool ok = kl_tvla_conclude(job, &findings, document, error);
    json_decref(document);
    kl_text_free(&narrowing);
    return ok;
}

bool kl_tvla_of_files(kl_tvla_job *job, kl_error *error)
{
    kl_trace_request request = {.trace_limit = job->count};
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        request.unwanted[field] =
            field != KL_TRACE_GROUP && !kl_flag_given(job->arguments, "save-traces");
    }
    kl_trace_source *source = kl_open_trace_flags(job->arguments, request, error);
    if (!source) {
        return false;
    }
    const bool ok = kl_trace_source_require(source, KL_TRACE_GROUP, error) &&
                    spares_inputs(job, source, error) && gather(job, source, error) &&
                    (!job->result || conclude(job, source, job->result, error));
    kl_trace_source_close(source);
    return ok;
}
