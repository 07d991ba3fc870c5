/* Expands a key into registers that hold the even round keys, with the steps of arch=compact. The
 * caller owns the `work` register, the round function and the adder, so that it may share them. */
#ifndef KL_CORES_KALYNA_KEY_STORE_H
#define KL_CORES_KALYNA_KEY_STORE_H

#include "cores/kalyna/spec.h"

typedef struct {
    uint32_t beats; /* the cycles that the datapath needs for a step; the operands stay that long */
    kl_sig loading; /* from the pulse of key_load until the keys are stored */
    kl_sig even_keys[KALYNA_MAX_EVEN_KEYS];
    /* The adder's operands, which are zero outside an expansion. The left one also takes the round
     * function of `work` while `left_forward` is high. */
    kl_sig left;
    kl_sig left_forward;
    kl_sig right;
    kl_sig xor_only;
    kl_sig write_work;
    kl_sig write_keys; /* a bit for each register */
} kalyna_key_store;

/* Makes the registers, which is enough to build the logic that reads the keys. */
kalyna_key_store kalyna_key_store_new(const kalyna_spec *spec, kl_module *module, uint32_t beats);
/* Adds the control and the operands. `load` is high for one cycle, and the expansion then waits
 * until `in_flight` is low. */
void kalyna_key_store_control(const kalyna_spec *spec, kalyna_key_store *store, kl_sig key,
                              kl_sig load, kl_sig in_flight);
/* Connects the adder's output. */
void kalyna_key_store_finish(const kalyna_spec *spec, const kalyna_key_store *store, kl_sig sum);

/* From the edge that takes key_load to the one after which the core is ready. */
uint32_t kalyna_key_load_cycles(const kalyna_spec *spec, const kalyna_key_store *store);

#endif
