/* The Kalyna core's options, and the top module that every architecture fills. */
#include "cores/kalyna/kalyna.h"

#include "cores/bus/option.h"
#include "cores/function.h"
#include "cores/kalyna/protected_units.h"
#include "cores/protection/options.h"
#include "cores/protection/shell.h"
#include "logic/sbox/sbox.h"
#include "rtl/clock_gating.h"

/* Below this, a clock gate costs more than the multiplexers that it replaces. */
enum {
    MIN_GATED_BITS = 8
};

static const char *const size_names[] = {
    "128/128", "128/256", "256/256", "256/512", "512/512", NULL,
};
static const char *const arch_names[] = {
    "parallel", "serial2rnd", "serial1rnd", "serial1opr", "serial1col",
    "compact",  "stored",     "pipelined",  NULL,
};
static const char *const width_names[] = {"8", "16", "32", "64", "block", NULL};
static const char *const stage_names[] = {"1", "2", "3", "4", "5", "6", "7", "8", NULL};
static const char *const sbox_names[] = {"table", "mux", "optimised", NULL};
static const char *const mix_names[] = {"naive", "optimised", NULL};

/* In the order of arch_names. */
static const struct {
    kalyna_architecture *build;
    bool stores_keys;
    uint32_t fixed_width;
} architectures[] = {
    {.build = kalyna_parallel},
    {.build = kalyna_two_rounds_a_cycle},
    {.build = kalyna_round_a_cycle},
    {.build = kalyna_operation_by_operation},
    {.build = kalyna_operation_by_operation, .fixed_width = KALYNA_COLUMN_BITS},
    {.build = kalyna_compact},
    {.build = kalyna_stored, .stores_keys = true},
    {.build = kalyna_pipelined, .stores_keys = true},
};

static const kl_condition with_compact[] = {{"arch", "compact"}, {0}};
static const kl_condition with_pipeline[] = {{"arch", "pipelined"}, {0}};
static const kl_condition protectable[] = {{"arch", "serial1col"}, {"arch", "compact"}, {0}};

/* Each level of the adder is a cycle under mask=hpc, so it takes the shallowest tree. */
static const char *default_adder(const kl_configuration *configuration, const kl_option *option)
{
    (void)option;
    return kl_configuration_is(configuration, "mask", "hpc") ? kl_adder_names[KL_ADDER_SKLANSKY]
                                                             : NULL;
}

static const kl_option options[] = {
    {"size", "block and key size, in bits", size_names, "128/128", .changes_function = true},
    KL_FUNCTION_OPTION,
    {"arch", "architecture", arch_names, "compact", .swept_by_default = true},
    {"width", "width of the datapath, in bits", width_names, "64", .only_with = with_compact,
     .swept_by_default = true},
    {"stages", "pipeline stages a round", stage_names, "1", .only_with = with_pipeline},
    KL_PROTECTION_OPTIONS(protectable),
    {"adder", "structure of the adders and subtractors", kl_adder_names,
     .default_value = "brent-kung", .default_for = default_adder},
    {"sbox", "structure of the S-boxes", sbox_names, .default_value = "optimised"},
    {"mix", "XOR network of MixColumn", mix_names, .default_value = "optimised"},
    {"clock_gating", "stop the clocks of idle registers", kl_switch_names, .default_value = "off"},
    {"sboxes", "your own four S-boxes, in place of the standard's", .changes_function = true},
    KL_BUS_OPTION(kl_any_bus_names),
};

static kalyna_spec spec_of(const kl_configuration *configuration, const kl_product *product)
{
    const uint32_t key_bytes = product->model.key_bytes;
    const uint32_t rounds = key_bytes == 16 ? 10 : key_bytes == 32 ? 14 : 18;
    const uint32_t arch = kl_configuration_choice(configuration, "arch");
    const uint32_t width =
        KL_MAX(architectures[arch].fixed_width, kl_configuration_number(configuration, "width"));
    kalyna_spec spec = {
        .rtl = product->rtl,
        .block_bits = 8 * product->model.block_bytes,
        .key_bits = 8 * key_bytes,
        .columns = product->model.block_bytes / 8,
        .key_words = key_bytes / 8,
        .rounds = rounds,
        .even_keys = rounds / 2 + 1,
        .encrypts = product->encrypts,
        .decrypts = product->decrypts,
        .adder = (kl_adder_kind)kl_configuration_choice(configuration, "adder"),
        .sbox_style = (kalyna_sbox_style)kl_configuration_choice(configuration, "sbox"),
        .optimised_mix = kl_configuration_is(configuration, "mix", "optimised"),
        .clock_gating = kl_configuration_is(configuration, "clock_gating", "on"),
        .width = width > 0 ? width : 8 * product->model.block_bytes,
        .stages = kl_configuration_number(configuration, "stages"),
        .protection = product->protection,
    };
    kl_kalyna_sboxes_init(&spec.sboxes, product->model.sboxes);
    return spec;
}

