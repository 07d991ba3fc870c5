/* The AES core's options, and the top module that its architectures fill. */
#include "cores/aes/aes.h"

#include "cores/aes/compact_control.h"
#include "cores/aes/pipelined.h"
#include "cores/bus/option.h"
#include "cores/function.h"
#include "cores/keyed/keyed.h"
#include "cores/protection/options.h"
#include "cores/protection/shell.h"

enum {
    MOST_STAGES = 128
};

/* In the order of arch_names. */
typedef enum {
    PARALLEL,
    ROUND,
    COMPACT,
    PIPELINED,
} architecture;

static const char *const size_names[] = {"128", "192", "256", NULL};
static const char *const variant_names[] = {"standard", "v1", "v2", NULL};
static const char *const arch_names[] = {"parallel", "round", "compact", "pipelined", NULL};
static const char *const width_names[] = {"8", "32", NULL};
static const char *const stage_names[] = {"round", "phase", NULL};
static const char *const sbox_names[] = {"table", "logic", "bram", NULL};
static const char *const mask_names[] = {"off", "hpc", NULL};

static const kl_condition with_compact[] = {{"arch", "compact"}, {0}};
static const kl_condition with_pipeline[] = {{"arch", "pipelined"}, {0}};

static const char *default_stage(const kl_configuration *configuration, const kl_option *option)
{
    return kl_configuration_value(configuration, "stages") ? NULL : option->values[0];
}

static const kl_option options[] = {
    {"size", "key size, in bits", size_names, "128", .changes_function = true},
    {"variant", "AES, or one of two modified ciphers, for study only", variant_names, "standard",
     .changes_function = true},
    KL_FUNCTION_OPTION,
    {"arch", "architecture", arch_names, "compact", .swept_by_default = true},
    {"width", "width of the datapath, in bits", width_names, "32", .only_with = with_compact,
     .swept_by_default = true},
    {"stages", "pipeline stages in all, balanced by their delay", .form = KL_OPTION_NUMBER,
     .most = MOST_STAGES, .only_with = with_pipeline},
    {"stage", "what a pipeline stage does: a round, unless this or stages is given", stage_names,
     .only_with = with_pipeline, .default_for = default_stage},
    KL_KEY_OPTIONS(with_pipeline),
    {"sbox", "a case table, a tower-field circuit, or block RAM", sbox_names,
     .default_value = "logic"},
    {"mask", "Boolean masking, robust against glitches", mask_names, "off",
     .only_with = with_compact, .protects = true},
    KL_ORDER_OPTION,
    KL_PRNG_OPTION(kl_with_hpc),
    KL_DUP_OPTION(with_compact),
    KL_BUS_OPTION(kl_any_bus_names),
};

static bool check_masking(const kl_configuration *configuration, kl_error *error)
{
    if (!kl_configuration_is(configuration, "sbox", "logic")) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "sbox=%s cannot be masked, since a secret would choose among its entries; "
                       "leave sbox out",
                       kl_configuration_value(configuration, "sbox"));
    }
    return !kl_configuration_is(configuration, "variant", "v1") ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "variant=v1 cannot be masked, since its key preparation chooses round constants "
                   "by bytes of the key; it is not a cipher to protect data with");
}

static bool check_block_ram(const kl_configuration *configuration, kl_error *error)
{
    if (kl_configuration_is(configuration, "arch", "parallel")) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "sbox=bram takes a cycle for each read, and arch=parallel has one cycle for "
                       "all its rounds; take arch=pipelined, or sbox=table");
    }
    return !kl_configuration_is(configuration, "arch", "round") ||
           !kl_configuration_is(configuration, "variant", "v1") ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "sbox=bram takes a cycle for each read, and a round of variant=v1 has three "
                   "reads in a row in its key schedule; take arch=compact or arch=pipelined, or "
                   "sbox=table");
}

static bool check(const kl_configuration *configuration, kl_error *error)
{
    if (!kl_configuration_is(configuration, "variant", "standard") &&
        !kl_configuration_is(configuration, "size", "128")) {
        return KL_FAIL(error, KL_BAD_INPUT, "variant=%s is defined for size=128 only",
                       kl_configuration_value(configuration, "variant"));
    }
    if (kl_configuration_value(configuration, "stage") &&
        kl_configuration_value(configuration, "stages")) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "stage and stages both set the pipeline's depth; give one");
    }
    const uint32_t key_bytes = kl_configuration_number(configuration, "size") / 8;
    return kl_check_key_options(configuration, key_bytes, error) &&
           (!kl_configuration_is(configuration, "mask", "hpc") ||
            check_masking(configuration, error)) &&
           (!kl_configuration_is(configuration, "sbox", "bram") ||
            check_block_ram(configuration, error)) &&
           kl_check_stream_bus(configuration, error);
}

