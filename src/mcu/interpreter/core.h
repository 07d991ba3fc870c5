/* The interpreter of RV32 and Thumb. A core runs one call, or KL_MANY_LANES calls in lockstep, one
 * in each lane of the host's vector registers. Lockstep gives up when the calls part ways. */
#ifndef KL_MCU_INTERPRETER_CORE_H
#define KL_MCU_INTERPRETER_CORE_H

#include "base/arena.h"
#include "base/random.h"
#include "mcu/layout.h"
#include "mcu/leakage.h"
#include "mcu/steps.h"

enum {
    KL_MANY_LANES = 32,
    KL_STAGED_STEPS = 128,
};

/* A region's memory. What a call can change has a row of lanes for each word. */
typedef struct {
    uint32_t address;
    uint32_t size;
    uint32_t origin; /* the address of the first word */
    bool writable;
    bool has_lanes;
    uint32_t *words;
    uint32_t dirty_start; /* the addresses that were written since the last reset */
    uint32_t dirty_end;
    kl_instruction **decoded; /* two for each halfword: outside and inside an IT block */
} kl_bank;

/* Where leakage goes. A staged word has a byte for each model. */
typedef struct {
    const kl_leak_settings *settings;
    int16_t *samples;
    uint64_t flushed_steps;
    uint32_t staged_steps;
    _Alignas(64) uint32_t staged[KL_STAGED_STEPS * KL_MANY_LANES];
    uint32_t ports[KL_PORTS * KL_MANY_LANES];
    uint32_t bus[KL_MANY_LANES];
} kl_meter;

typedef struct {
    _Alignas(64) uint32_t registers[KL_REGISTER_ROWS * KL_MANY_LANES]; /* a row of lanes each */
    kl_meter meter;
    kl_random generators[KL_MANY_LANES];
    const kl_mcu_program *program;
    uint32_t lanes;
    kl_bank *banks;
    kl_arena arena;
} kl_mcu_core;

/* What to observe of a call. Both may be NULL, and a log needs a core of one lane. */
typedef struct {
    const kl_leak_settings *leakage;
    int16_t *samples;
    kl_step_log *log;
} kl_observers;

/* `lanes` is 1 or KL_MANY_LANES. */
kl_mcu_core *kl_mcu_core_new(const kl_mcu_program *program, uint32_t lanes);
void kl_mcu_core_free(kl_mcu_core *core);

/* Runs a call in each lane. One lane always succeeds. Many, which take no faults, give false and
 * leave the calls' data alone unless all return by the same path. */
bool kl_mcu_core_run(kl_mcu_core *core, kl_mcu_call *calls, const kl_observers *observers);

/* The rest is for the interpreter's own files. */

typedef struct {
    uint32_t entry;
    uint64_t instruction_limit;
    kl_mcu_fault fault;
    bool metered;
    kl_step_log *log;
    uint32_t lowest_sp; /* within the stack */
    kl_mcu_result result;
} kl_execution;

/* Each runs one function, and gives false where the lanes part. */
bool kl_execute_one(kl_mcu_core *core, kl_execution *execution);
bool kl_execute_many(kl_mcu_core *core, kl_execution *execution);

kl_bank *kl_bank_at(const kl_mcu_core *core, uint32_t address, uint32_t size);
void kl_banks_open(kl_mcu_core *core);
void kl_banks_reset(kl_mcu_core *core);
void kl_bank_write(const kl_mcu_core *core, kl_bank *bank, uint32_t lane, uint32_t address,
                   const uint8_t *bytes, uint32_t size);
void kl_bank_read(const kl_mcu_core *core, const kl_bank *bank, uint32_t lane, uint32_t address,
                  uint8_t *bytes, uint32_t size);
/* Decodes the instruction, and keeps it in the bank. */
kl_instruction *kl_bank_decode(kl_mcu_core *core, kl_bank *bank, uint32_t address,
                               bool in_it_block);

void kl_meter_start(kl_meter *meter, const kl_observers *observers);
void kl_meter_flush(kl_meter *meter, uint32_t lanes);
/* Flushes, and zeroes the samples of steps that never came. */
void kl_meter_finish(kl_meter *meter, uint32_t lanes);

#endif
