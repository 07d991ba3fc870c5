/* The parts of the Thumb decoder (ARMv7-M). Those that return a bool give false for an encoding
 * that is undefined or unpredictable. Wide instructions have their first half in the top 16 bits.
 */
#ifndef KL_MCU_DECODE_THUMB_H
#define KL_MCU_DECODE_THUMB_H

#include "mcu/decode/emit.h"

typedef struct {
    kl_instruction *instruction;
    uint32_t bits;
    uint32_t pc; /* as the instruction reads it: its address plus 4 */
    bool has_dsp;
    bool in_it_block;
} kl_thumb;

enum {
    KL_LSL,
    KL_LSR,
    KL_ASR,
    KL_ROR,
};

/* Sets the shifter from an encoded type and 5-bit distance. */
void kl_thumb_shift(kl_op *op, uint32_t type, uint32_t distance);
/* Sets the shifter to extract a field. */
void kl_thumb_extract(kl_op *op, uint32_t low, uint32_t width, bool is_signed);
/* Makes the operation set the flags as its kind does. Call it after the shifter is set. */
void kl_thumb_set_flags(kl_op *op);
/* To a + constant. `exchanges` demands the Thumb bit. */
kl_op *kl_thumb_jump(const kl_thumb *thumb, uint32_t link, uint32_t a, uint32_t constant,
                     bool exchanges);
void kl_thumb_branch(const kl_thumb *thumb, uint32_t condition, uint32_t offset);

typedef enum {
    KL_KEEP_BASE,
    KL_UPDATE_BEFORE,
    KL_UPDATE_AFTER,
} kl_base_update;

typedef struct {
    bool loads;
    uint32_t base;
    uint32_t offset;
    kl_base_update update;
} kl_addressing;

/* One load or store. The caller may give a register as the index of what it returns. */
kl_op *kl_thumb_transfer(const kl_thumb *thumb, kl_addressing addressing, uint32_t data,
                         uint32_t bytes);
void kl_thumb_index(const kl_thumb *thumb, kl_op *transfer, uint32_t index, uint32_t distance);
/* LDM, STM, PUSH and POP. */
bool kl_thumb_transfer_list(const kl_thumb *thumb, bool loads, uint32_t base, uint32_t list,
                            bool downwards, bool updates);

bool kl_thumb_narrow(const kl_thumb *thumb);

bool kl_thumb_multiple(const kl_thumb *thumb);
bool kl_thumb_dual(const kl_thumb *thumb);
bool kl_thumb_single(const kl_thumb *thumb);
bool kl_thumb_floating(const kl_thumb *thumb);

bool kl_thumb_shifted_register(const kl_thumb *thumb);
bool kl_thumb_modified_immediate(const kl_thumb *thumb);
bool kl_thumb_plain_immediate(const kl_thumb *thumb);
bool kl_thumb_register(const kl_thumb *thumb);
bool kl_thumb_multiply(const kl_thumb *thumb);
bool kl_thumb_long_multiply(const kl_thumb *thumb);

#endif
