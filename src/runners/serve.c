#include "runners/serve.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "mcu/remote/wire.h"

enum {
    SEND_THRESHOLD = 1 << 16
};

typedef struct {
    kl_mcu_layout layout;
    kl_section *regions;
    kl_emulator *emulator;
    kl_batch_request batch;
    kl_step_log log;
    kl_text outgoing;
} server;

static _Noreturn void give_up(const char *cause)
{
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, cause);
    _exit(KL_SYSTEM_FAILED);
}

/* The input ends when keylathe has no more work. */
static void receive(void *bytes, size_t size)
{
    if (fread(bytes, 1, size, stdin) != size) {
        _exit(KL_OK);
    }
}

static void send_outgoing(server *state)
{
    if (!kl_write_fully(STDIN_FILENO, state->outgoing.bytes, state->outgoing.length)) {
        _exit(KL_SYSTEM_FAILED);
    }
    state->outgoing.length = 0;
}

static void receive_program(server *state)
{
    const kl_greeting ours = kl_our_greeting();
    kl_greeting theirs;
    receive(&theirs, sizeof theirs);
    if (memcmp(&ours, &theirs, sizeof ours) != 0) {
        give_up("it belongs to another version of keylathe; build the two together");
    }
    receive(&state->layout, sizeof state->layout);
    state->regions = kl_alloc(state->layout.region_count, sizeof *state->regions);
    for (uint32_t i = 0; i < state->layout.region_count; i++) {
        kl_section *region = &state->regions[i];
        receive(region, sizeof *region);
        region->name = "";
        if (region->bytes) {
            uint8_t *bytes = kl_alloc(region->size, 1);
            receive(bytes, region->size);
            region->bytes = bytes;
        }
    }
    kl_error error;
    state->emulator = kl_emulator_new(&state->layout, state->regions, &error);
    if (!state->emulator) {
        give_up(error.message);
    }
    kl_text_append(&state->outgoing, &ours, sizeof ours);
}

static void move_buffers(const server *state, uint8_t *data, bool inwards)
{
    for (uint32_t i = 0; i < state->layout.buffer_count; i++) {
        const kl_placed_buffer *buffer = &state->layout.buffers[i];
        if (buffer->size > 0) {
            uint8_t *inside = kl_emulator_memory(state->emulator, buffer->address);
            uint8_t *outside = data + buffer->offset;
            memcpy(inwards ? inside : outside, inwards ? outside : inside, buffer->size);
        }
    }
}

static void run_function(server *state, kl_mcu_call *call, uint32_t function, kl_answer *answer)
{
    kl_ending *ending = &answer->ending;
    const kl_mcu_layout *layout = &state->layout;
    const kl_start *start = &layout->starts[function];
    const bool measured = function == layout->measured;
    const kl_function_order order = {
        .function = function,
        .instruction_limit = kl_instruction_limit(layout, call, function),
        .fault = measured ? call->fault : (kl_mcu_fault){0},
        .log = measured && state->batch.wants_steps ? &state->log : NULL,
        .follows_secrets = state->batch.follows_secrets,
        .dependences = measured ? &answer->dependences : NULL,
    };
    if (start->stack_size > 0) {
        memcpy(kl_emulator_memory(state->emulator, start->stack_address), start->stack,
               start->stack_size);
    }
    const uint64_t earlier_path = ending->path;
    kl_mcu_result result = kl_emulator_run(state->emulator, &order, ending);
    ending->path = measured ? ending->path : earlier_path;
    result.function = function;
    if (result.outcome == KL_MCU_RETURNED) {
        kl_judge_return(layout, function, ending->registers, 1, &result);
    }
    kl_merge_result(layout, &call->result, &result);
}

static void run_call(server *state, kl_mcu_call *call, kl_answer *answer)
{
    kl_emulator_reset(state->emulator, call->seed);
    move_buffers(state, call->data, true);
    for (uint32_t i = 0; i < state->layout.function_count && kl_can_go_on(call); i++) {
        run_function(state, call, i, answer);
    }
    move_buffers(state, call->data, false);
}

static void send_answer(server *state, const kl_answer *answer, const uint8_t *data)
{
    kl_text_append(&state->outgoing, answer, sizeof *answer);
    kl_text_append(&state->outgoing, data, state->layout.data_size);
    if (answer->step_count > 0) {
        kl_text_append(&state->outgoing, state->log.steps.items,
                       answer->step_count * sizeof(kl_step));
    }
    if (state->outgoing.length >= SEND_THRESHOLD) {
        send_outgoing(state);
    }
}

/* It reads the whole batch first, since keylathe does not listen while it sends. */
static void serve_batch(server *state)
{
    receive(&state->batch, sizeof state->batch);
    const kl_batch_request batch = state->batch;
    const size_t data_size = state->layout.data_size;
    kl_mcu_call *calls = kl_alloc(batch.count + 1, sizeof *calls);
    uint8_t *data = kl_alloc(batch.count + 1, data_size + 1);
    for (size_t i = 0; i < batch.count; i++) {
        receive(&calls[i], sizeof calls[i]);
        calls[i].data = data + i * data_size;
        calls[i].result = (kl_mcu_result){0};
        receive(calls[i].data, data_size);
    }
    bool failed = false;
    state->log.limit = batch.step_limit;
    for (kl_mcu_call *call = calls; call < calls + batch.count; call++) {
        kl_answer answer = {0};
        state->log.steps.count = 0;
        if (!failed) {
            run_call(state, call, &answer);
            failed = call->fault.kind == KL_MCU_NO_FAULT && !kl_can_go_on(call);
        }
        answer.result = call->result;
        answer.step_count = state->log.steps.count;
        send_answer(state, &answer, call->data);
    }
    free(data);
    free(calls);
}

int main(int argument_count, char **arguments)
{
    if (argument_count > 1 || isatty(STDIN_FILENO)) {
        printf("%s %s runs firmware for keylathe, which starts it.\n", arguments[0], KL_VERSION);
        return KL_OK;
    }
    server state = {0};
    receive_program(&state);
    for (;;) {
        send_outgoing(&state);
        serve_batch(&state);
    }
}
