/* Holds a run to its handshake and its model. Declared in run.h and run_parts.h. */
#include <stdlib.h>

#include "drive/planes.h"
#include "drive/run_parts.h"

/* To free(). */
static uint8_t *bytes_of(const kl_run *run, const kl_lanes *planes, uint32_t bits)
{
    uint8_t *bytes = kl_alloc(KL_LANE_COUNT, kl_value_bytes(bits));
    kl_planes_to_bytes(run->pins.design, planes, bits, bytes);
    return bytes;
}

kl_lane_values kl_run_lane_values(const kl_run *run)
{
    const kl_run_shape *shape = &run->runner->shape;
    return (kl_lane_values){
        .run = run,
        .keys = bytes_of(run, run->state.key, shape->key_bits),
        .inputs = bytes_of(run, run->state.data, shape->data_bits),
        .outputs = bytes_of(run, run->state.output, shape->output_bits),
    };
}

kl_finished_block kl_lane_block(const kl_lane_values *values, uint32_t lane)
{
    const kl_model *model = values->run->pins.design->model;
    return (kl_finished_block){
        .decrypt = kl_lane_get(&values->run->decrypt, lane),
        .key = values->keys + (size_t)lane * model->key_bytes,
        .input = values->inputs + (size_t)lane * model->block_bytes,
        .output = values->outputs + (size_t)lane * kl_model_output_bytes(model),
        .input_bytes = model->block_bytes,
        .output_bytes = kl_model_output_bytes(model),
    };
}

void kl_lane_values_free(kl_lane_values *values)
{
    free(values->keys);
    free(values->inputs);
    free(values->outputs);
}

static bool check_block(const kl_model *model, const kl_finished_block *block, kl_error *error)
{
    kl_mismatch mismatch;
    if (kl_agrees_with_model(model, block, &mismatch)) {
        return true;
    }
    kl_text values = {0};
    kl_describe_mismatch(model, &mismatch, &values);
    kl_error_set(error, KL_CHECK_FAILED,
                 "the netlist does not compute %s, so it gets no verdict:%s", model->name,
                 kl_text_string(&values));
    kl_text_free(&values);
    return false;
}

static bool check_outputs(const kl_run *run, kl_error *error)
{
    kl_lane_values values = kl_run_lane_values(run);
    bool ok = true;
    for (uint32_t lane = 0; ok && lane < KL_LANE_COUNT; lane++) {
        const kl_finished_block block = kl_lane_block(&values, lane);
        ok = check_block(run->pins.design->model, &block, error);
    }
    kl_lane_values_free(&values);
    return ok;
}

static bool check_signals(const kl_run *run, kl_error *error)
{
    const kl_run_state *state = &run->state;
    if (kl_pins_step_failure(&run->pins)) {
        return KL_FAIL(error, KL_CHECK_FAILED, "%s", kl_pins_step_failure(&run->pins));
    }
    if (kl_lanes_any(&state->alarmed)) {
        return KL_FAIL(error, KL_CHECK_FAILED, "the alarm went high although there was no fault");
    }
    return !kl_lanes_any(&state->stray_done) ||
           KL_FAIL(error, KL_CHECK_FAILED,
                   "done was high without a block to finish; it must be high for exactly one "
                   "cycle a block");
}

bool kl_run_keep_handshake(kl_run *run, kl_error *error)
{
    /* Pauses may stretch a run without bound, and its steps have time-outs of their own. */
    const int32_t patience = run->has_traffic ? INT32_MAX - 1 : run->runner->patience;
    bool ok = check_signals(run, error);
    while (ok && !kl_run_finished(run)) {
        kl_run_step(run);
        ok = check_signals(run, error) &&
             (run->state.cycle <= patience ||
              KL_FAIL(error, KL_CHECK_FAILED,
                      "a block did not finish in %d cycles; if it takes longer, say so with "
                      "\"cycles\" in design.json",
                      patience));
    }
    return ok;
}

bool kl_run_complete_handshake(kl_run *run, kl_error *error)
{
    const bool ok = kl_run_keep_handshake(run, error);
    if (!ok) {
        kl_error_prefix(error, "the netlist breaks its handshake");
    }
    return ok;
}

bool kl_run_complete(kl_run *run, kl_error *error)
{
    return kl_run_complete_handshake(run, error) &&
           (!run->pins.design->model || check_outputs(run, error));
}
