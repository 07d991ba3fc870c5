/* A plan in terms of addresses and registers: all that an engine needs to run it. */
#ifndef KL_MCU_LAYOUT_H
#define KL_MCU_LAYOUT_H

#include "mcu/mcu.h"

/* As in AVR's ELF files. */
#define KL_AVR_RAM 0x800000U

enum {
    KL_START_REGISTERS = 64,
    KL_AVR_SP = 32, /* stands after AVR's registers */
};

/* The state in which a function is entered. */
typedef struct {
    uint32_t entry;
    uint32_t registers[KL_START_REGISTERS];
    uint8_t stack[64]; /* arguments, and AVR's return address */
    uint32_t stack_address;
    uint32_t stack_size;
    uint32_t final_sp; /* once it has returned */
} kl_start;

typedef struct {
    uint32_t address;
    uint32_t size;
    uint32_t offset; /* in a call's data */
    bool secret;
} kl_placed_buffer;

/* It has no pointers, so that it can go to a runner program as it is. */
typedef struct {
    kl_cpu_family family;
    uint32_t features;
    char device[16]; /* simavr's name for the AVR */
    uint32_t sp_register;
    uint32_t value_register;
    uint32_t return_address; /* where nothing is; reaching it ends a function */
    uint32_t generator_address;
    uint32_t generator_cycles;
    uint32_t generator_mask; /* of the bits that are random */
    uint64_t instruction_limit;
    uint32_t region_count;
    uint32_t stack_region;
    kl_placed_buffer buffers[KL_MCU_MAX_BUFFERS];
    uint32_t buffer_count;
    uint32_t data_size;
    kl_start starts[KL_MCU_MAX_FUNCTIONS];
    uint32_t function_count;
    uint32_t measured;
} kl_mcu_layout;

struct kl_mcu_program {
    const kl_image *image;
    kl_mcu_plan plan;
    kl_mcu_layout layout;
    kl_section *regions; /* the image's sections, the buffers and the stack: all that there is */
};

/* The numbered random streams of a call's seed. */
enum {
    KL_GENERATOR_STREAM,
    KL_SECRET_STREAM,
};

static inline bool kl_region_holds(const kl_section *region, uint32_t address, uint32_t size)
{
    return (uint64_t)(address - region->address) + size <= region->size;
}

/* The index of the region that holds all the bytes, or `count`. */
uint32_t kl_find_region(const kl_section *regions, uint32_t count, uint32_t address, uint32_t size);

uint64_t kl_instruction_limit(const kl_mcu_layout *layout, const kl_mcu_call *call,
                              uint32_t function);

/* Fills in the layout's start for the function, once the regions are placed. */
bool kl_prepare_start(kl_mcu_program *program, uint32_t function, kl_error *error);

/* Given the registers, `stride` apart, with which a function returned, sets the outcome. */
void kl_judge_return(const kl_mcu_layout *layout, uint32_t function, const uint32_t *registers,
                     size_t stride, kl_mcu_result *result);

/* Adds what one function did to the result of its call. */
void kl_merge_result(const kl_mcu_layout *layout, kl_mcu_result *whole, const kl_mcu_result *part);

/* A fault that only spoils a kept register still yields an output, so later functions run. */
static inline bool kl_can_go_on(const kl_mcu_call *call)
{
    const kl_mcu_outcome outcome = call->result.outcome;
    return outcome == KL_MCU_RETURNED ||
           (outcome == KL_MCU_BROKE_CONVENTION && call->fault.kind != KL_MCU_NO_FAULT);
}

#endif
