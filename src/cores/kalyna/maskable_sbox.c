#include "cores/kalyna/maskable_sbox.h"

#include "cores/stored_circuits.h"
#include "logic/sbox/ands.h"

enum {
    BOXES = 4
};

/* As in "s02" and "s0123_inverse". */
static const char *stem_of(kl_rtl *rtl, uint32_t boxes)
{
    const char *stem = "s";
    for (uint32_t box = 0; box < 2 * BOXES; box++) {
        stem = boxes >> box & 1 ? kl_rtl_format(rtl, "%s%u", stem, box % BOXES) : stem;
    }
    return boxes & KALYNA_INVERSE_BOXES ? kl_rtl_format(rtl, "%s_inverse", stem) : stem;
}

/* The stored circuit if it computes these boxes, which it does not when they are the user's. */
static kl_sbox_ands best_circuit(const char *stem, const kl_sbox_set *set)
{
    kl_error mismatch;
    kl_sbox_ands circuit;
    if (kl_sbox_ands_parse(kl_stored_text("kalyna", stem, "ands"), stem, &circuit, &mismatch)) {
        if (kl_sbox_ands_check(&circuit, set, &mismatch)) {
            return circuit;
        }
        kl_sbox_ands_free(&circuit);
    }
    return kl_sbox_ands_quick(set);
}

kl_module *kalyna_maskable_sbox(const kalyna_spec *spec, uint32_t boxes, bool rests)
{
    const char *stem = stem_of(spec->rtl, boxes);
    const char *name = kl_rtl_format(spec->rtl, "kalyna_%s_ands", stem);
    kl_module *module = kl_module_find(spec->rtl, name);
    if (module) {
        return module;
    }
    kl_sbox_set set = {0};
    for (uint32_t box = 0; box < 2 * BOXES; box++) {
        if (boxes >> box & 1) {
            kl_sbox_set_add(&set, box < BOXES ? spec->sboxes.forward[box]
                                              : spec->sboxes.inverse[box - BOXES]);
        }
    }
    kl_sbox_ands circuit = best_circuit(stem, &set);
    module = kl_sbox_ands_module(spec->rtl, name, &circuit, rests);
    kl_sbox_ands_free(&circuit);
    return module;
}
