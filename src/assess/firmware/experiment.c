#include "assess/firmware/experiment.h"

#include <string.h>

#include "assess/firmware/chunks.h"
#include "assess/tvla/specific.h"
#include "assess/tvla/ttest.h"

typedef struct {
    const kl_firmware_experiment *experiment;
    const kl_trace_intake *intake;
} campaign;

bool kl_check_firmware_test(const kl_target *target, kl_group_test test, kl_error *error)
{
    const kl_design *design = target->design;
    if (test == KL_TEST_SPECIFIC && !kl_has_specific_test(design->model)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the specific test needs Kalyna or AES as the \"algorithm\" in %s",
                       design->path);
    }
    return (test == KL_TEST_KEY ? target->key_bytes : target->input_bytes) > 0 ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "%s has no buffer with the role \"%s\" to vary; give that role to its secrets, "
                   "or choose another --test",
                   design->path, test == KL_TEST_KEY ? "key" : "input");
}

static void make_specific(const kl_target *target, const uint8_t *key, uint8_t *input)
{
    const kl_model *model = target->design->model;
    for (uint32_t i = 0; i < target->firmware->blocks; i++, input += model->block_bytes) {
        kl_make_specific(model, key, input);
        if (target->design->decrypts) {
            model->run(model, false, key, input, input);
        }
    }
}

void kl_load_trace(const kl_firmware_experiment *experiment, kl_call_batch *batch, size_t call,
                   uint64_t trace)
{
    const kl_target *target = batch->target;
    const kl_group_test test = experiment->test;
    const bool is_chosen = kl_group_of_trace(trace) == 0;
    kl_random random = kl_random_start(experiment->seed, trace);
    kl_call_draw(batch, call, &random);
    if (test == KL_TEST_KEY ? is_chosen : test != KL_TEST_SPECIFIC) {
        memcpy(kl_call_key(batch, call), experiment->key, target->key_bytes);
    }
    if (test == KL_TEST_KEY || (test == KL_TEST_DATA && is_chosen)) {
        memcpy(kl_call_input(batch, call), experiment->data, target->input_bytes);
    }
    if (test == KL_TEST_SPECIFIC && is_chosen) {
        make_specific(target, kl_call_key(batch, call), kl_call_input(batch, call));
    }
    kl_call_prepare(batch, call);
    kl_call_load(batch, call, &random);
}

kl_trace_layout kl_firmware_experiment_layout(const kl_firmware_experiment *experiment)
{
    kl_trace_layout layout = kl_firmware_layout(experiment->tracer);
    layout.field_sizes[KL_TRACE_GROUP] = 1;
    return layout;
}

static bool simulate(void *context, kl_call_share *share, kl_error *error)
{
    const campaign *run = context;
    for (size_t call = 0; call < share->count; call++) {
        kl_load_trace(run->experiment, &share->batch, call, share->first + call);
    }
    return kl_trace_calls(run->experiment->tracer, share, error);
}

static void note_latencies(const campaign *run, const kl_call_share *share, const uint8_t *groups)
{
    const kl_leak_settings *leak = &run->experiment->tracer->leak;
    double cycles[KL_CALL_BATCH_SIZE];
    for (size_t call = 0; call < share->count; call++) {
        const kl_mcu_result *result = &share->batch.calls[call].result;
        cycles[call] = (double)KL_MIN(result->cycles, INT32_MAX);
        run->intake->latencies->overruns += result->steps > leak->first_step + leak->step_count;
    }
    kl_latencies_add(run->intake->latencies, run->intake->latency_test, cycles, groups,
                     share->count);
}

static bool hand_on(void *context, kl_call_share *share, kl_error *error)
{
    const campaign *run = context;
    uint8_t groups[KL_CALL_BATCH_SIZE];
    for (size_t call = 0; call < share->count; call++) {
        groups[call] = kl_group_of_trace(share->first + call);
    }
    note_latencies(run, share, groups);
    kl_trace_chunk chunk = kl_firmware_chunk(run->experiment->tracer, share);
    chunk.layout = kl_firmware_experiment_layout(run->experiment);
    chunk.fields[KL_TRACE_GROUP] = groups;
    return run->intake->sink(run->intake->context, &chunk, error);
}

bool kl_simulate_firmware_traces(const kl_firmware_experiment *experiment,
                                 const kl_trace_intake *intake, kl_error *error)
{
    const kl_call_spread spread = {
        .target = experiment->tracer->target,
        .first_call = intake->traces.first,
        .call_count = intake->traces.end - intake->traces.first,
        .threads = experiment->threads,
        .room_bytes = kl_trace_room_bytes(experiment->tracer),
        .context = &(campaign){experiment, intake},
        .run = simulate,
        .collect = hand_on,
    };
    return kl_spread_calls(&spread, error);
}

bool kl_run_firmware_experiment(const kl_firmware_experiment *experiment, kl_trace_sink *sink,
                                void *context, kl_latencies *latencies, kl_error *error)
{
    kl_ttest *latency_test = kl_latencies_begin(latencies, experiment->trace_count);
    const kl_trace_intake all = {
        {0, experiment->trace_count}, sink, context, latencies, latency_test};
    const bool ok = kl_simulate_firmware_traces(experiment, &all, error) &&
                    kl_latencies_finish(latencies, latency_test, error);
    kl_ttest_free(latency_test);
    return ok;
}
