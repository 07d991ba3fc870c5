#include "cores/kalyna/key_store.h"

#include "cores/kalyna/key_operands.h"
#include "rtl/control.h"
#include "rtl/submodule.h"

typedef struct {
    kl_sig sigma1, sigma2, sigma3, sigma4, key1, key2, key3, next_tweak;
    kl_sig index;
    kl_sig last_step;
    kl_sig advance; /* this cycle ends a step */
    kl_sig begin;   /* these two only with several beats */
    kl_sig beat;    /* one-hot */
} steps;

typedef struct {
    kl_sig left_constant, left_tweak, right_tweak, key_choice, tweak_choice, finishing;
} control;

uint32_t kalyna_key_load_cycles(const kalyna_spec *spec, const kalyna_key_store *store)
{
    const uint32_t step_count = 4 * spec->even_keys + 3;
    return store->beats == 1 ? step_count + 1 : step_count * store->beats + 2;
}

kalyna_key_store kalyna_key_store_new(const kalyna_spec *spec, kl_module *module, uint32_t beats)
{
    kalyna_key_store store = {.beats = beats, .loading = kl_low_bit(module, "loading")};
    for (uint32_t index = 0; index < spec->even_keys; index++) {
        const char *name = kl_rtl_format(spec->rtl, "round_key%u", 2 * index);
        store.even_keys[index] = kl_register(module, name, spec->block_bits);
    }
    return store;
}

static kl_sig step_after(const steps *s, const char *name, kl_sig previous)
{
    const kl_sig step = kl_low_bit(previous.module, name);
    kl_next(step, previous, s->advance);
    return step;
}

/* A datapath of several beats has a fast clock, so there the first step comes from a register. */
static void start_steps(steps *s, uint32_t beats, kl_sig load, kl_sig in_flight)
{
    kl_module *module = load.module;
    const kl_sig requested = kl_low_bit(module, "requested");
    kl_next(requested, kl_or(load, kl_and(requested, in_flight)), (kl_sig){0});
    const kl_sig begin = kl_and(requested, kl_not(in_flight));
    if (beats == 1) {
        s->sigma1 = kl_name("sigma1", begin);
        s->advance = kl_constant(module, 1, 1);
        return;
    }
    s->beat = kl_register_with_reset(module, "beat", beats, 0);
    s->advance = kl_name("advance", kl_bit(s->beat, beats - 1));
    s->sigma1 = kl_low_bit(module, "sigma1");
    kl_next(s->sigma1, begin, kl_or(begin, s->advance));
    s->begin = kl_name("begin_expansion", begin);
}

static steps build_steps(const kalyna_spec *spec, uint32_t beats, kl_sig load, kl_sig in_flight)
{
    kl_module *module = load.module;
    steps s = {
        .next_tweak = kl_low_bit(module, "next_tweak"),
        .index = kl_register(module, "index", kl_index_width(spec->even_keys)),
    };
    start_steps(&s, beats, load, in_flight);
    s.sigma2 = step_after(&s, "sigma2", s.sigma1);
    s.sigma3 = step_after(&s, "sigma3", s.sigma2);
    s.sigma4 = step_after(&s, "sigma4", s.sigma3);
    s.key1 = step_after(&s, "key1", kl_or(s.sigma4, s.next_tweak));
    s.key2 = step_after(&s, "key2", s.key1);
    s.key3 = step_after(&s, "key3", s.key2);
    const kl_sig last_key = kl_name("last_key", kl_is(s.index, spec->even_keys - 1));
    s.last_step = kl_name("last_step", kl_and(s.key3, last_key));
    kl_next(s.next_tweak, kl_and(s.key3, kl_not(last_key)), s.advance);
    const kl_sig next_index = kl_step_by(s.index, 1);
    kl_next(s.index, kl_gate(s.next_tweak, next_index),
            kl_and(s.advance, kl_or(s.sigma1, s.next_tweak)));
    if (beats > 1) {
        const kl_sig first_beat = kl_or(s.begin, kl_and(s.advance, kl_not(s.last_step)));
        kl_next(s.beat, kl_shift_in(s.beat, first_beat), (kl_sig){0});
    }
    return s;
}

