/* The two short values that are needed in registers, and not a word at a time. */
#include "cores/frodokem/modules.h"

#include "cores/frodokem/coding.h"
#include "cores/frodokem/unit.h"
#include "rtl/control.h"

kl_module *frodo_message(const frodo_program *program)
{
    const frodo_unit u = frodo_unit_start(
        program, "message",
        "Holds the message mu, which moves in and out either by words or by the bits of an entry.");
    const kl_sig issue = kl_input(u.module, "issue", 1);
    const kl_sig converts = kl_input(u.module, "converts", 1);
    const kl_sig commit = kl_input(u.module, "commit", 1);
    const kl_sig entry = kl_input(u.module, "entry", FRODO_WORD_BITS);
    const kl_sig message = kl_register(u.module, "message", u.level->value_words * FRODO_WORD_BITS);
    const kl_sig first_word = kl_slice(message, 0, FRODO_WORD_BITS);

    const kl_sig by_words = kl_or(u.is[FRODO_TO_MESSAGE], u.is[FRODO_FROM_MESSAGE]);
    const kl_sig word = kl_mux(u.is[FRODO_FROM_MESSAGE], first_word, entry);
    const kl_sig bits = kl_gate(u.is[FRODO_DECODE], frodo_decode(u.level, entry));
    const kl_sig takes = kl_or(u.is[FRODO_TO_MESSAGE], u.is[FRODO_DECODE]);
    const kl_sig shifts = kl_choose(
        KL_SIGS(u.is[FRODO_FROM_MESSAGE], issue, u.is[FRODO_ENCODE], converts, takes, commit));
    kl_next(message, kl_mux(by_words, kl_shift_down(message, word), kl_shift_down(message, bits)),
            kl_name("shifts", shifts));
    kl_output(u.module, "message_word", first_word);
    return frodo_unit_finish(&u);
}

kl_module *frodo_seed(const frodo_program *program)
{
    const frodo_unit u =
        frodo_unit_start(program, "seed", "Holds seedA, the public matrix's seed.");
    const kl_sig commit = kl_input(u.module, "commit", 1);
    const kl_sig entry = kl_input(u.module, "entry", FRODO_WORD_BITS);
    const kl_sig seed = kl_register(u.module, "seed", FRODO_SEED_WORDS * FRODO_WORD_BITS);
    kl_next(seed, kl_shift_down(seed, entry), kl_and(commit, u.is[FRODO_TO_SEED]));
    kl_output(u.module, "seed", seed);
    return frodo_unit_finish(&u);
}
