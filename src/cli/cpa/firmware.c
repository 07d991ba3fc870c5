/* cpa on firmware. Declared in job.h. */
#include <stdlib.h>

#include "assess/firmware/attack_traces.h"
#include "assess/firmware/place.h"
#include "cli/cpa/job.h"
#include "cli/leak_flags.h"

enum {
    /* Without noise, far fewer do than for hardware, and each trace is far longer. */
    DEFAULT_TRACES = 2000
};

/* Names the instruction behind each key byte's peak, on the path of one random call. */
static bool add_instructions(const kl_target *target, uint64_t seed, const json_t *document,
                             kl_error *error)
{
    kl_call_batch batch = {.target = target, .capacity = 1};
    uint32_t *addresses = NULL;
    if (kl_call_batch_open(&batch, error)) {
        kl_call_load_random(&batch, 0, seed, 0);
        addresses = kl_mcu_step_addresses(batch.mcu, batch.calls, error);
    }
    kl_listing *listing = kl_listing_new(target->image);
    const json_t *rows = json_object_get(document, "key_bytes");
    for (size_t i = 0; addresses && i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        const uint64_t step = (uint64_t)kl_json_number(row, "step");
        if (step < batch.calls->result.steps) {
            kl_add_code_place(row, target->image, listing, addresses[step]);
        }
    }
    const bool ok = addresses != NULL;
    kl_listing_free(listing);
    free(addresses);
    kl_call_batch_close(&batch);
    return ok;
}

static bool report(const kl_cpa_job *job, const kl_cpa_result *result,
                   const kl_firmware_tracer *tracer, kl_firmware_subject *subject, kl_error *error)
{
    const kl_cpa_timeline timeline = {0, &tracer->span};
    kl_cpa_describe(result, timeline, subject->document);
    kl_cpa_qualify_verdict(subject->document, kl_leak_conditions(tracer, &subject->arena),
                           kl_leak_narrowing(tracer, false, &subject->arena));
    return add_instructions(tracer->target, job->analysis.seed, subject->document, error) &&
           kl_cpa_report(job, result, timeline, subject->document, error);
}

static bool attack(kl_cpa_job *job, kl_firmware_subject *subject, kl_error *error)
{
    kl_firmware_tracer tracer;
    if (!kl_cpa_prepare_simulation(job, subject->target.design, NULL, error) ||
        !kl_open_firmware_tracer(job->arguments, job->request.order == 1 ? "all" : "sum",
                                 job->analysis.seed, subject, &tracer, error)) {
        return false;
    }
    const kl_firmware_recording recording = {
        .tracer = &tracer,
        .key = job->key,
        .count = job->count > 0 ? job->count : DEFAULT_TRACES,
        .seed = job->analysis.seed,
        .threads = job->analysis.jobs,
    };
    const kl_cpa_target target = {
        .assessed.firmware = subject,
        .trace_count = recording.count,
        .sample_count = tracer.span.sample_count,
        .recording = &recording,
    };
    kl_cpa_result *result = NULL;
    const bool ok = kl_cpa_attack_target(job, &target, &result, error) &&
                    (!result || report(job, result, &tracer, subject, error));
    kl_cpa_result_free(result);
    return ok;
}

bool kl_cpa_of_firmware(kl_cpa_job *job, kl_error *error)
{
    static const char *const flags[] = {
        "count", "key", "model", "order", "window", KL_LEAK_FLAG_NAMES, NULL};
    kl_firmware_subject subject;
    const bool ok =
        kl_firmware_subject_open("cpa", flags, job->arguments, &job->analysis, &subject, error) &&
        attack(job, &subject, error);
    kl_firmware_subject_close(&subject);
    return ok;
}
