/* What the routines that come from the assembly generator share. */
#ifndef KL_ROUTINES_ASSEMBLY_H
#define KL_ROUTINES_ASSEMBLY_H

#include "codegen/code.h"
#include "routines/routine.h"

extern const char *const kl_zbb_choices[];
extern const kl_condition kl_with_zbb[];

#define KL_ZBB_OPTION                                                                              \
    {                                                                                              \
        "zbb", "which of Zbb's instructions the assembly uses", kl_zbb_choices, "all",             \
            .only_with = kl_with_zbb                                                               \
    }

/* What the processor and the option `zbb` allow. */
kl_isa kl_routine_isa(const kl_configuration *configuration, const kl_routine_product *product);

/* Adds src/NAME.S with its opening comment: the product's title, then the lines of `method`. Fill
 * it before adding another file. */
kl_text *kl_routine_start_assembly(kl_routine_product *product, kl_isa isa, const char *name,
                                   const char *method);

/* With rotations, table routines keep their state and inner round keys rotated left by `turn`. This
 * adds the constant that tells their key schedules so. */
void kl_routine_add_key_turn(kl_text *text, const char *name, uint32_t turn);

static inline uint32_t kl_word_turned(uint32_t word, uint32_t turn)
{
    return word << turn | word >> (32 - turn) % 32;
}

#endif
