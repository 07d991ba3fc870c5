/* Hands calls to the engine that suits them. */
#include <stdlib.h>

#include "mcu/engines.h"
#include "mcu/replay.h"

/* After lockstep fails, so many groups at most go without trying it. */
enum {
    LONGEST_PAUSE = 64
};

static bool is_avr(const kl_mcu *mcu)
{
    return mcu->program->layout.family == KL_CPU_AVR;
}

kl_mcu *kl_mcu_new(const kl_mcu_program *program, kl_error *error)
{
    kl_mcu *mcu = kl_alloc(1, sizeof *mcu);
    mcu->program = program;
    if (!is_avr(mcu)) {
        mcu->one = kl_mcu_core_new(program, 1);
        return mcu;
    }
    mcu->remote = kl_remote_start(program, error);
    if (!mcu->remote) {
        free(mcu);
        return NULL;
    }
    return mcu;
}

void kl_mcu_free(kl_mcu *mcu)
{
    if (mcu) {
        kl_mcu_core_free(mcu->one);
        kl_mcu_core_free(mcu->many);
        kl_remote_stop(mcu->remote);
        free(mcu->scratch_log.steps.items);
        free(mcu);
    }
}

const kl_mcu_program *kl_mcu_program_of(const kl_mcu *mcu)
{
    return mcu->program;
}

static bool check_fault(const kl_cpu *cpu, const kl_mcu_fault *fault, kl_error *error)
{
    const uint32_t lowest = cpu->family == KL_CPU_RV32 ? 1 : 0;
    if (fault->kind == KL_MCU_FLIP &&
        (fault->register_number < lowest || fault->register_number >= cpu->register_count ||
         (uint64_t)fault->bits >> cpu->register_bits != 0)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "on %s a fault flips bits 0 to %u of registers %u to %u", cpu->name,
                       cpu->register_bits - 1, lowest, cpu->register_count - 1);
    }
    return true;
}

static bool check_faults(const kl_mcu_program *program, const kl_mcu_call *calls, size_t count,
                         kl_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = check_fault(kl_image_cpu(program->image), &calls[i].fault, error);
    }
    return ok;
}

static bool check_outcomes(const kl_mcu_program *program, const kl_mcu_call *calls, size_t count,
                           kl_error *error)
{
    for (const kl_mcu_call *call = calls; call < calls + count; call++) {
        if (call->fault.kind == KL_MCU_NO_FAULT && call->result.outcome != KL_MCU_RETURNED) {
            kl_text text = {0};
            kl_mcu_add_outcome(&text, program, &call->result);
            kl_error_set(error, KL_CHECK_FAILED, "%s", kl_text_string(&text));
            kl_text_free(&text);
            return false;
        }
    }
    return true;
}

static bool try_lockstep(kl_mcu *mcu, kl_mcu_call *calls, const kl_observers *observers)
{
    for (uint32_t lane = 0; lane < KL_MANY_LANES; lane++) {
        if (calls[lane].fault.kind != KL_MCU_NO_FAULT ||
            calls[lane].instruction_limit != calls[0].instruction_limit) {
            return false;
        }
    }
    if (mcu->groups_to_wait > 0) {
        mcu->groups_to_wait--;
        return false;
    }
    if (!mcu->many) {
        mcu->many = kl_mcu_core_new(mcu->program, KL_MANY_LANES);
    }
    const bool together = kl_mcu_core_run(mcu->many, calls, observers);
    mcu->groups_to_wait = together ? 0 : mcu->pause;
    mcu->pause = together ? 0 : KL_MIN(2 * mcu->pause + 1, LONGEST_PAUSE);
    return together;
}

/* Stops at the first call that fails, since the others may each take as long to. */
static bool interpret(kl_mcu *mcu, kl_mcu_call *calls, size_t count, kl_observers observers,
                      kl_error *error)
{
    const size_t row_size = observers.leakage ? kl_leak_sample_count(observers.leakage) : 0;
    for (size_t done = 0; done < count;) {
        const bool starts_group = done % KL_MANY_LANES == 0 && count - done >= KL_MANY_LANES;
        size_t ran = KL_MANY_LANES;
        if (!starts_group || !try_lockstep(mcu, calls + done, &observers)) {
            ran = 1;
            kl_mcu_core_run(mcu->one, calls + done, &observers);
            if (!check_outcomes(mcu->program, calls + done, 1, error)) {
                return false;
            }
        }
        done += ran;
        if (observers.leakage) {
            observers.samples += ran * row_size;
        }
    }
    return true;
}

bool kl_mcu_run(kl_mcu *mcu, kl_mcu_call *calls, size_t count, kl_error *error)
{
    if (!check_faults(mcu->program, calls, count, error)) {
        return false;
    }
    if (is_avr(mcu)) {
        return kl_remote_run(mcu->remote, calls, count, NULL, error) &&
               check_outcomes(mcu->program, calls, count, error);
    }
    return interpret(mcu, calls, count, (kl_observers){0}, error);
}

bool kl_mcu_record(kl_mcu *mcu, kl_mcu_call *call, kl_step_log *log, kl_error *error)
{
    log->steps.count = 0;
    if (!check_faults(mcu->program, call, 1, error)) {
        return false;
    }
    if (is_avr(mcu)) {
        return kl_remote_record(mcu->remote, call, log, error) &&
               check_outcomes(mcu->program, call, 1, error);
    }
    return interpret(mcu, call, 1, (kl_observers){.log = log}, error);
}

bool kl_mcu_trace(kl_mcu *mcu, const kl_leak_settings *settings, kl_mcu_call *calls, size_t count,
                  int16_t *samples, kl_error *error)
{
    if (!is_avr(mcu)) {
        const kl_observers observers = {.leakage = settings, .samples = samples};
        return check_faults(mcu->program, calls, count, error) &&
               interpret(mcu, calls, count, observers, error);
    }
    kl_step_log *log = &mcu->scratch_log;
    log->limit = settings->first_step + settings->step_count + 1;
    for (size_t i = 0; i < count; i++) {
        if (!kl_mcu_record(mcu, &calls[i], log, error)) {
            return false;
        }
        kl_replay_samples(log, settings, samples + i * kl_leak_sample_count(settings));
    }
    return true;
}
