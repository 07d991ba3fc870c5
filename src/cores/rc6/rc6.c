/* The RC6 core: its options, and its rounds in a pipeline or one a cycle.
 *
 * In either direction a round changes the words a and c under b and d, and then moves the words on
 * as encryption does. Decryption only enters and leaves with its words in other places. */
#include "cores/rc6/rc6.h"
#include "cores/bus/option.h"

#include "cores/function.h"
#include "cores/keyed/round_core.h"
#include "cores/rc6/units.h"
#include "crypto/rc6/reference.h"

enum {
    MOST_STAGES = 82
};

static const char *const size_names[] = {"128", "192", "256", NULL};
static const char *const arch_names[] = {"round", "pipelined", NULL};
static const kl_condition with_pipeline[] = {{"arch", "pipelined"}, {0}};

static const kl_option options[] = {
    {"size", "key size, in bits", size_names, "128", .changes_function = true},
    KL_FUNCTION_OPTION,
    {"arch", "a round a cycle, or a block a cycle", arch_names, "round", .swept_by_default = true},
    {"stages", "stages of the whole pipeline, from 1 to 82", .default_value = "82",
     .only_with = with_pipeline, .form = KL_OPTION_NUMBER, .most = MOST_STAGES},
    KL_KEY_OPTIONS(with_pipeline),
    {"multiplier", "Verilog's operator, for DSP blocks, or adders that a pipeline can cut",
     kl_multiplier_names, .default_value = "dsp"},
    {"square", "x(2x+1) as a squaring: two multipliers for three, or half the adders",
     kl_switch_names, .default_value = "off"},
    KL_BUS_OPTION(kl_any_bus_names),
};

/* Half 0 is a and b, and half 1 is c and d. */
typedef struct {
    kl_sig changed[2];
    kl_sig steering[2];
} words;

/* Adds to a half's word, or subtracts from it, before or after the rotations. */
typedef kl_sig keying(void *context, uint32_t half, bool after, kl_sig word);

static const char *const half_names[2][2] = {{"a_less", "a_plus"}, {"c_less", "c_plus"}};

static words split(kl_sig state)
{
    return (words){{kl_word(state, RC6_WORD_BITS, 0), kl_word(state, RC6_WORD_BITS, 2)},
                   {kl_word(state, RC6_WORD_BITS, 1), kl_word(state, RC6_WORD_BITS, 3)}};
}

static kl_sig join(words x)
{
    return kl_concat(KL_SIGS(x.changed[0], x.steering[0], x.changed[1], x.steering[1]));
}

static words entering(kl_sig block, kl_sig decrypt)
{
    const kl_sig state = kl_reverse_bytes(block);
    return split(kl_mux(decrypt, kl_rotate_down(state, 3 * RC6_WORD_BITS), state));
}

static kl_sig leaving(words x, kl_sig decrypt)
{
    const kl_sig state = join(x);
    return kl_reverse_bytes(kl_mux(decrypt, kl_rotate_down(state, RC6_WORD_BITS), state));
}

/* A turn to the right by n is one to the left by the complement of n, and by one more. */
static kl_sig turn(const char *name, kl_sig word, kl_sig distance, kl_sig decrypt)
{
    const kl_sig low = kl_slice(distance, 0, RC6_DISTANCE_BITS);
    return kl_rotate_up_by(name, kl_mux(decrypt, kl_rotate_down(word, RC6_WORD_BITS - 1), word),
                           kl_mux(decrypt, kl_not(low), low));
}

static words run_round(kl_module *quadratic, keying *apply, void *context, words x, kl_sig decrypt)
{
    const kl_sig t = kl_name("t", kl_call("t", quadratic, &x.steering[0], 1));
    const kl_sig u = kl_name("u", kl_call("u", quadratic, &x.steering[1], 1));
    for (uint32_t half = 0; half < 2 && !kl_is_constant(decrypt, 0); half++) {
        x.changed[half] = apply(context, half, false, x.changed[half]);
    }
    for (uint32_t half = 0; half < 2; half++) {
        const kl_sig own = half == 0 ? t : u;
        const kl_sig before = kl_xor(x.changed[half], kl_gate(kl_not(decrypt), own));
        const kl_sig turned = turn(half == 0 ? "a" : "c", before, half == 0 ? u : t, decrypt);
        x.changed[half] = kl_xor(turned, kl_gate(decrypt, own));
    }
    for (uint32_t half = 0; half < 2 && !kl_is_constant(decrypt, 1); half++) {
        x.changed[half] = apply(context, half, true, x.changed[half]);
    }
    return (words){{x.steering[0], x.steering[1]}, {x.changed[1], x.changed[0]}};
}

static kl_sig key_from_feed(void *feed, uint32_t half, bool after, kl_sig word)
{
    return kl_apply_subkeys(feed, half_names[half][after], word);
}

static kl_sig build_entry(const void *context, kl_subkey_feed *feed, kl_sig block, kl_sig decrypt)
{
    (void)context;
    words x = entering(block, decrypt);
    x.steering[0] = kl_apply_subkeys(feed, "b", x.steering[0]);
    x.steering[1] = kl_apply_subkeys(feed, "d", x.steering[1]);
    return join(x);
}

