/* The IDEA core: its options, and its rounds in a pipeline or one a cycle. */
#include "cores/idea/idea.h"
#include "cores/bus/option.h"

#include "cores/function.h"
#include "cores/idea/units.h"
#include "cores/keyed/round_core.h"
#include "crypto/idea/reference.h"

enum {
    KEY_BYTES = 16,
    WORDS = 4,
    MOST_STAGES = 182
};

static const char *const function_names[] = {"enc", "dec", "unified", "both", NULL};
static const char *const arch_names[] = {"round", "pipelined", NULL};
static const char *const path_names[] = {"1", "2", NULL};
static const kl_condition with_pipeline[] = {{"arch", "pipelined"}, {0}};
static const kl_condition with_stored_keys[] = {{"arch", "round"}, {"keys", "stored"}, {0}};

static const char *default_paths(const kl_configuration *configuration, const kl_option *option)
{
    (void)option;
    return kl_configuration_is(configuration, "function", "both") ? "2" : NULL;
}

static const kl_option options[] = {
    {"function", "encryption, decryption, either for each block, or both at once on two paths",
     function_names, "enc", .changes_function = true},
    {"arch", "a round a cycle, or a block a cycle", arch_names, "round", .swept_by_default = true},
    {"stages", "stages of the whole pipeline, from 1 to 182", .default_value = "50",
     .only_with = with_pipeline, .form = KL_OPTION_NUMBER, .most = MOST_STAGES},
    {"paths", "pipelines side by side", path_names, "1", .only_with = with_pipeline,
     .default_for = default_paths},
    KL_KEY_OPTIONS(with_pipeline),
    {"multiplier", "Verilog's operator, for DSP blocks, or adders that a pipeline can cut",
     kl_multiplier_names, "dsp", .only_with = with_stored_keys},
    KL_BUS_OPTION(kl_any_bus_names),
};

/* Combines a word with the subkey of this place in the round. */
typedef kl_sig keying(void *context, uint32_t place, kl_sig word);

static const char *const keyed_names[IDEA_ROUND_SUBKEYS] = {"a", "b", "c", "d", "first", "second"};

static kl_sig join(kl_sig a, kl_sig b, kl_sig c, kl_sig d)
{
    return kl_concat(KL_SIGS(d, c, b, a));
}

static kl_sig word_of(kl_sig state, uint32_t index)
{
    return kl_word(state, IDEA_WORD_BITS, WORDS - 1 - index);
}

static kl_sig swap_middle(kl_sig state)
{
    return join(word_of(state, 0), word_of(state, 2), word_of(state, 1), word_of(state, 3));
}

static kl_sig key_words(keying *apply, void *context, kl_sig state)
{
    kl_sig words[WORDS];
    for (uint32_t i = 0; i < WORDS; i++) {
        words[i] = apply(context, i, word_of(state, i));
    }
    return join(words[0], words[1], words[2], words[3]);
}

/* The multiplication-addition box, and the XORs round it. The middle words stay in place. */
static kl_sig mix_words(keying *apply, void *context, kl_sig state)
{
    const kl_sig a = word_of(state, 0);
    const kl_sig b = word_of(state, 1);
    const kl_sig c = word_of(state, 2);
    const kl_sig d = word_of(state, 3);
    const kl_sig first = apply(context, WORDS, kl_name("a_xor_c", kl_xor(a, c)));
    const kl_sig middle = kl_name("middle", kl_add(first, kl_name("b_xor_d", kl_xor(b, d))));
    const kl_sig second = apply(context, WORDS + 1, middle);
    const kl_sig last = kl_name("last", kl_add(first, second));
    return join(kl_name("mixed_a", kl_xor(a, second)), kl_name("mixed_b", kl_xor(b, last)),
                kl_name("mixed_c", kl_xor(c, second)), kl_name("mixed_d", kl_xor(d, last)));
}

static kl_sig key_from_feed(void *feed, uint32_t place, kl_sig word)
{
    return kl_apply_subkeys(feed, keyed_names[place], word);
}

static kl_sig build_round(const void *context, kl_subkey_feed *feed, kl_sig state, kl_sig decrypt)
{
    (void)context;
    (void)decrypt;
    return swap_middle(mix_words(key_from_feed, feed, key_words(key_from_feed, feed, state)));
}

static kl_sig build_output(const void *context, kl_subkey_feed *feed, kl_sig state, kl_sig decrypt)
{
    (void)context;
    (void)decrypt;
    return key_words(key_from_feed, feed, swap_middle(state));
}

