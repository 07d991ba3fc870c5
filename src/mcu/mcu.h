/* Calls functions of an ELF file on a simulated processor. Every call starts from the same memory
 * and registers, so its result depends on its own data, seed and fault alone. */
#ifndef KL_MCU_MCU_H
#define KL_MCU_MCU_H

#include "mcu/image.h"

enum {
    KL_MCU_MAX_BUFFERS = 16,
    KL_MCU_MAX_ARGUMENTS = 12,
    KL_MCU_MAX_FUNCTIONS = 4,
};

/* Where an STM32F4 has the data register of its generator. */
#define KL_MCU_GENERATOR_ADDRESS 0x50060808U

typedef struct {
    const char *name;
    uint32_t size;
    bool writable;      /* a write to any other buffer is a stray access */
    bool secret;        /* see dependence.h */
    const char *symbol; /* the variable of the ELF file that holds it; NULL gives it new memory */
} kl_mcu_buffer;

typedef struct {
    bool is_buffer;
    uint32_t value; /* a number, or the index of the buffer whose address is passed */
    bool is_long;   /* on AVR, a number of 32 bits and not 16 */
} kl_mcu_argument;

typedef struct {
    const char *symbol;
    kl_mcu_argument arguments[KL_MCU_MAX_ARGUMENTS];
    uint32_t argument_count;
} kl_mcu_function;

/* One call runs all the functions in turn on the same memory: say a key schedule, the cipher, and
 * an unmasking. Figures, leakage, faults and dependence concern the measured one alone. */
typedef struct {
    kl_mcu_buffer buffers[KL_MCU_MAX_BUFFERS];
    uint32_t buffer_count;
    kl_mcu_function functions[KL_MCU_MAX_FUNCTIONS];
    uint32_t function_count;
    uint32_t measured;
    uint32_t generator_address; /* each load from it gives fresh random bits; 0 for none */
    uint32_t generator_cycles;  /* what such a load costs beyond an ordinary one */
    bool generator_gives_zeros; /* which turns masking off */
    uint64_t instruction_limit; /* a function that passes it is endless; 0 means 50 million */
} kl_mcu_plan;

/* A plan laid out in an image's memory. It never changes, so threads may share it. */
typedef struct kl_mcu_program kl_mcu_program;

/* The image and the plan's strings must outlive it. */
kl_mcu_program *kl_mcu_program_new(const kl_image *image, const kl_mcu_plan *plan, kl_error *error);
void kl_mcu_program_free(kl_mcu_program *program);
const kl_image *kl_mcu_program_image(const kl_mcu_program *program);
const kl_mcu_plan *kl_mcu_program_plan(const kl_mcu_program *program);

/* A call's data is all the buffers, one after another with no gaps. */
size_t kl_mcu_data_size(const kl_mcu_program *program);
size_t kl_mcu_buffer_offset(const kl_mcu_program *program, uint32_t buffer);

typedef enum {
    KL_MCU_NO_FAULT,
    KL_MCU_SKIP, /* the instruction does nothing */
    KL_MCU_FLIP, /* bits of a register flip just before the instruction */
} kl_mcu_fault_kind;

typedef struct {
    kl_mcu_fault_kind kind;
    uint64_t instruction; /* counted from 0 as they run */
    uint32_t register_number;
    uint32_t bits; /* a mask */
} kl_mcu_fault;

typedef enum {
    KL_MCU_RETURNED,
    KL_MCU_BROKE_CONVENTION, /* it returned, and left changed a register that it must keep */
    KL_MCU_STRAY_READ,
    KL_MCU_STRAY_WRITE,
    KL_MCU_STRAY_JUMP,
    KL_MCU_MISALIGNED,
    KL_MCU_BAD_INSTRUCTION, /* one that this processor lacks */
    KL_MCU_TRAPPED,         /* a breakpoint, a system call or a sleep */
    KL_MCU_ENDLESS,
} kl_mcu_outcome;

typedef struct {
    kl_mcu_outcome outcome;
    uint32_t function; /* the one that failed */
    uint32_t address;  /* of the instruction at which it did */
    uint32_t detail;   /* the stray address, the instruction's bits, or the changed register */

    uint64_t instructions; /* IT, and those whose condition fails, count too */
    uint64_t cycles;       /* the generator's included */
    uint64_t steps;        /* see leakage.h */
    uint32_t stack_bytes;
    uint32_t random_words;  /* loads from the generator */
    uint32_t returned;      /* the function's value: 32 bits, or 16 on AVR */
    uint32_t fault_address; /* of the instruction that the fault met */
} kl_mcu_result;

typedef struct {
    uint8_t *data; /* the buffers before the call, and then after it */
    uint64_t seed; /* of the generator: give each call its own */
    kl_mcu_fault fault;
    uint64_t instruction_limit; /* for the measured function; 0 means the plan's */
    kl_mcu_result result;
} kl_mcu_call;

/* One thread's processor. */
typedef struct kl_mcu kl_mcu;

/* Fails when the processor needs a runner program that is not installed. */
kl_mcu *kl_mcu_new(const kl_mcu_program *program, kl_error *error);
void kl_mcu_free(kl_mcu *mcu);

/* Fails with KL_CHECK_FAILED, and the address and function, when a call without a fault ends in
 * anything but KL_MCU_RETURNED. A call with a fault may end in any way. */
bool kl_mcu_run(kl_mcu *mcu, kl_mcu_call *calls, size_t count, kl_error *error);

/* The runner program that runs this processor (AVR) or confirms it, to free(); or NULL. */
char *kl_mcu_runner_path(const kl_cpu *cpu);

/* Whether Unicorn's runner is installed and knows this processor. */
bool kl_mcu_can_confirm(const kl_cpu *cpu);

/* As kl_mcu_run(), but Unicorn runs each call too, and must take the same path to the same
 * registers and memory. The calls have no faults. */
bool kl_mcu_run_confirmed(kl_mcu *mcu, kl_mcu_call *calls, size_t count, kl_error *error);

/* Adds a sentence on how the call ended, with the address and function. */
void kl_mcu_add_outcome(kl_text *text, const kl_mcu_program *program, const kl_mcu_result *result);

#endif