static kl_sig build_round(const void *context, kl_subkey_feed *feed, kl_sig state, kl_sig decrypt)
{
    kl_module *const *quadratic = context;
    return join(run_round(*quadratic, key_from_feed, feed, split(state), decrypt));
}

static kl_sig build_exit(const void *context, kl_subkey_feed *feed, kl_sig state, kl_sig decrypt)
{
    (void)context;
    words x = split(state);
    x.changed[0] = kl_apply_subkeys(feed, "a", x.changed[0]);
    x.changed[1] = kl_apply_subkeys(feed, "c", x.changed[1]);
    return leaving(x, decrypt);
}

static void build_pipeline(kl_keyed_cipher cipher, const kl_configuration *configuration,
                           kl_product *product)
{
    kl_keyed_step steps[KL_RC6_ROUNDS + 2];
    steps[0] = (kl_keyed_step){"entry", "rc6_entry", "The whitening before RC6's rounds.",
                               .build = build_entry};
    for (uint32_t i = 1; i <= KL_RC6_ROUNDS; i++) {
        steps[i] = (kl_keyed_step){kl_rtl_format(product->rtl, "round%u", i), "rc6_round",
                                   "A round of RC6.", .build = build_round};
    }
    steps[KL_RC6_ROUNDS + 1] = (kl_keyed_step){
        "exit", "rc6_exit", "The whitening after RC6's rounds.", .build = build_exit};
    cipher.steps = steps;
    cipher.step_count = KL_COUNT(steps);
    cipher.stages = kl_configuration_number(configuration, "stages");
    product->architecture = kl_rtl_format(
        product->rtl,
        "The twenty rounds and two whitenings are unrolled into a pipeline of %u stage%s.",
        cipher.stages, cipher.stages == 1 ? "" : "s");
    kl_build_keyed_pipeline(&cipher, configuration, product);
}

/* The first two sites are those of the whitening. */
static kl_sig key_from_store(void *context, uint32_t half, bool after, kl_sig word)
{
    const kl_round_core *core = context;
    const kl_sig subkey = kl_step_subkey(core, 2 + half, 2, KL_RC6_ROUNDS, !after);
    return kl_name(half_names[half][after],
                   after ? kl_add(word, kl_gate(kl_not(core->decrypt), subkey))
                         : kl_subtract(word, kl_gate(core->decrypt, subkey)));
}

static kl_sig whiten(const kl_round_core *core, size_t site, kl_sig word)
{
    const kl_sig subkey = kl_mux(core->decrypt, kl_not(kl_site_subkey(core, site, true)),
                                 kl_site_subkey(core, site, false));
    return kl_slice(kl_add_with_carry("whitened", word, subkey, core->decrypt), 0, RC6_WORD_BITS);
}

static void build_round_a_cycle(const kl_keyed_cipher *cipher, kl_module *quadratic,
                                kl_product *product)
{
    kl_round_core core = kl_round_core_new(cipher, KL_RC6_ROUNDS + 2, product);
    core.step = kl_slice(core.step, 1, KL_RC6_ROUNDS);
    words first = entering(core.block, core.decrypt);
    words last = split(core.state);
    for (uint32_t half = 0; half < 2; half++) {
        first.steering[half] = whiten(&core, half, first.steering[half]);
        last.changed[half] = whiten(&core, KL_RC6_SUBKEYS - 2 + half, last.changed[half]);
    }
    const words middle =
        run_round(quadratic, key_from_store, &core, split(core.state), core.decrypt);
    const kl_sig later = kl_mux(core.counter.last, leaving(last, core.decrypt), join(middle));
    kl_next(core.state, kl_mux(core.counter.idle, join(first), later), core.counter.running);
    product->architecture = "A round takes a cycle, as does each whitening. A unit of its own "
                            "expands the 44 subkeys into registers, once for each key.";
}

static bool check(const kl_configuration *configuration, kl_error *error)
{
    return kl_check_key_options(configuration, kl_configuration_number(configuration, "size") / 8,
                                error) &&
           kl_check_stream_bus(configuration, error);
}

static bool build(const kl_configuration *configuration, kl_product *product, kl_error *error)
{
    const char *size = kl_configuration_value(configuration, "size");
    if (!kl_describe_block_cipher(configuration, kl_rtl_format(product->rtl, "rc6-%s", size),
                                  kl_rtl_format(product->rtl, "RC6-%s", size), product, error)) {
        return false;
    }
    kl_module *quadratic = rc6_quadratic(
        product->rtl, (kl_multiplier_kind)kl_configuration_choice(configuration, "multiplier"),
        kl_configuration_is(configuration, "square", "on"));
    const kl_keyed_cipher cipher = {"rc6", KL_RELOAD_RC6, &quadratic, .schedule = rc6_schedule};
    if (kl_configuration_is(configuration, "arch", "round")) {
        build_round_a_cycle(&cipher, quadratic, product);
    } else {
        build_pipeline(cipher, configuration, product);
    }
    return true;
}

const kl_core kl_rc6_core = {
    .name = "rc6",
    .summary = "the RC6 block cipher, with 32-bit words and 20 rounds",
    .options = options,
    .option_count = KL_COUNT(options),
    .check = check,
    .build = build,
};