static void build_pipeline(kl_keyed_cipher *cipher, const kl_configuration *configuration,
                           kl_product *product)
{
    kl_keyed_step steps[KL_IDEA_ROUNDS + 1];
    for (uint32_t i = 0; i < KL_IDEA_ROUNDS; i++) {
        steps[i] = (kl_keyed_step){kl_rtl_format(product->rtl, "round%u", i + 1), "idea_round",
                                   "A round of IDEA.", .build = build_round};
    }
    steps[KL_IDEA_ROUNDS] = (kl_keyed_step){"output", "idea_output",
                                            "IDEA's output transformation.", .build = build_output};
    cipher->steps = steps;
    cipher->step_count = KL_COUNT(steps);
    cipher->stages = kl_configuration_number(configuration, "stages");
    cipher->paths = kl_configuration_number(configuration, "paths");
    cipher->opposite = kl_configuration_is(configuration, "function", "both");
    product->architecture =
        kl_rtl_format(product->rtl,
                      "The eight rounds and the output transformation are unrolled into %s of %u "
                      "stage%s.%s",
                      cipher->paths > 1 ? "two pipelines" : "a pipeline", cipher->stages,
                      cipher->stages == 1 ? "" : "s",
                      cipher->opposite ? " Path 0 encrypts, and path 1 decrypts." : "");
    kl_build_keyed_pipeline(cipher, configuration, product);
    cipher->steps = NULL;
}

typedef struct {
    const kl_round_core *core;
    kl_module *multiplier;
} stored_keying;

static kl_sig key_from_store(void *context, uint32_t place, kl_sig word)
{
    const stored_keying *keys = context;
    const kl_round_core *core = keys->core;
    const char *name = keyed_names[place];
    const uint32_t steps = place < WORDS ? KL_IDEA_ROUNDS + 1 : KL_IDEA_ROUNDS;
    const kl_sig forward = kl_step_subkey(core, place, IDEA_ROUND_SUBKEYS, steps, false);
    const kl_sig backward = kl_step_subkey(core, place, IDEA_ROUND_SUBKEYS, steps, true);
    const bool adds = kl_site_at(&core->sites[0], place, false).operation == KL_SITE_ADD;
    const kl_sig subkey =
        kl_name(kl_rtl_format(kl_module_rtl(core->top), "%s_subkey", name),
                kl_mux(core->decrypt, adds ? kl_not(backward) : backward, forward));
    if (adds) {
        return kl_slice(kl_add_with_carry(name, word, subkey, core->decrypt), 0, IDEA_WORD_BITS);
    }
    return kl_name(name, kl_call(name, keys->multiplier, KL_SIGS(word, subkey)));
}

static void build_round_a_cycle(const kl_keyed_cipher *cipher, kl_product *product)
{
    const kl_round_core core = kl_round_core_new(cipher, KL_IDEA_ROUNDS + 1, product);
    stored_keying keys = {&core, cipher->multiplier};
    const kl_sig operand = kl_name("operand", kl_mux(core.counter.idle, core.block, core.state));
    const kl_sig keyed = kl_name("keyed", key_words(key_from_store, &keys, operand));
    const kl_sig mixed = kl_name("mixed", mix_words(key_from_store, &keys, keyed));
    const kl_sig swapped = kl_mux(kl_bit(core.step, KL_IDEA_ROUNDS - 1), mixed, swap_middle(mixed));
    kl_next(core.state, kl_mux(core.counter.last, keyed, swapped), core.counter.running);
    product->architecture = "A round takes a cycle, through four multipliers, and the output "
                            "transformation takes a ninth. The key is kept in a register, as are "
                            "the inverses that decryption needs.";
}

static bool check(const kl_configuration *configuration, kl_error *error)
{
    if (kl_configuration_is(configuration, "function", "both") &&
        !kl_configuration_is(configuration, "paths", "2")) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "function=both needs arch=pipelined paths=2, a path for each direction; "
                       "function=unified goes either way on one");
    }
    return kl_check_key_options(configuration, KEY_BYTES, error) &&
           kl_check_stream_bus(configuration, error);
}

static bool build(const kl_configuration *configuration, kl_product *product, kl_error *error)
{
    if (!kl_describe_block_cipher(configuration, "idea", "IDEA", product, error)) {
        return false;
    }
    kl_keyed_cipher cipher = {
        .prefix = "idea",
        .cipher = KL_RELOAD_IDEA,
        .context = &cipher,
        .multiplier = idea_multiplier(
            product->rtl, (kl_multiplier_kind)kl_configuration_choice(configuration, "multiplier")),
        .schedule = idea_schedule,
    };
    if (kl_configuration_is(configuration, "arch", "round")) {
        build_round_a_cycle(&cipher, product);
    } else {
        build_pipeline(&cipher, configuration, product);
    }
    return true;
}

const kl_core kl_idea_core = {
    .name = "idea",
    .summary = "the IDEA block cipher",
    .options = options,
    .option_count = KL_COUNT(options),
    .check = check,
    .build = build,
};
