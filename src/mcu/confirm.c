/* Runs calls in both the interpreter and Unicorn, and compares them. */
#include <stdlib.h>
#include <string.h>

#include "mcu/engines.h"

enum {
    BATCH = 64
};

typedef struct {
    kl_mcu_call calls[BATCH];
    kl_ending ours[BATCH];
    kl_ending theirs[BATCH];
    uint8_t *data;
} batch;

static bool unicorn_knows(const kl_cpu *cpu)
{
    return cpu->family != KL_CPU_AVR && !(cpu->features & (KL_CPU_ZBB | KL_CPU_SNEIK));
}

char *kl_mcu_runner_path(const kl_cpu *cpu)
{
    return cpu->family == KL_CPU_AVR || unicorn_knows(cpu) ? kl_find_runner(cpu->family) : NULL;
}

bool kl_mcu_can_confirm(const kl_cpu *cpu)
{
    char *path = unicorn_knows(cpu) ? kl_find_runner(cpu->family) : NULL;
    const bool found = path != NULL;
    free(path);
    return found;
}

static bool run_ours(kl_mcu *mcu, kl_mcu_call *call, kl_ending *ending, kl_error *error)
{
    const kl_step_log *log = &mcu->scratch_log;
    mcu->scratch_log.limit = 0;
    if (!kl_mcu_record(mcu, call, &mcu->scratch_log, error)) {
        return false;
    }
    ending->path = 0;
    for (const kl_step *step = log->steps.items; step < log->steps.items + log->steps.count;
         step++) {
        /* Unicorn does not report an instruction whose condition fails. */
        if ((step->traits & (KL_STEP_BEGINS | KL_STEP_IDLE)) == KL_STEP_BEGINS) {
            ending->path = kl_extend_path(ending->path, step->address);
        }
    }
    memcpy(ending->registers, mcu->one->registers, sizeof ending->registers);
    return true;
}

static bool describe_difference(kl_text *text, const kl_mcu_program *program,
                                const kl_mcu_call *call, const batch *work, size_t index)
{
    const kl_mcu_call *twin = &work->calls[index];
    if (twin->result.outcome != KL_MCU_RETURNED) {
        kl_text_add(text, "it stopped at ");
        kl_image_add_place(text, program->image, twin->result.address);
        return true;
    }
    if (work->ours[index].path != work->theirs[index].path) {
        kl_text_add(text, "it took another path");
        return true;
    }
    for (uint32_t i = 0; i < KL_START_REGISTERS; i++) {
        const uint32_t ours = work->ours[index].registers[i];
        const uint32_t theirs = work->theirs[index].registers[i];
        if (ours != theirs) {
            kl_text_printf(text, "%s ended as 0x%x, not 0x%x",
                           kl_cpu_register_name(kl_image_cpu(program->image), i).text, theirs,
                           ours);
            return true;
        }
    }
    for (uint32_t i = 0; i < program->layout.buffer_count; i++) {
        const kl_placed_buffer *buffer = &program->layout.buffers[i];
        if (memcmp(call->data + buffer->offset, twin->data + buffer->offset, buffer->size) != 0) {
            kl_text_printf(text, "it left other bytes in %s", program->plan.buffers[i].name);
            return true;
        }
    }
    return false;
}

static bool confirm_batch(kl_mcu *mcu, kl_mcu_call *calls, size_t count, batch *work,
                          kl_error *error)
{
    const kl_mcu_program *program = mcu->program;
    const size_t data_size = program->layout.data_size;
    for (size_t i = 0; i < count; i++) {
        work->calls[i] = calls[i];
        work->calls[i].data = memcpy(work->data + i * data_size, calls[i].data, data_size);
        if (!run_ours(mcu, &calls[i], &work->ours[i], error)) {
            return false;
        }
    }
    bool ok = kl_remote_run(mcu->remote, work->calls, count, work->theirs, error);
    kl_text difference = {0};
    for (size_t i = 0; ok && i < count; i++) {
        if (describe_difference(&difference, program, &calls[i], work, i)) {
            ok = KL_FAIL(error, KL_CHECK_FAILED,
                         "Unicorn disagrees with our interpreter about %s: %s. Either the code "
                         "changes itself or is unpredictable, or this is a bug to report",
                         program->plan.functions[program->plan.measured].symbol,
                         kl_text_string(&difference));
        }
    }
    kl_text_free(&difference);
    return ok;
}

bool kl_mcu_run_confirmed(kl_mcu *mcu, kl_mcu_call *calls, size_t count, kl_error *error)
{
    const kl_cpu *cpu = kl_image_cpu(mcu->program->image);
    if (!unicorn_knows(cpu)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "Unicorn cannot run %s; it knows rv32i, rv32im, cortex-m3 and cortex-m4",
                       cpu->name);
    }
    mcu->remote = mcu->remote ? mcu->remote : kl_remote_start(mcu->program, error);
    if (!mcu->remote) {
        return false;
    }
    batch *work = kl_alloc(1, sizeof *work);
    work->data = kl_alloc(BATCH, mcu->program->layout.data_size + 1);
    bool ok = true;
    for (size_t done = 0; ok && done < count; done += BATCH) {
        ok = confirm_batch(mcu, calls + done, KL_MIN(count - done, BATCH), work, error);
    }
    free(work->data);
    free(work);
    return ok;
}
