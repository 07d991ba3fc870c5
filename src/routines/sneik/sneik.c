/* SNEIK's permutation, its authenticated cipher and its hash. */
#include "routines/sneik/sneik.h"

#include "keylathe/sneik.h"
#include "routines/settings.h"

#define FOR_STUDY " **For study only:** its designer has withdrawn SNEIK."

enum {
    /* A message, its ciphertext and the associated data must fit the AVR's 8 KiB. */
    MOST_BYTES = 3072,
    MOST_AAD_BYTES = 1024,
};

static bool is_fast(const kl_configuration *configuration)
{
    return kl_configuration_is(configuration, "variant", "fast");
}

static bool has_instructions(const kl_routine_product *product)
{
    return product->cpu->features & KL_CPU_SNEIK;
}

static bool add_assembly(kl_routine_product *product, bool fast, kl_error *error)
{
    static const char *const riscv[] = {"sneik/sneik_rv32.inc", "sneik/sneik_f512_rv32.S", NULL};
    if (product->cpu->family == KL_CPU_RV32) {
        return kl_routine_add_sources(product, riscv, error);
    }
    const char *thumb = fast ? "sneik/sneik_f512_thumb_fast.S" : "sneik/sneik_f512_thumb_small.S";
    const bool is_avr = product->cpu->family == KL_CPU_AVR;
    return kl_routine_add_source(product, is_avr ? "sneik/sneik_f512_avr.S" : thumb, error);
}

static bool add_permutation(kl_routine_product *product, bool fast, kl_error *error)
{
    product->flags[0] = fast ? NULL : "-Os";
    const kl_setting settings[] = {
        {"SNEIK_FAST", fast}, {"SNEIK_CUSTOM_INSTRUCTIONS", has_instructions(product)}, {0}};
    return kl_routine_add_settings(product, "sneik/sneik_config.h", settings, error) &&
           kl_routine_add_source(product, "sneik/sneik.h", error) &&
           add_assembly(product, fast, error);
}

bool kl_routine_add_sneik_sponge(kl_routine_product *product, bool fast, kl_error *error)
{
    static const char *const sources[] = {"sneik/sneik_sponge.h", "sneik/sneik_sponge.c", NULL};
    return add_permutation(product, fast, error) && kl_routine_add_sources(product, sources, error);
}

static const char *number_word(kl_routine_product *product, uint32_t number)
{
    return kl_arena_format(&product->arena, "%u", number);
}

static bool build_permutation(const kl_configuration *configuration, kl_routine_product *product,
                              kl_error *error)
{
    const char *rounds = kl_configuration_value(configuration, "rounds");
    product->title = "SNEIK f512";
    product->description = "The permutation, in constant time. `src/sneik.h` declares it, for any "
                           "number of rounds up to 16. The measured call first fetches the domain "
                           "byte from a buffer." FOR_STUDY;
    product->algorithm = kl_arena_format(&product->arena, "sneik-f512-%s", rounds);
    product->firmware = (kl_firmware){
        .buffers = {{"state", KL_BUFFER_STATE, .bytes = KL_SNEIK_STATE_BYTES},
                    {"domain", KL_BUFFER_KEY, .bytes = 1}},
        .entry = {"sneik_measured", {"state", "domain", rounds}},
    };
    return add_permutation(product, is_fast(configuration), error) &&
           kl_routine_add_source(product, "sneik/sneik_measured.c", error);
}

static void describe_sneiken_call(const kl_configuration *configuration,
                                  kl_routine_product *product, bool decrypts)
{
    const uint32_t bytes = kl_configuration_number(configuration, "bytes");
    const uint32_t aad_bytes = kl_configuration_number(configuration, "aad");
    const uint32_t input_bytes = bytes + (decrypts ? KL_SNEIKEN_TAG_BYTES : 0);
    product->input_bytes = KL_SNEIKEN_NONCE_BYTES + input_bytes + aad_bytes;
    product->output_bytes = bytes + (decrypts ? 0 : KL_SNEIKEN_TAG_BYTES);
    product->firmware = (kl_firmware){
        .buffers = {{"key", .role = KL_BUFFER_KEY},
                    {"output", .role = KL_BUFFER_OUTPUT},
                    {"nonce", KL_BUFFER_INPUT, .bytes = KL_SNEIKEN_NONCE_BYTES},
                    {"input", KL_BUFFER_INPUT, .bytes = input_bytes},
                    {aad_bytes > 0 ? "aad" : NULL, KL_BUFFER_INPUT, .bytes = aad_bytes}},
        .entry = {decrypts ? "sneiken_decrypt" : "sneiken_encrypt",
                  {"output", "input", number_word(product, input_bytes), "key", "nonce",
                   aad_bytes > 0 ? "aad" : "0", number_word(product, aad_bytes)}},
        .bytes = bytes,
    };
}

static bool configure_sneiken(kl_routine_product *product, uint32_t key_bytes, bool fast,
                              kl_error *error)
{
    const bool has_loops = fast && has_instructions(product);
    const kl_setting settings[] = {
        {"SNEIKEN_KEY_BYTES", key_bytes}, {"SNEIKEN_HAS_BLOCK_LOOPS", has_loops}, {0}};
    return kl_routine_add_settings(product, "sneik/sneiken_config.h", settings, error) &&
           (!has_loops || kl_routine_add_source(product, "sneik/sneiken_blocks_rv32.S", error));
}

