/* The Keccak core's options, and its top module. */
#include "cores/keccak/keccak.h"
#include "cores/bus/option.h"

#include "cores/keccak/facts.h"

enum {
    SHA3_SUFFIX = 0x06,
    SHAKE_SUFFIX = 0x1f
};

static const char *const mode_names[] = {
    "sha3-224", "sha3-256", "sha3-384", "sha3-512", "shake128", "shake256", "permutation", NULL,
};
static const char *const arch_names[] = {"slice", "round", NULL};
static const char *const slice_names[] = {"1", "2", "4", "8", "16", NULL};
static const char *const storage_names[] = {"flops", "srl", NULL};
static const char *const interface_names[] = {"custom", "standard", NULL};

static const kl_condition with_slices[] = {{"arch", "slice"}, {0}};

/* A bare permutation has nothing to hide the buffer's filling and draining behind. */
static const char *default_interface(const kl_configuration *configuration, const kl_option *option)
{
    (void)option;
    return kl_configuration_is(configuration, "mode", "permutation") ? "custom" : NULL;
}

static const kl_option options[] = {
    {"mode", "the hash function, or the bare permutation", mode_names, "sha3-256",
     .changes_function = true},
    {"arch", "some slices a cycle, or a whole round", arch_names, "slice",
     .swept_by_default = true},
    {"slices", "slices a cycle, each of 25 bits", slice_names, "1", .only_with = with_slices,
     .swept_by_default = true},
    {"storage", "portable flip-flops, or Xilinx's SRLC32E", storage_names, "flops",
     .only_with = with_slices},
    {"interface", "words of slices, or 64-bit lanes through a buffer", interface_names, "standard",
     .default_for = default_interface},
    KL_BUS_OPTION(kl_any_bus_names),
};

static keccak_spec spec_of(const kl_configuration *configuration, const kl_model *model)
{
    const uint32_t slices = kl_configuration_is(configuration, "arch", "round")
                                ? KL_KECCAK_LANE_BITS
                                : 1U << kl_configuration_choice(configuration, "slices");
    const uint32_t rate_bytes = model->input_varies ? model->rate_bytes : model->block_bytes;
    const uint8_t suffix = model->output_varies ? SHAKE_SUFFIX : SHA3_SUFFIX;
    return (keccak_spec){
        .slices = slices,
        .words = KL_KECCAK_LANE_BITS / slices,
        .uses_shift_luts = kl_configuration_is(configuration, "storage", "srl"),
        .has_buffer = kl_configuration_is(configuration, "interface", "standard"),
        .rate_lanes = rate_bytes / 8,
        .output_bits = 8 * (model->output_varies ? rate_bytes : model->output_bytes),
        .suffix = model->input_varies ? suffix : 0,
        .is_extendable = model->output_varies,
    };
}

/* SHA3-224 ends in the middle of a lane, whose other half is no one's business. */
static kl_sig output_lanes(const keccak_spec *spec, const keccak_control *control, kl_sig result)
{
    const uint32_t whole_bits = spec->output_bits / KL_KECCAK_LANE_BITS * spec->slices;
    const kl_sig whole = kl_slice(result, 0, whole_bits);
    if (spec->output_bits % KL_KECCAK_LANE_BITS == 0) {
        return whole;
    }
    const kl_sig word = control->word.number;
    const kl_sig rest = kl_slice(result, whole_bits, spec->slices);
    const kl_sig half = spec->words == 1
                            ? kl_resize(kl_slice(rest, 0, spec->slices / 2), spec->slices)
                            : kl_gate(kl_not(kl_bit(word, kl_width(word) - 1)), rest);
    return kl_concat(KL_SIGS(whole, half));
}

static void build_top(const keccak_spec *spec, kl_module *top)
{
    const keccak_requests requests = {
        .offered = kl_wire(top, "offered", 1),
        .is_last = kl_wire(top, "last_block", 1),
        .wanted = kl_wire(top, "wanted", 1),
        .stop = spec->is_extendable ? kl_wire(top, "stop", 1) : kl_constant(top, 1, 0),
    };
    const keccak_control control = keccak_sequence(spec, &requests);
    const kl_sig output = kl_wire(top, "sponge_output", keccak_output_lanes(spec) * spec->slices);
    const keccak_link link = spec->has_buffer ? keccak_lane_ports(spec, &control, output)
                                              : keccak_slice_ports(spec, &control, output);
    kl_drive(output, output_lanes(spec, &control, keccak_datapath(spec, &control, &link.intake)));
    kl_drive(requests.offered, link.requests.offered);
    kl_drive(requests.is_last, link.requests.is_last);
    kl_drive(requests.wanted, link.requests.wanted);
    if (spec->is_extendable) {
        kl_drive(requests.stop, link.requests.stop);
    }
}

static bool check(const kl_configuration *configuration, kl_error *error)
{
    return kl_bus_style_of(configuration) == KL_BUS_NONE ||
           !kl_configuration_is(configuration, "interface", "custom") ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "a bus carries bytes, not slices; choose interface=standard");
}

static bool build(const kl_configuration *configuration, kl_product *product, kl_error *error)
{
    const bool is_bare = kl_configuration_is(configuration, "mode", "permutation");
    const kl_model *model = kl_model_find(
        is_bare ? "keccak-f1600" : kl_configuration_value(configuration, "mode"), error);
    if (!model) {
        return false;
    }
    const keccak_spec spec = spec_of(configuration, model);
    product->model = *model;
    product->top = kl_module_new(product->rtl, "keccak_core");
    build_top(&spec, product->top);
    keccak_state_facts(&spec, product);
    return true;
}

const kl_core kl_keccak_core = {
    .name = "keccak",
    .summary = "SHA-3, SHAKE and their permutation (FIPS 202)",
    .options = options,
    .option_count = KL_COUNT(options),
    .check = check,
    .build = build,
};
