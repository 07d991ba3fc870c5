/* What a runner program supplies. serve.c holds its main(), and speaks mcu/remote/wire.h. */
#ifndef KL_RUNNERS_SERVE_H
#define KL_RUNNERS_SERVE_H

#include "mcu/remote/remote.h"

/* Writes the region's first contents. */
void kl_restore_region(const kl_section *region, uint8_t *memory);

typedef struct kl_emulator kl_emulator;

/* The arguments outlive it. */
kl_emulator *kl_emulator_new(const kl_mcu_layout *layout, const kl_section *regions,
                             kl_error *error);

/* Restores the memory, and starts the generator. */
void kl_emulator_reset(kl_emulator *emulator, uint64_t seed);

/* The byte at an address within a region. The rest of the region follows it. */
uint8_t *kl_emulator_memory(kl_emulator *emulator, uint32_t address);

typedef struct {
    uint32_t function;
    uint64_t instruction_limit;
    kl_mcu_fault fault;
    kl_step_log *log;            /* or NULL */
    bool follows_secrets;        /* from function 0 on; only simavr's runner is asked to */
    kl_dependences *dependences; /* what that finds in this function; or NULL */
} kl_function_order;

/* Runs one function. It need not judge the calling convention. */
kl_mcu_result kl_emulator_run(kl_emulator *emulator, const kl_function_order *order,
                              kl_ending *ending);

#endif
