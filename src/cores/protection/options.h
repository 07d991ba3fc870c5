/* The options that choose a core's countermeasures. */
#ifndef KL_CORES_PROTECTION_OPTIONS_H
#define KL_CORES_PROTECTION_OPTIONS_H

#include "cores/core.h"
#include "cores/countermeasures.h"

extern const char *const kl_protect_names[];
extern const char *const kl_mask_names[];
extern const char *const kl_order_names[];
extern const char *const kl_prng_names[];
extern const char *const kl_dup_names[];
extern const kl_condition kl_with_hpc[];
extern const kl_condition kl_with_randomness[];

/* What `protect` makes of the option, or NULL. */
const char *kl_protect_default(const kl_configuration *configuration, const kl_option *option);

/* The rows of a core's options. `conditions` say which of its architectures have them. */
/* clang-format off */
#define KL_PROTECTION_OPTIONS(conditions)                                                          \
    {"protect", "a published combination of the next five options", kl_protect_names, "off",       \
     .only_with = (conditions), .protects = true},                                                 \
    {"hide", "idle units work on random data", kl_switch_names, "off",                               \
     .only_with = (conditions), .default_for = kl_protect_default, .protects = true},              \
    {"mask", "Boolean masking: gate by gate, or robust against glitches", kl_mask_names, "off",    \
     .only_with = (conditions), .default_for = kl_protect_default, .protects = true},              \
    KL_ORDER_OPTION, KL_PRNG_OPTION(kl_with_randomness), KL_DUP_OPTION(conditions)

/* Some of them, for a core that does not have all. */
#define KL_ORDER_OPTION                                                                            \
    {"order", "how many probes the masking withstands", kl_order_names, "1",                       \
     .only_with = kl_with_hpc}
#define KL_PRNG_OPTION(conditions)                                                                 \
    {"prng", "where the random bits come from", kl_prng_names, "port",                             \
     .only_with = (conditions), .default_for = kl_protect_default}
#define KL_DUP_OPTION(conditions)                                                                  \
    {"dup", "fault detection by a twin, or by running twice", kl_dup_names, "off",                 \
     .only_with = (conditions), .default_for = kl_protect_default, .protects = true}
/* clang-format on */

/* An option that contradicts `protect` is bad input. */
bool kl_protection_check(const kl_configuration *configuration, kl_error *error);
kl_protection kl_protection_of(const kl_configuration *configuration);

#endif
