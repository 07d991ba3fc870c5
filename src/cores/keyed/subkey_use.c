#include "cores/keyed/subkey_use.h"

#include "cores/keyed/table_circuits.h"
#include "logic/arithmetic/words.h"

/* With keys=lut, the LUTs' data and enables. Otherwise the subkeys of each direction, where a
 * one-way core has only the first. */
typedef struct {
    kl_sig items[KL_MAX_USE_INPUTS];
} key_signals;

static kl_site_operation operation_of(const kl_subkey_use *use, bool decrypt)
{
    return kl_site_at(use->sites, use->first_site, decrypt).operation;
}

static uint32_t luts_before(const kl_subkey_use *use, size_t first, size_t end)
{
    size_t luts = 0;
    for (size_t index = first; index < end; index++) {
        luts += kl_site_luts(use->sites, index);
    }
    return (uint32_t)luts;
}

/* 0 if there is no such input. */
static uint32_t input_width(const kl_subkey_use *use, uint32_t input)
{
    if (use->spec->mode == KL_KEYS_LUT) {
        return luts_before(use, use->first_site, use->first_site + use->words);
    }
    const bool exists = use->spec->mode == KL_KEYS_STORED && (input == 0 || use->spec->unified) &&
                        kl_site_at(use->sites, use->first_site, input == 1).subkey != KL_NO_SUBKEY;
    return exists ? use->words * (uint32_t)use->sites->word_bits : 0;
}

static key_signals add_inputs(const kl_subkey_use *use, kl_module *module, const char *stem)
{
    static const char *const lut_names[] = {"table_data", "table_enable"};
    static const char *const stored_names[] = {"subkey", "decrypt_subkey"};
    const char *const *names = use->spec->mode == KL_KEYS_LUT ? lut_names : stored_names;
    key_signals keys = {0};
    for (uint32_t i = 0; i < KL_MAX_USE_INPUTS; i++) {
        if (input_width(use, i) > 0) {
            keys.items[i] = kl_input(module, kl_rtl_format(use->spec->rtl, "%s%s", stem, names[i]),
                                     input_width(use, i));
        }
    }
    return keys;
}

/* All words of one direction's subkeys, in the order of the value's. */
static kl_sig subkeys_of(const kl_subkey_use *use, const key_signals *keys, kl_module *module,
                         bool decrypt)
{
    const kl_sig input = keys->items[decrypt && use->spec->unified];
    if (input.module) {
        return input;
    }
    kl_sig *words = kl_rtl_signals(use->spec->rtl, use->words);
    for (uint32_t i = 0; i < use->words; i++) {
        const kl_site site = kl_site_at(use->sites, use->first_site + i, decrypt);
        words[use->words - 1 - i] =
            kl_constant(module, (uint32_t)use->sites->word_bits,
                        kl_subkey_value(&use->spec->fixed_subkeys, use->sites, site));
    }
    return kl_concat(words, use->words);
}

static kl_sig operate(const kl_subkey_use *use, kl_site_operation operation, const char *name,
                      kl_sig word, kl_sig subkey)
{
    switch (operation) {
    case KL_SITE_XOR:
        return kl_xor(word, subkey);
    case KL_SITE_ADD:
        return kl_add(word, subkey);
    case KL_SITE_SUBTRACT:
        return kl_subtract(word, subkey);
    default:
        return kl_call(name, use->spec->multiplier, KL_SIGS(word, subkey));
    }
}

static kl_sig combine_directly(const kl_subkey_use *use, const char *name, kl_sig word,
                               const kl_sig subkeys[2], kl_sig decrypt)
{
    const kl_site_operation forward = operation_of(use, false);
    const kl_site_operation backward = operation_of(use, true);
    if (forward == backward) {
        return operate(use, forward, name, word, kl_mux(decrypt, subkeys[1], subkeys[0]));
    }
    if (forward == KL_SITE_ADD && backward == KL_SITE_SUBTRACT) {
        const kl_sig addend = kl_mux(decrypt, kl_not(subkeys[1]), subkeys[0]);
        return kl_slice(kl_add_with_carry("sum", word, addend, decrypt), 0, kl_width(word));
    }
    return kl_mux(decrypt, operate(use, backward, name, word, subkeys[1]),
                  operate(use, forward, name, word, subkeys[0]));
}

