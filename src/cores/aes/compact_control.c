#include "cores/aes/compact_control.h"

#include "cores/aes/sboxes.h"
#include "cores/aes/sequencer.h"
#include "rtl/control.h"
#include "rtl/registers.h"
#include "rtl/submodule.h"

typedef struct {
    const aes_spec *spec;
    const aes_schedule *schedule;
    kl_submodule unit;
    aes_step step;
    kl_sig running;
    kl_sig reading;
    kl_sig column;
    kl_sig beat_of_column; /* one-hot */
    kl_sig step_ends;
} sequencer;

uint32_t aes_gap_beats(const aes_spec *spec)
{
    return KL_MAX(AES_WORD_BITS / spec->width, aes_sbox_latency(spec));
}

/* One bit for each beat of each column, of which that of `column` is high while `enable` is. */
static kl_sig word_choice(const sequencer *s, kl_sig enable, kl_sig column)
{
    kl_sig choices[AES_COLUMNS];
    for (uint32_t i = 0; i < AES_COLUMNS; i++) {
        choices[i] =
            kl_gate(kl_and(kl_and(enable, s->reading), kl_is(column, i)), s->beat_of_column);
    }
    return kl_concat(choices, AES_COLUMNS);
}

/* To decrypt, the state's columns run last first, as the key words do. That also turns the shift of
 * the rows into its inverse. */
static void export_state(sequencer *s, kl_sig decrypt, aes_compact_control *c)
{
    kl_submodule *unit = &s->unit;
    const kl_sig *bits = s->step.bits;
    const kl_sig column_starts = kl_and(s->reading, kl_bit(s->beat_of_column, 0));
    const kl_sig block_column = kl_name("block_column", kl_xor(s->column, kl_repeat(decrypt, 2)));
    const kl_sig is_v1 = kl_constant(unit->module, 1, s->spec->variant == AES_V1);
    const bool unified = s->spec->encrypts && s->spec->decrypts;
    kl_export(unit, "block_choice", &c->block_choice,
              word_choice(s, kl_and(bits[AES_LOAD_BLOCK], s->running), block_column));
    kl_export(unit, "read_state", &c->read_state, bits[AES_READ_STATE]);
    kl_export(unit, "mix", &c->mix, kl_and(bits[AES_MIX], column_starts));
    kl_export(unit, "unmix", &c->unmix, kl_and(bits[AES_UNMIX], column_starts));
    kl_export(unit, "use_key", &c->use_key, kl_not(bits[AES_UNMIX]));
    kl_export(unit, "add_key", &c->add_key, bits[AES_ADD_KEY]);
    kl_export(unit, "subtract_key", &c->subtract_key, bits[AES_SUBTRACT_KEY]);
    kl_export(unit, "fold", &c->fold, bits[AES_FOLD]);
    kl_export(unit, "substitute", &c->substitute, bits[AES_SUBSTITUTE]);
    kl_export(unit, "feed_sboxes", &c->feed_sboxes, kl_and(bits[AES_SUBSTITUTE], s->reading));
    kl_export(unit, "inverse", &c->inverse, bits[AES_INVERSE]);
    kl_export(unit, "inverse_sboxes", &c->inverse_sboxes, kl_and(bits[AES_INVERSE], s->reading));
    kl_export(unit, "hold_state", &c->hold_state,
              kl_and(is_v1, kl_not(kl_or(bits[AES_SUBSTITUTE], s->reading))));
    kl_export(unit, "shift", &c->shift, kl_and(bits[AES_SHIFT], s->step_ends));
    kl_export(unit, "reversed", &c->reversed,
              unified ? kl_registered("decrypted", decrypt) : decrypt);
}

static kl_sig key_choice(const sequencer *s)
{
    const kl_sig *bits = s->step.bits;
    const uint32_t beats = kl_width(s->beat_of_column);
    const kl_sig both =
        kl_concat(KL_SIGS(word_choice(s, kl_and(bits[AES_LOAD_FIRST_WORDS], s->running), s->column),
                          word_choice(s, bits[AES_LOAD_LAST_WORDS], s->column)));
    return kl_slice(both, s->schedule->padding * beats, s->spec->key_words * beats);
}

