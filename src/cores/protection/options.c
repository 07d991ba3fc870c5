#include "cores/protection/options.h"

#include <string.h>

const char *const kl_protect_names[] = {"off", "hid", "fomhid", "fomhidsdup", "fomhidtdup", NULL};
const char *const kl_mask_names[] = {"off", "gate", "hpc", NULL};
const char *const kl_order_names[] = {"1", "2", NULL};
const char *const kl_prng_names[] = {"port", "xorshift", "trivium", NULL};
const char *const kl_dup_names[] = {"off", "spatial", "temporal", NULL};

const kl_condition kl_with_hpc[] = {{"mask", "hpc"}, {0}};
const kl_condition kl_with_randomness[] = {{"hide", "on"}, {"mask", "gate"}, {"mask", "hpc"}, {0}};

/* The options that a combination fixes, and their values in the order of kl_protect_names. */
static const struct {
    const char *name;
    const char *values[5];
} combinations[] = {
    {"hide", {NULL, "on", "on", "on", "on"}},
    {"mask", {NULL, "off", "gate", "gate", "gate"}},
    {"dup", {NULL, "off", "off", "spatial", "temporal"}},
};

const char *kl_protect_default(const kl_configuration *configuration, const kl_option *option)
{
    const uint32_t choice = kl_configuration_choice(configuration, "protect");
    for (size_t i = 0; i < KL_COUNT(combinations); i++) {
        if (strcmp(combinations[i].name, option->name) == 0) {
            return combinations[i].values[choice];
        }
    }
    /* The published combinations draw on xorshift, but any source will do. */
    return choice > 0 ? kl_prng_names[KL_PRNG_XORSHIFT] : NULL;
}

bool kl_protection_check(const kl_configuration *configuration, kl_error *error)
{
    const uint32_t choice = kl_configuration_choice(configuration, "protect");
    for (size_t i = 0; choice > 0 && i < KL_COUNT(combinations); i++) {
        const char *name = combinations[i].name;
        const char *value = kl_configuration_value(configuration, name);
        if (strcmp(value, combinations[i].values[choice]) != 0) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "protect=%s means %s=%s, not %s=%s; leave protect out, and choose hide, "
                           "mask and dup one by one",
                           kl_protect_names[choice], name, combinations[i].values[choice], name,
                           value);
        }
    }
    return true;
}

kl_protection kl_protection_of(const kl_configuration *configuration)
{
    kl_protection protection = {
        .hides = kl_configuration_choice(configuration, "hide") > 0,
        .mask = kl_configuration_is(configuration, "mask", "hpc")    ? KL_MASK_HPC
                : kl_configuration_is(configuration, "mask", "gate") ? KL_MASK_GATE
                                                                     : KL_MASK_OFF,
        .prng = (kl_prng_style)kl_configuration_choice(configuration, "prng"),
        .dup = (kl_dup_style)kl_configuration_choice(configuration, "dup"),
    };
    protection.shares =
        protection.mask == KL_MASK_OFF ? 1 : 2 + kl_configuration_choice(configuration, "order");
    return protection;
}
