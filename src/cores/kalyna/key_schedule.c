#include "cores/kalyna/key_schedule.h"

#include "cores/kalyna/key_operands.h"
#include "cores/kalyna/units.h"
#include "rtl/submodule.h"

static kl_sig add(const kalyna_spec *spec, const char *instance, kl_sig a, kl_sig b)
{
    return kalyna_add(spec, instance, &(kl_addition){.a = a, .b = b});
}

/* Round, XOR, round, add: what the intermediate key and the even keys have in common. */
static kl_sig scramble(const kalyna_spec *spec, kl_sig state, kl_sig xor_key, kl_sig add_key)
{
    state = kl_xor(kalyna_round(spec, "first_round", KALYNA_FORWARD, state), xor_key);
    return add(spec, "last_adder", kalyna_round(spec, "second_round", KALYNA_FORWARD, state),
               add_key);
}

static kl_sig intermediate_key(const kalyna_spec *spec, kl_sig outside_key)
{
    kl_submodule unit = kl_submodule_start(outside_key.module, "kalyna_intermediate_key");
    kl_module_describe(unit.module, "The intermediate key, from which all round keys derive.");
    const kl_sig key = kl_import(&unit, "key", outside_key);
    const kl_sig first_block = kalyna_key_window(key, 0, spec->block_bits);
    const kl_sig second_block =
        kalyna_key_window(key, KALYNA_COLUMN_BITS * kalyna_second_key_word(spec), spec->block_bits);
    const kl_sig first_column = kalyna_add_constant(
        spec, "size_adder", kl_word(key, KALYNA_COLUMN_BITS, 0), kalyna_size_constant(spec));
    const kl_sig other_columns =
        kl_slice(key, KALYNA_COLUMN_BITS, spec->block_bits - KALYNA_COLUMN_BITS);
    const kl_sig state =
        scramble(spec, kl_concat(KL_SIGS(first_column, other_columns)), second_block, first_block);
    kl_sig sigma;
    kl_export(&unit, "sigma", &sigma, kalyna_round(spec, "third_round", KALYNA_FORWARD, state));
    kl_submodule_finish(&unit, "intermediate_key");
    return sigma;
}

static kl_module *even_key_module(const kalyna_spec *spec)
{
    kl_module *module = kl_module_new(spec->rtl, "kalyna_even_key");
    kl_module_describe(module, "An even round key, from its words of the key and its tweak.");
    const kl_sig key_words = kl_input(module, "key_words", spec->block_bits);
    const kl_sig tweak = kl_input(module, "tweak", spec->block_bits);
    kl_output(module, "key",
              scramble(spec, add(spec, "first_adder", key_words, tweak), tweak, tweak));
    return module;
}

kl_sig kalyna_even_key(const kalyna_spec *spec, kl_sig outside_key, kl_sig outside_index)
{
    kl_submodule unit = kl_submodule_start(outside_key.module, "kalyna_key_schedule");
    kl_module_describe(unit.module, "The key schedule: round key number 2 * index_i.");
    const kl_sig key = kl_import(&unit, "key", outside_key);
    const kl_sig index = kl_import(&unit, "index", outside_index);
    const kl_sig first_word = kl_name("first_word", kalyna_first_key_word_of(spec, index));
    const kl_sig key_words =
        kalyna_pick_key(kl_decode(first_word, spec->key_words), key, spec->block_bits);
    const kl_sig constant =
        kalyna_tweak_constant_of(kl_decode(index, spec->even_keys), spec->block_bits);
    const kl_sig tweak = add(spec, "tweak_adder", intermediate_key(spec, key), constant);
    kl_sig even_key;
    kl_export(&unit, "even_key", &even_key,
              kl_call("round_key", even_key_module(spec), KL_SIGS(key_words, tweak)));
    kl_submodule_finish(&unit, "key_schedule");
    return even_key;
}

static kl_sig tweak_of(const kalyna_spec *spec, kl_sig sigma, uint32_t index)
{
    kl_sig *columns = kl_rtl_signals(spec->rtl, spec->columns);
    for (uint32_t j = 0; j < spec->columns; j++) {
        const char *instance = kl_rtl_format(spec->rtl, "tweak%u_column%u", 2 * index, j);
        columns[j] = kalyna_add_constant(spec, instance, kl_word(sigma, KALYNA_COLUMN_BITS, j),
                                         kalyna_tweak_constant(index));
    }
    return kl_concat(columns, spec->columns);
}

kl_sig *kalyna_all_even_keys(const kalyna_spec *spec, kl_sig outside_key)
{
    kl_submodule unit = kl_submodule_start(outside_key.module, "kalyna_key_schedule");
    kl_module_describe(unit.module, "The key schedule: all the even round keys at once.");
    const kl_sig key = kl_import(&unit, "key", outside_key);
    const kl_sig sigma = intermediate_key(spec, key);
    kl_module *even_key = even_key_module(spec);
    kl_sig *even_keys = kl_rtl_signals(spec->rtl, spec->even_keys);
    for (uint32_t index = 0; index < spec->even_keys; index++) {
        const char *name = kl_rtl_format(spec->rtl, "round_key%u", 2 * index);
        const kl_sig key_words = kalyna_key_window(
            key, KALYNA_COLUMN_BITS * kalyna_first_key_word(spec, index), spec->block_bits);
        kl_export(&unit, name, &even_keys[index],
                  kl_call(name, even_key, KL_SIGS(key_words, tweak_of(spec, sigma, index))));
    }
    kl_submodule_finish(&unit, "key_schedule");
    return even_keys;
}