static bool read_own_sboxes(const char *path, kl_product *product, kl_error *error)
{
    kl_sbox_set set;
    if (!kl_sbox_read_replacements(path, "Kalyna", product->model.sbox_count, &set, error)) {
        return false;
    }
    product->model.sboxes =
        kl_arena_duplicate(&product->arena, set.tables, set.count, sizeof set.tables[0]);
    return true;
}

static bool describe_function(const kl_configuration *configuration, kl_product *product,
                              kl_error *error)
{
    const char *size = kl_configuration_value(configuration, "size");
    const char *own_sboxes = kl_configuration_value(configuration, "sboxes");
    const kl_model *model =
        kl_model_find(kl_rtl_format(product->rtl, "kalyna-%.3s-%s", size, size + 4), error);
    if (!model) {
        return false;
    }
    product->model = *model;
    const char *function = kl_choose_function(configuration, product);
    product->title = kl_rtl_format(product->rtl, "Kalyna-%s %s%s, %s architecture", size, function,
                                   own_sboxes ? " with custom S-boxes" : "",
                                   kl_configuration_value(configuration, "arch"));
    return !own_sboxes || read_own_sboxes(own_sboxes, product, error);
}

static kalyna_inputs add_inputs(const kalyna_spec *spec, kl_module *top, bool stores_keys)
{
    kalyna_inputs in = {.module = top, .start = kl_input(top, "start", 1)};
    if (stores_keys) {
        in.key_load = kl_input(top, "key_load", 1);
    }
    in.decrypt = kl_decrypt_input(top, spec->encrypts, spec->decrypts);
    in.key = kl_name("key", kl_reverse_bytes(kl_input(top, "key", spec->key_bits)));
    in.block = kl_name("block", kl_reverse_bytes(kl_input(top, "block", spec->block_bits)));
    return in;
}

static bool check_masking(const kl_configuration *configuration, kl_error *error)
{
    if (kl_configuration_is(configuration, "mask", "hpc") &&
        !kl_configuration_is(configuration, "arch", "compact")) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "mask=hpc needs arch=compact, whose schedule leaves time for the gadgets' "
                       "registers; width=64 has the datapath of serial1col");
    }
    if (!kl_configuration_is(configuration, "sbox", "optimised")) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "sbox=%s cannot be masked, since a secret would choose among its entries; "
                       "leave sbox out",
                       kl_configuration_value(configuration, "sbox"));
    }
    return kl_configuration_choice(configuration, "adder") != KL_ADDER_GENERIC ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "adder=generic cannot be masked, since synthesis would choose its gates; take "
                   "another adder");
}

static bool check(const kl_configuration *configuration, kl_error *error)
{
    return kl_protection_check(configuration, error) &&
           (kl_protection_of(configuration).mask == KL_MASK_OFF ||
            check_masking(configuration, error)) &&
           kl_check_stream_bus(configuration, error);
}

static void build_plain(const kalyna_spec *spec, uint32_t arch, kl_product *product)
{
    product->top = kl_module_new(product->rtl, "kalyna_core");
    const kalyna_inputs in = add_inputs(spec, product->top, architectures[arch].stores_keys);
    const kalyna_outputs out = architectures[arch].build(spec, &in, product);
    kl_output(product->top, "ready", out.ready);
    kl_output(product->top, "done", out.done);
    kl_output(product->top, "block", kl_reverse_bytes(out.block));
}

static void build_protected(const kalyna_spec *spec, uint32_t arch, kl_product *product)
{
    kl_module *datapath = kl_module_new(product->rtl, "kalyna_datapath");
    const kalyna_inputs in = add_inputs(spec, datapath, false);
    const kalyna_outputs out = architectures[arch].build(spec, &in, product);
    kl_output(datapath, "block", kl_reverse_bytes(out.block));
    kl_module_describe(datapath, "%s", product->architecture);
    const uint32_t latency = kalyna_unit_latencies(spec).total;
    const kl_engine engine = {
        .prefix = "kalyna",
        .control = kl_module_find(product->rtl, "kalyna_control"),
        .datapath = datapath,
        /* A streamed carry remembers the words of a column. */
        .flush_cycles = latency > 0 ? latency + KALYNA_COLUMN_BITS / spec->width : 0,
    };
    kl_build_protected_core(&engine, product);
}

static bool build(const kl_configuration *configuration, kl_product *product, kl_error *error)
{
    if (!describe_function(configuration, product, error)) {
        return false;
    }
    product->protection = kl_protection_of(configuration);
    const kalyna_spec spec = spec_of(configuration, product);
    const uint32_t arch = kl_configuration_choice(configuration, "arch");
    if (kl_is_protected(&spec.protection)) {
        build_protected(&spec, arch, product);
    } else {
        build_plain(&spec, arch, product);
    }
    if (spec.clock_gating) {
        kl_gate_clocks(product->rtl, "kalyna_clock_gate", MIN_GATED_BITS);
    }
    return true;
}

const kl_core kl_kalyna_core = {
    .name = "kalyna",
    .summary = "the Kalyna block cipher (DSTU 7624:2014)",
    .options = options,
    .option_count = KL_COUNT(options),
    .check = check,
    .build = build,
};