static bool build_sneiken(const kl_configuration *configuration, kl_routine_product *product,
                          kl_error *error)
{
    static const char *const sources[] = {"sneik/sneiken.h", "sneik/sneiken.c", NULL};
    const uint32_t bits = kl_configuration_number(configuration, "key");
    const bool decrypts = kl_configuration_is(configuration, "function", "dec");
    product->title = kl_arena_format(&product->arena, "SNEIKEN%u", bits);
    product->description =
        "Authenticated encryption. The measured call takes a whole message, from the key to the "
        "tag. Encryption is constant time. Decryption's path depends on one thing that comes from "
        "secrets: whether the tag is right. `src/sneiken.h` declares both." FOR_STUDY;
    product->algorithm =
        kl_arena_format(&product->arena, "sneiken%u-%s", bits, decrypts ? "decrypt" : "encrypt");
    describe_sneiken_call(configuration, product, decrypts);
    return configure_sneiken(product, bits / 8, is_fast(configuration), error) &&
           kl_routine_add_sources(product, sources, error) &&
           kl_routine_add_sneik_sponge(product, is_fast(configuration), error);
}

static bool build_sneikha(const kl_configuration *configuration, kl_routine_product *product,
                          kl_error *error)
{
    static const char *const sources[] = {"sneik/sneikha.h", "sneik/sneikha.c", NULL};
    const uint32_t bits = kl_configuration_number(configuration, "digest");
    const uint32_t bytes = kl_configuration_number(configuration, "bytes");
    product->title = kl_arena_format(&product->arena, "SNEIKHA%u", bits);
    product->description = "The hash, in constant time. The measured call takes a whole message. "
                           "`src/sneikha.h` also has calls for one in pieces." FOR_STUDY;
    product->algorithm = kl_arena_format(&product->arena, "sneikha%u", bits);
    product->input_bytes = bytes;
    product->firmware = (kl_firmware){
        .buffers = {{"message", .role = KL_BUFFER_INPUT}, {"digest", .role = KL_BUFFER_OUTPUT}},
        .entry = {"sneikha",
                  {"digest", number_word(product, bits / 8), "message",
                   number_word(product, bytes)}},
    };
    return kl_routine_add_sources(product, sources, error) &&
           kl_routine_add_sneik_sponge(product, is_fast(configuration), error);
}

static const char *const cpus[] = {"cortex-m4", "cortex-m3", "avr",         "rv32i",
                                   "rv32im",    "rv32i-zbb", "rv32i-sneik", NULL};
static const char *const variants[] = {"fast", "small", NULL};
static const char *const round_counts[] = {"3", "4", "5", "6", "7", "8", "12", "14", "16", NULL};
static const char *const key_sizes[] = {"128", "192", "256", NULL};
static const char *const digest_sizes[] = {"256", "384", NULL};
static const char *const functions[] = {"enc", "dec", NULL};

#define VARIANT_OPTION                                                                             \
    {                                                                                              \
        "variant", "what the code aims for", variants, "fast", .swept_by_default = true            \
    }

#define BYTES_OPTION                                                                               \
    {                                                                                              \
        "bytes", "the length of the message that is measured",                                     \
            .default_value = "1024", .changes_function = true, .form = KL_OPTION_NUMBER,           \
            .most = MOST_BYTES                                                                     \
    }

static const kl_option permutation_options[] = {
    VARIANT_OPTION,
    {"rounds", "how many rounds are measured", round_counts, "8", .changes_function = true},
};

static const kl_option sneiken_options[] = {
    VARIANT_OPTION,
    {"key", "the key's bits", key_sizes, "128", .changes_function = true},
    {"function", "which direction is measured", functions, "enc", .changes_function = true},
    BYTES_OPTION,
    {"aad", "the bytes of associated data that are measured, if any", .changes_function = true,
     .form = KL_OPTION_NUMBER, .most = MOST_AAD_BYTES},
};

static const kl_option sneikha_options[] = {
    VARIANT_OPTION,
    {"digest", "the digest's bits", digest_sizes, "256", .changes_function = true},
    BYTES_OPTION,
};

const kl_routine kl_sneik_routine = {
    .name = "sneik",
    .summary = "SNEIK's permutation f512 (for study)",
    .cpus = cpus,
    .options = permutation_options,
    .option_count = KL_COUNT(permutation_options),
    .build = build_permutation,
};

const kl_routine kl_sneiken_routine = {
    .name = "sneiken",
    .summary = "the authenticated cipher SNEIKEN (for study)",
    .cpus = cpus,
    .options = sneiken_options,
    .option_count = KL_COUNT(sneiken_options),
    .build = build_sneiken,
};

const kl_routine kl_sneikha_routine = {
    .name = "sneikha",
    .summary = "the hash SNEIKHA (for study)",
    .cpus = cpus,
    .options = sneikha_options,
    .option_count = KL_COUNT(sneikha_options),
    .build = build_sneikha,
};
