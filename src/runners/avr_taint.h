/* Follows secret data through AVR instructions as they run, by bytes and single flags. */
#ifndef KL_RUNNERS_AVR_TAINT_H
#define KL_RUNNERS_AVR_TAINT_H

#include "mcu/layout.h"
#include "runners/avr_effects.h"

typedef struct {
    bool bytes[KL_AVR_DATA_SIZE]; /* the registers come first, as in AVR's own data space */
    uint8_t flags;                /* as in SREG */
} kl_avr_taint;

/* Before a call, when only its secret buffers are secret. */
void kl_avr_taint_reset(kl_avr_taint *taint, const kl_mcu_layout *layout);
/* Before each function, which gets fresh registers. */
void kl_avr_taint_enter(kl_avr_taint *taint);

typedef struct {
    bool path;
    bool address;
} kl_avr_exposure;

/* `accessed` is the instruction's memory address, as in the ELF file. `return_size` is the number
 * of bytes that a call pushes. */
kl_avr_exposure kl_avr_follow(kl_avr_taint *taint, const kl_avr_effects *effects, uint32_t accessed,
                              uint32_t return_size);

#endif
