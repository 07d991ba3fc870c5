/* The SPEEDY core's options and its two architectures. */
#include "cores/speedy/speedy.h"

#include "cores/bus/option.h"
#include "cores/function.h"
#include "cores/round_counter.h"
#include "cores/speedy/layers.h"
#include "rtl/control.h"

enum {
    FEWEST_ROUNDS = 5,
    MOST_ROUNDS = 7
};

static const char *const round_names[] = {"5", "6", "7", NULL};
static const char *const arch_names[] = {"parallel", "round", NULL};

static const kl_option options[] = {
    {"rounds", "rounds of the cipher", round_names, "7", .changes_function = true},
    KL_FUNCTION_OPTION,
    {"arch", "combinational, or a round a cycle", arch_names, "parallel", .swept_by_default = true},
    KL_BUS_OPTION(kl_register_bus_names),
};

typedef struct {
    kl_module *module;
    uint32_t rounds;
    kl_sig start;
    kl_sig decrypt;
    kl_sig block;
    kl_sig round_keys[MOST_ROUNDS + 1];
} inputs;

static void add_outputs(kl_sig ready, kl_sig done, kl_sig block)
{
    kl_output(block.module, "ready", ready);
    kl_output(block.module, "done", done);
    kl_output(block.module, "block", block);
}

static kl_sig all_rounds(const inputs *in, bool inverse)
{
    kl_rtl *rtl = kl_module_rtl(in->module);
    const char *prefix = inverse ? "un" : "";
    kl_sig state = kl_xor(in->block, in->round_keys[inverse ? in->rounds : 0]);
    for (uint32_t round = 1; round <= in->rounds; round++) {
        state =
            speedy_substitute(kl_rtl_format(rtl, "%ssubstitute%u", prefix, round), inverse, state);
        if (inverse) {
            state = kl_xor(state, in->round_keys[in->rounds - round]);
        }
        if (round < in->rounds) {
            state =
                speedy_diffuse(kl_rtl_format(rtl, "%sdiffuse%u", prefix, round), inverse, state);
        }
        if (!inverse) {
            state = kl_xor(state, in->round_keys[round]);
        }
    }
    return state;
}

static void build_parallel(const inputs *in, kl_product *product)
{
    product->cycles = 1;
    product->architecture = "All the rounds are one combinational circuit, with a register at its "
                            "output. The round keys are wires from the key.";
    const kl_sig encrypted = all_rounds(in, false);
    const kl_sig decrypted = all_rounds(in, true);
    const kl_sig result = kl_register(in->module, "result", KL_SPEEDY_BITS);
    const kl_sig done = kl_low_bit(in->module, "done");
    kl_next(result, kl_mux(in->decrypt, decrypted, encrypted), in->start);
    kl_next(done, in->start, (kl_sig){0});
    add_outputs(kl_constant(in->module, 1, 1), done, result);
}

/* Encryption's round r ends in key r + 1, and its inverse in key r. */
static kl_sig round_key_of(const inputs *in, kl_sig round)
{
    const kl_sig one_hot = kl_name("round", kl_decode(round, in->rounds));
    kl_sig pairs[2 * (MOST_ROUNDS + 1)];
    const kl_sig never = kl_constant(in->module, 1, 0);
    for (uint32_t index = 0; index <= in->rounds; index++) {
        const kl_sig to_decrypt = index < in->rounds ? kl_bit(one_hot, index) : never;
        const kl_sig to_encrypt = index > 0 ? kl_bit(one_hot, index - 1) : never;
        pairs[(size_t)2 * index] = kl_mux(in->decrypt, to_decrypt, to_encrypt);
        pairs[(size_t)2 * index + 1] = in->round_keys[index];
    }
    return kl_name("round_key", kl_choose(pairs, (size_t)2 * (in->rounds + 1)));
}

static void build_round(const inputs *in, kl_product *product)
{
    product->cycles = in->rounds;
    product->architecture = "Each cycle runs one round. The round keys are wires from the key, "
                            "among which a multiplexer chooses.";
    product->output_warning = "the state after every round";
    const kl_round_counter step = kl_count_rounds(in->start, in->decrypt, in->rounds);
    const kl_sig round_key = round_key_of(in, step.number);
    const kl_sig state = kl_register(in->module, "state", KL_SPEEDY_BITS);
    const kl_sig whitened =
        kl_xor(in->block, kl_mux(in->decrypt, in->round_keys[in->rounds], in->round_keys[0]));
    const kl_sig operand = kl_name("operand", kl_mux(step.idle, whitened, state));

    const kl_sig substituted = speedy_substitute("substitute", false, operand);
    const kl_sig encrypted = kl_xor(
        kl_mux(step.last, substituted, speedy_diffuse("diffuse", false, substituted)), round_key);
    const kl_sig keyed =
        kl_name("keyed", kl_xor(speedy_substitute("unsubstitute", true, operand), round_key));
    const kl_sig decrypted = kl_mux(step.last, keyed, speedy_diffuse("undiffuse", true, keyed));

    kl_next(state, kl_mux(in->decrypt, decrypted, encrypted), step.running);
    add_outputs(step.idle, step.done, state);
}

static inputs add_inputs(kl_product *product, uint32_t rounds)
{
    kl_module *top = product->top = kl_module_new(product->rtl, "speedy_core");
    inputs in = {.module = top, .rounds = rounds, .start = kl_input(top, "start", 1)};
    in.decrypt = kl_decrypt_input(top, product->encrypts, product->decrypts);
    const kl_sig key = kl_input(top, "key", KL_SPEEDY_BITS);
    in.block = kl_input(top, "block", KL_SPEEDY_BITS);
    for (uint32_t index = 0; index <= rounds; index++) {
        in.round_keys[index] = speedy_round_key(key, index, rounds);
    }
    return in;
}

static bool build(const kl_configuration *configuration, kl_product *product, kl_error *error)
{
    const uint32_t rounds = FEWEST_ROUNDS + kl_configuration_choice(configuration, "rounds");
    const kl_model *model =
        kl_model_find(kl_rtl_format(product->rtl, "speedy-%u-192", rounds), error);
    if (!model) {
        return false;
    }
    product->model = *model;
    const char *function = kl_choose_function(configuration, product);
    product->title =
        kl_rtl_format(product->rtl, "SPEEDY-%u-192 %s, %s architecture, for study only", rounds,
                      function, kl_configuration_value(configuration, "arch"));
    const inputs in = add_inputs(product, rounds);
    (kl_configuration_is(configuration, "arch", "round") ? build_round : build_parallel)(&in,
                                                                                         product);
    return true;
}

const kl_core kl_speedy_core = {
    .name = "speedy",
    .summary = "the low-latency block cipher SPEEDY, for study only",
    .options = options,
    .option_count = KL_COUNT(options),
    .build = build,
};