static kl_sig combine_word_by_tables(const kl_subkey_use *use, const char *name, uint32_t number,
                                     kl_sig word, const key_signals *keys, kl_sig decrypt)
{
    kl_table_site site = {use->spec, use->sites, use->first_site + number, name,
                          .decrypt = decrypt};
    if (use->spec->mode == KL_KEYS_LUT) {
        const uint32_t luts = (uint32_t)kl_site_luts(use->sites, site.index);
        site.data = kl_word(keys->items[0], luts, number);
        site.enable = kl_word(keys->items[1], luts, number);
    }
    return kl_combine_by_tables(&site, word);
}

static kl_sig combine(const kl_subkey_use *use, const char *name, kl_sig value,
                      const key_signals *keys, kl_sig decrypt)
{
    const kl_key_mode mode = use->spec->mode;
    const bool by_tables = mode == KL_KEYS_LUT ||
                           (mode == KL_KEYS_FIXED && operation_of(use, false) == KL_SITE_MULTIPLY);
    const bool only_xors =
        operation_of(use, false) == KL_SITE_XOR && operation_of(use, true) == KL_SITE_XOR;
    const uint32_t count = only_xors && !by_tables ? 1 : use->words;
    const uint32_t bits = kl_width(value) / count;
    kl_sig *results = kl_rtl_signals(use->spec->rtl, count);
    for (uint32_t number = 0; number < count; number++) {
        const uint32_t place = count - 1 - number;
        const kl_sig word = kl_word(value, bits, place);
        const char *stem = count > 1 ? kl_rtl_format(use->spec->rtl, "%s%u", name, number) : name;
        if (by_tables) {
            results[place] = combine_word_by_tables(use, stem, number, word, keys, decrypt);
        } else {
            const kl_sig subkeys[] = {
                kl_word(subkeys_of(use, keys, value.module, false), bits, place),
                kl_word(subkeys_of(use, keys, value.module, true), bits, place)};
            results[place] = combine_directly(use, stem, word, subkeys, decrypt);
        }
    }
    return kl_concat(results, count);
}

static const char *unit_name(const kl_subkey_use *use, uint32_t width)
{
    static const char *const verbs[] = {"xor", "add", "subtract", "multiply"};
    static const char *const forms[] = {"xor", "add", "multiply"};
    kl_rtl *rtl = use->spec->rtl;
    if (use->spec->mode == KL_KEYS_LUT) {
        kl_site_tables tables;
        kl_shape_tables(&tables, use->sites, use->first_site);
        return kl_rtl_format(rtl, "%s_%s%u_by_table", use->spec->prefix, forms[tables.form], width);
    }
    return kl_rtl_format(rtl, "%s_%s_or_%s%u", use->spec->prefix,
                         input_width(use, 0) > 0 ? verbs[operation_of(use, false)] : "pass",
                         input_width(use, 1) > 0 ? verbs[operation_of(use, true)] : "pass", width);
}

/* In a module of its own, the choice between subkeys waits for the value. Made at the start of a
 * step, it would be carried through the stages. */
static kl_module *unit_of(const kl_subkey_use *use, uint32_t width)
{
    const char *name = unit_name(use, width);
    kl_module *unit = kl_module_find(use->spec->rtl, name);
    if (unit) {
        return unit;
    }
    unit = kl_module_new(use->spec->rtl, name);
    kl_module_describe(unit, "Combines a value with %s.",
                       use->spec->mode == KL_KEYS_LUT
                           ? "a subkey whose tables are in reloadable LUTs"
                           : "the subkey of its direction");
    const kl_sig value = kl_input(unit, "value", width);
    const kl_sig decrypt =
        use->spec->unified ? kl_input(unit, "decrypt", 1) : kl_constant(unit, 1, 0);
    const key_signals keys = add_inputs(use, unit, "");
    kl_output(unit, "value", combine(use, "word", value, &keys, decrypt));
    return unit;
}

