/* IDEA's multiplier and key schedule. */
#ifndef KL_CORES_IDEA_UNITS_H
#define KL_CORES_IDEA_UNITS_H

#include "cores/keyed/keyed.h"
#include "logic/arithmetic/words.h"

enum {
    IDEA_WORD_BITS = 16,
    IDEA_ROUND_SUBKEYS = 6
};

/* Inputs: a and b. Modulo 65537, where the word 0 stands for 65536. */
kl_module *idea_multiplier(kl_rtl *rtl, kl_multiplier_kind kind);

/* `context` is the kl_keyed_cipher, whose multiplier finds the inverses. */
kl_stored_schedule idea_schedule(const void *context, const kl_schedule_request *request);

#endif
