/* The order of passes. Declared in parts.h. */
#include "cores/keccak/parts.h"

#include "rtl/control.h"
#include "rtl/registers.h"

enum {
    NO_ROUND = (1 << KL_KECCAK_ROUND_BITS) - 1
};

keccak_counter keccak_count_words(const keccak_spec *spec, const char *name, kl_sig step)
{
    kl_module *module = step.module;
    if (spec->words == 1) {
        return (keccak_counter){kl_constant(module, 1, 0), kl_constant(module, 1, 1)};
    }
    const uint32_t width = kl_index_width(spec->words);
    const char *last_name = kl_rtl_format(kl_module_rtl(module), "last_%s", name);
    const keccak_counter counter = {kl_register_with_reset(module, name, width, 0),
                                    kl_low_bit(module, last_name)};
    kl_next(counter.number, kl_step_by(counter.number, 1), step);
    kl_next(counter.is_last, kl_is(counter.number, spec->words - 2), step);
    return counter;
}

static keccak_control sequence(const keccak_spec *spec, const keccak_requests *requests)
{
    kl_module *module = requests->offered.module;
    const kl_sig exchanging = kl_register_with_reset(module, "exchanging", 1, 1);
    const kl_sig ended = kl_low_bit(module, "message_ended");
    keccak_control control = {
        .round = kl_register_with_reset(module, "round", KL_KECCAK_ROUND_BITS, NO_ROUND),
        .has_state = kl_low_bit(module, "has_state"),
        .absorbing = kl_and(exchanging, kl_not(ended)),
        .squeezing = kl_name("squeezes", kl_and(exchanging, ended)),
        .advance = kl_name("advances", kl_or(kl_not(exchanging),
                                             kl_mux(ended, requests->wanted, requests->offered))),
    };
    control.word = keccak_count_words(spec, "word", control.advance);
    control.is_first_word = spec->words == 1 ? control.word.is_last : kl_is(control.word.number, 0);

    const kl_sig pass_ends = kl_name("pass_ends", kl_and(control.advance, control.word.is_last));
    const kl_sig following = kl_step_by(control.round, 1);
    kl_next(control.round, kl_gate(kl_not(exchanging), following), pass_ends);
    kl_next(exchanging, kl_is(control.round, KL_KECCAK_ROUNDS - 2), pass_ends);
    kl_next(control.has_state, kl_constant(module, 1, 1), pass_ends);
    kl_next(ended, kl_or(ended, kl_and(exchanging, requests->is_last)), pass_ends);
    kl_clear_registers(spec->is_extendable
                           ? requests->stop
                           : kl_name("finishes", kl_and(pass_ends, control.squeezing)));
    return control;
}

keccak_control keccak_sequence(const keccak_spec *spec, const keccak_requests *requests)
{
    kl_submodule unit = kl_submodule_start(requests->offered.module, "keccak_control");
    kl_module_describe(unit.module,
                       "Counts words and rounds. The pass of the last round exchanges a block, and "
                       "is the only one that waits for the interface.");
    keccak_requests inside = {0};
    inside.offered = kl_import(&unit, "offered", requests->offered);
    inside.is_last = kl_import(&unit, "last_block", requests->is_last);
    inside.wanted = kl_import(&unit, "wanted", requests->wanted);
    inside.stop = kl_import(&unit, "stop", requests->stop);
    keccak_control control = sequence(spec, &inside);
    kl_export(&unit, "word", &control.word.number, control.word.number);
    kl_export(&unit, "first_word", &control.is_first_word, control.is_first_word);
    kl_export(&unit, "last_word", &control.word.is_last, control.word.is_last);
    kl_export(&unit, "round", &control.round, control.round);
    kl_export(&unit, "has_state", &control.has_state, control.has_state);
    kl_export(&unit, "absorbing", &control.absorbing, control.absorbing);
    kl_export(&unit, "squeezing", &control.squeezing, control.squeezing);
    kl_export(&unit, "advance", &control.advance, control.advance);
    kl_submodule_finish(&unit, "control");
    return control;
}
