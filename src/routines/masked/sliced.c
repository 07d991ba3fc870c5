/* The two schemes on bit slices. Both use the key schedule with ISW gates. */
#include <assert.h>

#include "routines/assembly.h"
#include "routines/masked/calls.h"
#include "routines/masked/masked.h"
#include "routines/masked/shares.h"
#include "routines/masked/two_bits.h"

enum {
    DECLARED_ANDS = 33 /* in aes_shares.h */
};

#define LAYOUT                                                                                     \
    "Slice b holds bit b of every byte of two blocks, at position 8 * row + 2 * column +\n"        \
    "block. aes_shares.h declares the functions."

#define GUARDS                                                                                     \
    "\nThe instructions that read lr, a public value, compute nothing: they clear a register,\n"   \
    "the operand ports or the bus between shares. Do not remove or move any instruction."

/* Returns the text, for more functions. */
static kl_text *add_shared_steps(kl_routine_product *product, kl_isa isa,
                                 const kl_aes_gates *circuit)
{
    assert(circuit->and_count == DECLARED_ANDS);
    kl_text *text =
        kl_routine_start_assembly(product, isa, "aes_shares", isa.guarded ? LAYOUT GUARDS : LAYOUT);
    kl_shares_add_substitute(text, isa, circuit);
    kl_shares_add_linear_steps(text, isa);
    return text;
}

static bool add_sources(const char *scheme, const kl_configuration *configuration,
                        kl_routine_product *product, kl_error *error)
{
    static const kl_masked_calls calls = {"aes_masked_sliced", .blocks = 2,
                                          .cipher_bytes = 11 * KL_SHARES * KL_AES_SLICE_COUNT * 4};
    const char *const sources[] = {"masked/aes_shares.h", "masked/aes_shares_key.c", scheme, NULL};
    return kl_masked_add_calls(&calls, configuration, product, error) &&
           kl_routine_add_sources(product, sources, error);
}

static bool build_isw(const kl_configuration *configuration, kl_routine_product *product,
                      kl_error *error)
{
    const kl_aes_gates circuit = kl_aes_sbox_gates();
    kl_isa isa = kl_routine_isa(configuration, product);
    isa.guarded = kl_configuration_is(configuration, "harden", "on");
    if (isa.guarded) {
        product->title = "Hardened bitsliced AES-128 with ISW gates";
        product->description =
            "Two blocks a call, with a fresh word for each AND. Public values pass between the "
            "shares in each register, on the operand ports and on the bus. That answers "
            "Keylathe's leakage models at the first order. It leaks at the second, and it has not "
            "been measured on a board. An interrupt saves registers of both shares in a row, so "
            "keep interrupts off during a call.";
    } else {
        product->title = "Bitsliced AES-128 with ISW gates";
        product->description = "Two blocks a call, with a fresh word for each AND." KL_FOR_STUDY
                               " `harden=on` keeps them apart.";
    }
    kl_shares_add_mixers(add_shared_steps(product, isa, &circuit), isa);
    return add_sources("masked/aes_masked_isw.c", configuration, product, error);
}

static bool build_fixsliced(const kl_configuration *configuration, kl_routine_product *product,
                            kl_error *error)
{
    const kl_aes_gates circuit = kl_aes_sbox_gates();
    const kl_isa isa = kl_routine_isa(configuration, product);
    product->title = "Fixsliced AES-128 with two mask bits";
    product->description =
        "Two blocks a call, with two random bits for each. The bits of a word share those, so each "
        "bit is masked and the word is not." KL_FOR_STUDY;
    add_shared_steps(product, isa, &circuit);
    kl_text *text = kl_routine_start_assembly(
        product, isa, "aes_two_bits",
        "Each slice is one word, under one of two masks or their sum. The operands of a gate\n"
        "never have the same mask. aes_masked_fixsliced.c declares the functions.");
    kl_two_bits_add_steps(text, isa, &circuit);
    return add_sources("masked/aes_masked_fixsliced.c", configuration, product, error);
}

static const kl_option fixsliced_options[] = {KL_RANDOM_CYCLES_OPTION};
static const kl_option isw_options[] = {
    {"harden", "keep the shares apart inside the processor", kl_switch_names, "on",
     .swept_by_default = true},
    KL_RANDOM_CYCLES_OPTION,
};

const kl_routine kl_masked_isw_routine = {
    .name = "aes-masked-isw",
    .summary = "masked AES-128 on two blocks: ISW gates, hardened against transitions",
    .cpus = kl_masked_cpus,
    .options = isw_options,
    .option_count = KL_COUNT(isw_options),
    .build = build_isw,
};

const kl_routine kl_masked_fixsliced_routine = {
    .name = "aes-masked-fixsliced",
    .summary = "masked AES-128 for study: two blocks, two random bits each",
    .cpus = kl_masked_cpus,
    .options = fixsliced_options,
    .option_count = KL_COUNT(fixsliced_options),
    .build = build_fixsliced,
};
