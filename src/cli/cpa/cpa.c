#include "cli/commands.h"
#include "cli/cpa/job.h"
#include "cli/flags/library.h"
#include "cli/flags/power.h"
#include "cli/flags/synthesis.h"
#include "cli/flags/trace.h"
#include "cli/leak_flags.h"
#include "cli/shards/work.h"
#include "cli/trace_origin.h"
#include "cli/tracer_flags.h"
#include "traces/writer.h"

static const kl_flag cpa_flags[] = {
    {"count", 'n', "N", "traces to simulate (default 20000; firmware 2000), or to read"},
    {"key", 0, "HEX", "the true cipher key (for a design, default: from the seed)"},
    {"model", 0, "NAMES", "only these models; or first, last or all"},
    {"order", 0, "K", "1 (default), or 2 for centred products of two samples"},
    {"window", 0, "N", "at order 2, pair samples at most this far apart"},
    {0},
};

static const kl_flag file_flags[] = {
    {"algorithm", 0, "ALG", "of trace files, such as aes-128 or kalyna-128-128"},
    {0},
};

static const kl_flag design_flags[] = {
    {"save-traces", 0, "FILE", "keep a design's traces, as .npy, .trs or .h5"},
    {0},
};

static bool read_common_flags(kl_cpa_job *job, kl_error *error)
{
    const kl_arguments *arguments = job->arguments;
    uint64_t order = 1;
    uint64_t window = SIZE_MAX;
    const bool ok =
        kl_read_divisible_flags(arguments, &job->analysis, error) &&
        kl_flag_integer(arguments, "count", KL_CPA_MIN_TRACES, INT64_MAX, &job->count, error) &&
        kl_flag_integer(arguments, "order", 1, 2, &order, error) &&
        kl_flag_integer(arguments, "window", 0, INT32_MAX, &window, error);
    job->request = (kl_cpa_request){
        .cipher = &job->cipher,
        .order = (uint32_t)order,
        .window = (size_t)window,
        .jobs = job->analysis.jobs,
    };
    return ok && (order == 2 || window == SIZE_MAX ||
                  KL_FAIL(error, KL_BAD_INPUT, "--window pairs samples, so it needs --order 2"));
}

static bool attack_source(const kl_cpa_job *job, kl_trace_source *source, kl_error *error)
{
    const kl_trace_set *set = kl_trace_source_set(source);
    const kl_cpa_target target = {{.files = source},
                                  .trace_count = set->trace_count,
                                  .sample_count = set->layout.sample_count};
    kl_cpa_result *result = NULL;
    const bool attacked = kl_cpa_attack_target(job, &target, &result, error);
    if (!result) {
        return attacked;
    }
    const kl_cpa_timeline timeline = {set->first_sample, NULL};
    json_t *document = kl_json_result("cpa");
    kl_cpa_describe(result, timeline, document);
    json_object_set_new(document, "source", kl_trace_source_describe(source));
    json_object_set_new(document, "settings",
                        json_pack("{s:s?, s:b}", "models", kl_flag_text(job->arguments, "model"),
                                  "key_given", job->request.true_key != NULL));
    const bool ok = kl_cpa_report(job, result, timeline, document, error);
    json_decref(document);
    kl_cpa_result_free(result);
    return ok;
}

static bool attack_files(kl_cpa_job *job, kl_error *error)
{
    const char *name = kl_flag_text(job->arguments, "algorithm");
    if (!name) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "name the cipher of the traces, such as --algorithm aes-128");
    }
    const kl_model *algorithm = kl_model_find(name, error);
    if (!algorithm || !kl_cpa_prepare(job, algorithm, NULL, error)) {
        return false;
    }
    const kl_trace_request request = {
        .unwanted = {[KL_TRACE_KEY] = job->request.true_key != NULL, [KL_TRACE_GROUP] = true},
        .block_size = algorithm->block_bytes,
        .trace_limit = job->count,
    };
    kl_trace_source *source = kl_open_trace_flags(job->arguments, request, error);
    const bool ok = source && attack_source(job, source, error);
    kl_trace_source_close(source);
    return ok;
}

static bool run_cpa(const kl_arguments *arguments, kl_error *error)
{
    kl_cpa_job job = {.arguments = arguments};
    if (!kl_check_trace_origin(arguments, design_flags, file_flags, error) ||
        !read_common_flags(&job, error)) {
        return false;
    }
    if (kl_flag_given(arguments, "traces")) {
        return attack_files(&job, error);
    }
    const char *save_path = kl_flag_text(arguments, "save-traces");
    if (save_path && !kl_trace_writer_check_path(save_path, error)) {
        return false;
    }
    return kl_names_firmware(arguments) ? kl_cpa_of_firmware(&job, error)
                                        : kl_cpa_of_design(&job, error);
}

const kl_command kl_cpa_command = {
    .name = "cpa",
    .usage = "DIR [-n N] [--key HEX] | --traces FILE --algorithm ALG",
    .summary = "recover a key from simulated or measured power traces",
    .details = "Correlation power analysis of AES and Kalyna. It tries each leakage model, and\n"
               "reports the best guess: the cipher key for AES, and a round key for Kalyna. With\n"
               "the true key known, it says how many traces recover it.\n",
    .example = "keylathe cpa --traces traces.npy --plaintexts textin.npy --algorithm aes-128",
    .max_operands = SIZE_MAX,
    .flag_tables = {cpa_flags, file_flags, kl_trace_flags, design_flags, kl_tracer_flags,
                    kl_leak_flags, kl_power_flags, kl_library_flags, kl_synthesis_flags,
                    kl_shard_flags, kl_round_flags, kl_analysis_flags},
    .run = run_cpa,
};
