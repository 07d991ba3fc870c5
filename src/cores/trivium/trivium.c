#include "cores/trivium/trivium.h"

#include "cores/bus/map.h"
#include "cores/bus/option.h"
#include "cores/product.h"
#include "logic/trivium.h"
#include "rtl/control.h"

enum {
    MOST_BITS = 256
};

static const kl_option options[] = {
    {"bits", "bits of key stream a cycle", .default_value = "64", .form = KL_OPTION_NUMBER,
     .most = MOST_BITS},
    KL_BUS_OPTION(kl_register_bus_names),
};

/* Where the blank steps do not fill whole cycles, the loaded state enters the datapath part of the
 * way along. The start cycle then runs the odd steps, on the logic that is there anyway. */
static kl_sig step_or_load(kl_trivium_signals *state, kl_sig start,
                           const kl_trivium_signals *loaded, uint32_t bits)
{
    const uint32_t odd_steps = KL_TRIVIUM_BLANK_STEPS % bits;
    kl_sig parts[2] = {kl_trivium_advance(state, bits - odd_steps)};
    for (uint32_t i = 0; i < KL_TRIVIUM_REGISTERS; i++) {
        state->registers[i] =
            kl_name("entered", kl_mux(start, loaded->registers[i], state->registers[i]));
    }
    if (odd_steps == 0) {
        return parts[0];
    }
    parts[1] = kl_trivium_advance(state, odd_steps);
    return kl_concat(parts, KL_COUNT(parts));
}

typedef struct {
    kl_sig warming;
    kl_sig warm;
} phases;

static phases count_blank_cycles(kl_sig start, uint32_t cycles)
{
    kl_module *module = start.module;
    const uint32_t width = kl_index_width(cycles + 1);
    const kl_sig left = kl_register_with_reset(module, "blank_cycles", width, 0);
    const kl_sig warming = kl_name("warming", kl_nonzero(left));
    const kl_sig fewer = kl_step_by(left, -1);
    const kl_sig counts = kl_name("counts", kl_or(start, warming));
    kl_next(left, kl_mux(start, kl_constant(module, width, cycles), fewer), counts);
    const kl_sig warm = kl_low_bit(module, "warm");
    kl_next(warm, kl_and(kl_is(left, 1), kl_not(start)), counts);
    return (phases){warming, warm};
}

static kl_module *top_module(kl_rtl *rtl, uint32_t bits)
{
    kl_module *top = kl_module_new(rtl, "trivium_core");
    const kl_sig start = kl_input(top, "start", 1);
    const kl_sig key = kl_input(top, "key", KL_TRIVIUM_LOAD_BITS);
    const kl_sig iv = kl_input(top, "iv", KL_TRIVIUM_LOAD_BITS);
    const kl_sig ready = kl_input(top, "out_ready", 1);
    const phases phase = count_blank_cycles(start, KL_TRIVIUM_BLANK_STEPS / bits);
    const kl_sig valid = kl_name("valid", kl_and(phase.warm, kl_not(start)));
    const kl_sig moves =
        kl_name("moves", kl_any(KL_SIGS(start, phase.warming, kl_and(valid, ready))));

    const kl_trivium_signals loaded = kl_trivium_loaded(key, iv);
    const kl_trivium_signals state = kl_trivium_registers(top);
    kl_trivium_signals next = state;
    const kl_sig stream = step_or_load(&next, start, &loaded, bits);
    for (uint32_t i = 0; i < KL_TRIVIUM_REGISTERS; i++) {
        kl_next(state.registers[i], next.registers[i], moves);
    }
    kl_output(top, "out_valid", valid);
    /* The stream of the blank steps would give the key away. */
    kl_output(top, "out_data", kl_gate(valid, stream));
    return top;
}

static bool check(const kl_configuration *configuration, kl_error *error)
{
    const uint32_t bits = kl_configuration_number(configuration, "bits");
    const bool fits_bus = bits % KL_BUS_WORD_BITS == 0 || KL_BUS_WORD_BITS % bits == 0;
    return fits_bus || kl_bus_style_of(configuration) == KL_BUS_NONE ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "words of %u bits do not fit a bus; let bits= divide 32, or be a multiple of it",
                   bits);
}

static bool build(const kl_configuration *configuration, kl_product *product, kl_error *error)
{
    static const kl_stream_transfer transfer = {KL_TRANSFER_OUTPUT, .meaning = "the key stream"};
    const kl_model *model = kl_model_find("trivium", error);
    if (!model) {
        return false;
    }
    const uint32_t bits = kl_configuration_number(configuration, "bits");
    const uint32_t blank_cycles = KL_TRIVIUM_BLANK_STEPS / bits;
    product->model = *model;
    product->top = top_module(product->rtl, bits);
    product->title =
        kl_rtl_format(product->rtl, "Trivium, %u bit%s a cycle", bits, bits > 1 ? "s" : "");
    product->architecture =
        "The three shift registers advance by a word of key stream at a time, whose first bit is "
        "its lowest. XOR the stream with your data to encrypt or decrypt it.";
    product->cycles = 1 + blank_cycles + (8 * model->output_bytes + bits - 1) / bits;
    product->stream = (kl_stream_interface){
        .out_bits = bits,
        .has_start = true,
        .key_port = "key",
        .input_port = "iv",
        .transfers = &transfer,
        .transfer_count = 1,
        .timing = kl_rtl_format(product->rtl,
                                "The key and the IV are read only while start_i is high, which "
                                "also withdraws any word on offer. After %u blank cycles, a word "
                                "can leave in every cycle.",
                                blank_cycles),
        .security =
            "The key has only 80 bits. Never use an IV twice with one key, and take at most "
            "2^64 bits from a pair. There is no protection against power analysis or "
            "faults, and the reset does not erase the state. While out_valid_o is low, "
            "out_data_o is zero.",
    };
    return true;
}

const kl_core kl_trivium_core = {
    .name = "trivium",
    .summary = "the Trivium stream cipher",
    .options = options,
    .option_count = KL_COUNT(options),
    .check = check,
    .build = build,
};