kl_sig kl_build_subkey_use(const kl_subkey_use *use, const char *name, kl_sig value, kl_sig decrypt)
{
    const kl_keyed_spec *spec = use->spec;
    const key_signals keys = add_inputs(use, value.module, kl_rtl_format(spec->rtl, "%s_", name));
    if (spec->mode == KL_KEYS_FIXED || (spec->mode == KL_KEYS_STORED && !spec->unified)) {
        const kl_sig unless_one_way = spec->unified ? decrypt : kl_constant(value.module, 1, 0);
        return kl_name(name, combine(use, name, value, &keys, unless_one_way));
    }
    kl_sig arguments[2 + KL_MAX_USE_INPUTS] = {value, decrypt};
    size_t count = spec->unified ? 2 : 1;
    for (uint32_t i = 0; i < KL_MAX_USE_INPUTS; i++) {
        if (keys.items[i].module) {
            arguments[count++] = keys.items[i];
        }
    }
    return kl_name(name, kl_call(name, unit_of(use, kl_width(value)), arguments, count));
}

static void connect_luts(const kl_subkey_use *use, const kl_subkey_source *source, kl_sig *signals)
{
    const uint32_t first = luts_before(use, 0, use->first_site);
    const uint32_t end = first + input_width(use, 0);
    kl_sig *data = kl_rtl_signals(use->spec->rtl, end - first);
    kl_sig *enables = kl_rtl_signals(use->spec->rtl, end - first);
    size_t count = 0;
    for (uint32_t lut = first; lut < end; count++) {
        const uint32_t lane = lut % KL_RELOAD_ROW_LUTS;
        const uint32_t run = KL_MIN(end - lut, KL_RELOAD_ROW_LUTS - lane);
        data[count] = kl_slice(source->reload_word, lane, run);
        enables[count] = kl_repeat(kl_bit(source->row_enables, lut / KL_RELOAD_ROW_LUTS), run);
        lut += run;
    }
    signals[0] = kl_concat(data, count);
    signals[1] = kl_concat(enables, count);
}

uint32_t kl_connect_subkey_use(const kl_subkey_use *use, const kl_subkey_source *source,
                               kl_sig signals[KL_MAX_USE_INPUTS])
{
    if (use->spec->mode == KL_KEYS_LUT) {
        connect_luts(use, source, signals);
        return KL_MAX_USE_INPUTS;
    }
    uint32_t count = 0;
    kl_sig *words = kl_rtl_signals(use->spec->rtl, use->words);
    for (uint32_t input = 0; input < KL_MAX_USE_INPUTS; input++) {
        if (input_width(use, input) == 0) {
            continue;
        }
        for (uint32_t i = 0; i < use->words; i++) {
            const kl_site site = kl_site_at(use->sites, use->first_site + i, input == 1);
            words[use->words - 1 - i] = source->stored[site.subkey];
        }
        signals[count++] = kl_concat(words, use->words);
    }
    return count;
}

const kl_sig *kl_stored_words(kl_rtl *rtl, const kl_stored_schedule *schedule, uint32_t word_bits)
{
    kl_sig *words = kl_rtl_signals(rtl, KL_MAX_SUBKEY_BYTES);
    size_t number = 0;
    for (uint32_t i = 0; i < schedule->count; i++) {
        const kl_sig subkeys = schedule->subkeys[i];
        number += !subkeys.module;
        for (uint32_t left = subkeys.module ? kl_width(subkeys) / word_bits : 0; left > 0; left--) {
            words[number++] = kl_word(subkeys, word_bits, left - 1);
        }
    }
    return words;
}