static void export_control(const kalyna_spec *spec, kl_submodule *unit, const steps *s,
                           kalyna_key_store *store, control *c)
{
    const kl_sig this_key = kl_name("this_key", kl_decode(s->index, spec->even_keys));
    const kl_sig new_tweak = kl_name("new_tweak", kl_or(s->sigma4, s->next_tweak));
    const kl_sig first_word =
        kl_name("first_word", kalyna_key_word_to_read(spec, s->sigma2, s->key1, s->index));
    const kl_sig reads_key = kl_any(KL_SIGS(s->sigma1, s->sigma2, s->sigma3, s->key1));
    const kl_sig earlier_keys = kl_gate(s->key3, kl_slice(this_key, 0, spec->even_keys - 1));
    kl_export(unit, "finishing", &c->finishing, kl_and(s->last_step, s->advance));
    kl_export(unit, "left_constant", &c->left_constant, s->sigma1);
    kl_export(unit, "left_tweak", &c->left_tweak, kl_or(s->key1, s->next_tweak));
    kl_export(unit, "left_forward", &store->left_forward,
              kl_any(KL_SIGS(s->sigma2, s->sigma3, s->sigma4, s->key2, s->key3)));
    kl_export(unit, "right_tweak", &c->right_tweak, kl_or(s->key2, s->key3));
    kl_export(unit, "key_choice", &c->key_choice,
              kl_gate(reads_key, kl_decode(first_word, spec->key_words)));
    kl_export(unit, "tweak_choice", &c->tweak_choice, kl_gate(new_tweak, this_key));
    kl_export(unit, "xor_only", &store->xor_only, kl_or(s->sigma2, s->key2));
    kl_export(unit, "write_work", &store->write_work,
              kl_and(s->advance, kl_or(reads_key, s->key2)));
    kl_export(
        unit, "write_keys", &store->write_keys,
        kl_gate(s->advance, kl_concat(KL_SIGS(earlier_keys, kl_or(new_tweak, s->last_step)))));
}

void kalyna_key_store_control(const kalyna_spec *spec, kalyna_key_store *store, kl_sig key,
                              kl_sig load, kl_sig in_flight)
{
    kl_submodule unit = kl_submodule_start(key.module, "kalyna_key_control");
    kl_module_describe(unit.module, "The steps of a key expansion, each of %u cycle%s.",
                       store->beats, store->beats == 1 ? "" : "s");
    const kl_sig inner_load = kl_import(&unit, "load", load);
    const steps s =
        build_steps(spec, store->beats, inner_load, kl_import(&unit, "in_flight", in_flight));
    control c;
    export_control(spec, &unit, &s, store, &c);
    kl_submodule_finish(&unit, "key_control");
    kl_next(store->loading, load, kl_or(load, c.finishing));

    /* The last key's register holds the tweak until that key, its last use, replaces it. */
    const kl_sig tweak = store->even_keys[spec->even_keys - 1];
    const kl_sig constant = kl_constant(key.module, spec->block_bits, kalyna_size_constant(spec));
    store->left = kl_choose(KL_SIGS(c.left_constant, constant, c.left_tweak, tweak));
    store->right = kl_any(KL_SIGS(kalyna_pick_key(c.key_choice, key, spec->block_bits),
                                  kalyna_tweak_constant_of(c.tweak_choice, spec->block_bits),
                                  kl_gate(c.right_tweak, tweak)));
}

void kalyna_key_store_finish(const kalyna_spec *spec, const kalyna_key_store *store, kl_sig sum)
{
    for (uint32_t index = 0; index < spec->even_keys; index++) {
        kl_next(store->even_keys[index], sum, kl_bit(store->write_keys, index));
    }
}