static void export_key(sequencer *s, aes_compact_control *c)
{
    kl_submodule *unit = &s->unit;
    const kl_sig *bits = s->step.bits;
    const kl_sig first_byte = kl_bit(s->beat_of_column, 0);
    kl_sig use_sboxes = kl_constant(unit->module, 1, 0);
    for (uint32_t i = 0; i < AES_COLUMNS; i++) {
        use_sboxes = kl_or(use_sboxes, kl_and(bits[AES_POSITION + i], kl_is(s->column, i)));
    }
    kl_export(unit, "key_choice", &c->key_choice, key_choice(s));
    kl_export(unit, "prepare", &c->prepare, bits[AES_PREPARE]);
    kl_export(unit, "prepare_constant", &c->prepare_constant,
              kl_and(bits[AES_PREPARE], first_byte));
    kl_export(unit, "expand", &c->expand, bits[AES_EXPAND]);
    kl_export(unit, "forward", &c->forward, kl_and(bits[AES_FORWARD], s->reading));
    kl_export(unit, "backward", &c->backward, kl_and(bits[AES_BACKWARD], s->reading));
    for (uint32_t i = 0; i < AES_MAX_KEY_WORDS; i++) {
        kl_export(unit, aes_step_bit_name(s->spec->rtl, AES_SOURCE + i), &c->sources[i],
                  kl_and(bits[AES_SOURCE + i], kl_not(s->reading)));
    }
    kl_export(unit, "unrotated", &c->unrotated, bits[AES_UNROTATED]);
    kl_export(unit, "use_sboxes", &c->use_sboxes, use_sboxes);
    kl_export(unit, "constant", &c->constant,
              kl_gate(first_byte, kl_concat(&bits[AES_CONSTANT], 8)));
}

/* The gap is no longer than the reading, so the counter's top bit tells them apart. */
static kl_sig count_beats(sequencer *s, kl_sig start, kl_sig step_counter)
{
    kl_module *module = s->unit.module;
    const uint32_t words = AES_BLOCK_BITS / s->spec->width;
    const uint32_t word_bits = kl_index_width(words);
    const kl_sig beat = kl_register_with_reset(module, "beat", word_bits + 1, 0);
    const kl_sig ready = kl_name("ready", kl_and(kl_is(step_counter, 0), kl_is(beat, 0)));
    s->running = kl_name("running", kl_or(start, kl_not(ready)));
    s->reading = kl_name("reading", kl_not(kl_bit(beat, word_bits)));
    s->column = kl_name("column", kl_slice(beat, word_bits - 2, 2));
    s->beat_of_column =
        words == AES_COLUMNS
            ? kl_constant(module, 1, 1)
            : kl_name("byte_choice", kl_decode(kl_slice(beat, 0, word_bits - 2), words / 4));
    s->step_ends =
        kl_name("step_ends", kl_or(kl_and(s->step.bits[AES_LAST], kl_is(beat, words - 1)),
                                   kl_is(beat, words + aes_gap_beats(s->spec) - 1)));
    kl_next(beat, kl_gate(kl_not(s->step_ends), kl_step_by(beat, 1)), s->running);
    return ready;
}

void aes_build_compact_control(const aes_spec *spec, const aes_schedule *schedule,
                               const aes_inputs *in, aes_compact_control *control, aes_outputs *out)
{
    sequencer s = {spec, schedule, .unit = kl_submodule_start(in->module, "aes_control")};
    kl_module_describe(s.unit.module,
                       "Counts the steps and their beats. A step reads the block in %u beats, and "
                       "then has a gap of %u, in which the S-boxes serve the key schedule.",
                       AES_BLOCK_BITS / spec->width, aes_gap_beats(spec));
    const kl_sig start = kl_import(&s.unit, "start", in->start);
    const kl_sig decrypt = kl_import(&s.unit, "decrypt", in->decrypt);
    const kl_sig counter = aes_step_counter(s.unit.module, schedule);
    s.step = aes_decode_step(schedule, 0, counter, decrypt);
    kl_export(&s.unit, "ready", &out->ready, count_beats(&s, start, counter));
    kl_export(&s.unit, "done", &out->done, aes_advance_steps(counter, s.step_ends, &s.step));
    kl_export(&s.unit, "reading", &control->reading, s.reading);
    kl_export(&s.unit, "column", &control->column, s.column);
    kl_export(&s.unit, "first_column", &control->first_column, kl_is(s.column, 0));
    export_state(&s, decrypt, control);
    export_key(&s, control);
    if (kl_is_protected(&spec->protection)) {
        kl_submodule_finish_outside(&s.unit);
    } else {
        kl_submodule_finish(&s.unit, "control");
    }
}
