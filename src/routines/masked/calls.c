#include "routines/masked/calls.h"

#include "mcu/mcu.h"

enum {
    BLOCK_BYTES = 16
};

const char *const kl_masked_cpus[] = {"cortex-m4", NULL};

bool kl_masked_add_calls(const kl_masked_calls *calls, const kl_configuration *configuration,
                         kl_routine_product *product, kl_error *error)
{
    kl_arena *arena = &product->arena;
    const char *name = calls->name;
    product->algorithm = "aes-128";
    product->description = kl_arena_format(
        arena,
        "%s\n\n`src/%s.h` declares the calls. Your firmware supplies `aes_masked_random()`; "
        "`support/generator.c` has the one for the simulated generator.",
        product->description, name);
    product->firmware = (kl_firmware){
        .buffers = {{"key", KL_BUFFER_KEY, .bytes = BLOCK_BYTES, .shares = 2},
                    {"input", KL_BUFFER_INPUT, .bytes = calls->blocks * BLOCK_BYTES, .shares = 2},
                    {"output", KL_BUFFER_OUTPUT, .bytes = calls->blocks * BLOCK_BYTES, .shares = 2},
                    {"cipher", KL_BUFFER_WORK, .bytes = calls->cipher_bytes}},
        .setup = {{kl_arena_format(arena, "%s_init", name), {"cipher", "key"}}},
        .entry = {kl_arena_format(arena, "%s_encrypt", name), {"cipher", "output", "input"}},
        .blocks = calls->blocks,
        .random_address = KL_MCU_GENERATOR_ADDRESS,
        .random_cycles = kl_configuration_number(configuration, "random_cycles"),
    };
    const char *const sources[] = {kl_arena_format(arena, "masked/%s.h", name),
                                   "masked/aes_masked_random.h", "support/generator.c", NULL};
    return kl_routine_add_sources(product, sources, error);
}