static bool describe_function(const kl_configuration *configuration, kl_product *product,
                              kl_error *error)
{
    const bool standard = kl_configuration_is(configuration, "variant", "standard");
    const char *suffix = kl_configuration_value(configuration, standard ? "size" : "variant");
    const char *name = kl_rtl_format(
        product->rtl, standard ? "AES-%s" : "Modified AES %s (for study only)", suffix);
    return kl_describe_block_cipher(configuration, kl_rtl_format(product->rtl, "aes-%s", suffix),
                                    name, product, error);
}

static aes_spec spec_of(const kl_configuration *configuration, const kl_product *product)
{
    const aes_variant variant = (aes_variant)kl_configuration_choice(configuration, "variant");
    const uint32_t rounds = product->model.rounds;
    const uint32_t width = kl_configuration_number(configuration, "width");
    return (aes_spec){
        .rtl = product->rtl,
        .variant = variant,
        .key_words = product->model.key_bytes / 4,
        .rounds = rounds,
        .subkeys = variant == AES_V1 ? 3 * rounds : rounds + 1,
        .encrypts = product->encrypts,
        .decrypts = product->decrypts,
        .sbox_style = (aes_sbox_style)kl_configuration_choice(configuration, "sbox"),
        .width = width > 0 ? width : AES_BLOCK_BITS,
        .protection = product->protection,
    };
}

static aes_inputs add_inputs(const aes_spec *spec, kl_module *module)
{
    aes_inputs in = {.module = module, .start = kl_input(module, "start", 1)};
    in.decrypt = kl_decrypt_input(module, spec->encrypts, spec->decrypts);
    in.key =
        kl_name("key", kl_reverse_bytes(kl_input(module, "key", AES_WORD_BITS * spec->key_words)));
    in.block = kl_name("block", kl_reverse_bytes(kl_input(module, "block", AES_BLOCK_BITS)));
    return in;
}

static void build_plain(const aes_spec *spec, aes_architecture *fill, kl_product *product)
{
    product->top = kl_module_new(product->rtl, "aes_core");
    const aes_inputs in = add_inputs(spec, product->top);
    const aes_outputs out = fill(spec, &in, product);
    kl_output(product->top, "ready", out.ready);
    kl_output(product->top, "done", out.done);
    kl_output(product->top, "block", kl_reverse_bytes(out.block));
}

static void build_protected(const aes_spec *spec, kl_product *product)
{
    kl_module *datapath = kl_module_new(product->rtl, "aes_datapath");
    const aes_inputs in = add_inputs(spec, datapath);
    kl_output(datapath, "block", kl_reverse_bytes(aes_compact(spec, &in, product).block));
    kl_module_describe(datapath, "%s", product->architecture);
    const kl_engine engine = {
        .prefix = "aes",
        .control = kl_module_find(product->rtl, "aes_control"),
        .datapath = datapath,
        .flush_cycles = aes_gap_beats(spec),
    };
    kl_build_protected_core(&engine, product);
}

static bool build_architecture(const aes_spec *spec, const kl_configuration *configuration,
                               kl_product *product, kl_error *error)
{
    static aes_architecture *const fillers[] = {
        [PARALLEL] = aes_parallel,
        [ROUND] = aes_round_a_cycle,
        [COMPACT] = aes_compact,
    };
    const architecture arch = (architecture)kl_configuration_choice(configuration, "arch");
    if (arch == PIPELINED) {
        return aes_build_pipeline(spec, configuration, product, error);
    }
    if (kl_is_protected(&spec->protection)) {
        build_protected(spec, product);
    } else {
        build_plain(spec, fillers[arch], product);
    }
    return true;
}

static bool build(const kl_configuration *configuration, kl_product *product, kl_error *error)
{
    if (!describe_function(configuration, product, error)) {
        return false;
    }
    product->protection = kl_protection_of(configuration);
    const aes_spec spec = spec_of(configuration, product);
    if (!build_architecture(&spec, configuration, product, error)) {
        return false;
    }
    if (spec.sbox_style == AES_SBOX_BRAM) {
        product->architecture = kl_rtl_format(
            product->rtl,
            "%s This core is for FPGAs: its S-boxes are ROMs that an initial block fills, which "
            "tools for chips may ignore. For a chip take sbox=logic.",
            product->architecture);
    }
    return true;
}

const kl_core kl_aes_core = {
    .name = "aes",
    .summary = "the AES block cipher (FIPS 197), and two modified ciphers",
    .options = options,
    .option_count = KL_COUNT(options),
    .check = check,
    .build = build,
};
