#include "cores/kalyna/sequencer.h"

#include "cores/kalyna/key_operands.h"
#include "cores/round_counter.h"
#include "rtl/control.h"

static uint32_t beat_count(const kalyna_spec *spec)
{
    return spec->block_bits / spec->width;
}

static kl_sig window_register(const kalyna_sequencer *s, const char *name, uint32_t delay)
{
    const kl_sig open = kl_register_with_reset(s->unit.module, name, 1, delay == 0);
    const kl_sig opens = delay == 0 ? s->last_beat : kl_is(s->count, delay - 1);
    const kl_sig closes = kl_is(s->count, delay + beat_count(s->spec) - 1);
    kl_next(open, kl_or(opens, kl_and(open, kl_not(closes))), s->running);
    return open;
}

kl_sig kalyna_window(const kalyna_sequencer *sequencer, const char *name, uint32_t delay)
{
    return kl_is_constant(sequencer->reading, 1) ? sequencer->reading
                                                 : window_register(sequencer, name, delay);
}

static void count_with_latency(kalyna_sequencer *s, uint32_t latency)
{
    const uint32_t words = beat_count(s->spec);
    s->beat = words == 1 ? kl_constant(s->unit.module, 1, 0)
                         : kl_slice(s->count, 0, kl_index_width(words));
    s->last_read = kl_name("last_read", kl_is(s->count, words - 1));
    s->reading = window_register(s, "reading", 0);
    s->writing = window_register(s, "writing", latency);
    kl_next(s->count, kl_gate(kl_not(s->last_beat), kl_step_by(s->count, 1)), s->running);
}

static void count_beats(kalyna_sequencer *s, kl_sig start, uint32_t latency)
{
    kl_module *module = s->unit.module;
    const uint32_t beats = beat_count(s->spec) + latency;
    const bool single = beats == 1;
    s->count = s->beat = single ? kl_constant(module, 1, 0)
                                : kl_register_with_reset(module, "beat", kl_index_width(beats), 0);
    s->last_read = s->last_beat = kl_name("last_beat", kl_is(s->beat, beats - 1));
    s->reading = s->writing = kl_constant(module, 1, 1);
    s->ready = kl_name("ready", kl_and(s->waiting, kl_is(s->beat, 0)));
    s->running = kl_name("running", kl_or(start, kl_not(s->ready)));
    s->opening = kl_name("opening", kl_and(s->waiting, s->running));
    /* The beat stays at 0 until the start, so a later beat implies that the core is running. */
    s->advance = single ? s->running : s->last_beat;
    if (latency > 0) {
        count_with_latency(s, latency);
    } else if (!single) {
        kl_next(s->beat, kl_step_by(s->beat, 1), s->running);
    }
}

kalyna_sequencer kalyna_sequencer_start(const kalyna_spec *spec, const kalyna_inputs *in,
                                        uint32_t latency)
{
    kalyna_sequencer s = {.spec = spec, .unit = kl_submodule_start(in->module, "kalyna_control")};
    kl_module *module = s.unit.module;
    const uint32_t beats = beat_count(spec) + latency;
    kl_module_describe(module,
                       "The schedule: one register for each step, of which one is high. "
                       "Each step takes %u cycle%s.",
                       beats, beats == 1 ? "" : "s");
    const kl_sig start = kl_import(&s.unit, "start", in->start);
    s.decrypt = kl_import(&s.unit, "decrypt", in->decrypt);
    s.encrypt = kl_name("encrypt", kl_not(s.decrypt));
    s.waiting = kl_register_with_reset(module, "waiting", 1, 1);
    count_beats(&s, start, latency);
    const uint32_t last = spec->even_keys - 1;
    s.key_count = kl_register(module, "key_count", kl_index_width(spec->even_keys));
    s.key_index = kl_name("key_index", kl_count_in_direction(s.key_count, s.decrypt, last));
    s.first_key = kl_name("first_key", kl_is(s.key_count, 0));
    s.last_key = kl_name("last_key", kl_is(s.key_count, last));
    return s;
}

kl_sig kalyna_step_register(const kalyna_sequencer *sequencer, const char *name)
{
    return kl_low_bit(sequencer->unit.module, name);
}

kl_sig kalyna_step_after(const kalyna_sequencer *sequencer, const char *name, kl_sig previous)
{
    const kl_sig step = kalyna_step_register(sequencer, name);
    kl_next(step, previous, sequencer->advance);
    return step;
}

kl_sig kalyna_word_choice(const kalyna_sequencer *sequencer, kl_sig steps)
{
    return kl_gate(steps, kl_decode(sequencer->beat, beat_count(sequencer->spec)));
}

/* Where in the key this beat reads, in steps of a column or of a narrower word. */
static kl_sig key_position(const kalyna_sequencer *sequencer, kl_sig first_word)
{
    const kalyna_spec *spec = sequencer->spec;
    if (beat_count(spec) == 1) {
        return first_word;
    }
    const uint32_t column_bits = kl_index_width(spec->columns);
    const uint32_t inner_bits = kl_width(sequencer->beat) - column_bits;
    const kl_sig column = kl_slice(sequencer->beat, inner_bits, column_bits);
    const kl_sig word = kl_add(first_word, kl_resize(column, kl_width(first_word)));
    return inner_bits == 0 ? word
                           : kl_concat(KL_SIGS(kl_slice(sequencer->beat, 0, inner_bits), word));
}

kl_sig kalyna_key_choice(const kalyna_sequencer *sequencer, kl_sig first_block, kl_sig second_block,
                         kl_sig seed)
{
    const kl_sig first_word =
        kalyna_key_word_to_read(sequencer->spec, second_block, seed, sequencer->key_index);
    const kl_sig position = kl_name("key_position", key_position(sequencer, first_word));
    return kl_gate(kl_any(KL_SIGS(first_block, second_block, seed)),
                   kl_decode(position, 1U << kl_width(position)));
}

kl_sig kalyna_tweak_choice(const kalyna_sequencer *sequencer, kl_sig steps)
{
    return kl_gate(steps, kl_decode(sequencer->key_index, sequencer->spec->even_keys));
}

void kalyna_sequencer_finish(kalyna_sequencer *s, kl_sig next_key, kl_sig final_step,
                             kalyna_outputs *out)
{
    const kl_sig done = kl_low_bit(s->unit.module, "done");
    kl_next(done, kl_and(final_step, s->last_beat), (kl_sig){0});
    kl_next(s->waiting, final_step, s->advance);
    kl_next(s->key_count, kl_gate(kl_not(s->waiting), kl_step_by(s->key_count, 1)),
            kl_or(s->waiting, kl_and(next_key, s->last_beat)));
    kl_export(&s->unit, "ready", &out->ready, s->ready);
    kl_export(&s->unit, "done", &out->done, done);
    out->running = (kl_sig){0};
    if (s->spec->protection.hides) {
        kl_export(&s->unit, "running", &out->running, s->running);
    }
    if (kl_is_protected(&s->spec->protection)) {
        kl_submodule_finish_outside(&s->unit);
    } else {
        kl_submodule_finish(&s->unit, "control");
    }
}
