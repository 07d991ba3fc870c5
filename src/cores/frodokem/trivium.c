/* The public matrix as one key stream of Trivium. */
#include "cores/frodokem/modules.h"

#include "cores/frodokem/unit.h"
#include "logic/trivium.h"
#include "rtl/control.h"

kl_module *frodo_trivium(const frodo_program *program)
{
    const frodo_unit u = frodo_unit_start(
        program, "trivium",
        "Makes the public matrix, row after row, as Trivium's key stream. The key is the first ten "
        "bytes of seedA; the IV is the other six, and four zeros.");
    const kl_sig seed = kl_input(u.module, "seed", FRODO_SEED_WORDS * FRODO_WORD_BITS);
    const kl_sig take = kl_input(u.module, "matrix_take", 1);
    const kl_sig multiplies = kl_or(u.is[FRODO_KEY_PRODUCT], u.is[FRODO_ENCRYPTION_PRODUCT]);
    const kl_sig loads = kl_name("loads", kl_and(u.begins, multiplies));

    const uint32_t steps = FRODO_WORD_BITS * u.spec->banks;
    const uint32_t blank_cycles = KL_TRIVIUM_BLANK_STEPS / steps;
    const uint32_t bits = kl_index_width(blank_cycles + 1);
    const kl_sig blanks = kl_register_with_reset(u.module, "blanks_left", bits, 0);
    const kl_sig warming = kl_name("warming", kl_nonzero(blanks));
    kl_next(blanks,
            kl_mux(loads, kl_constant(u.module, bits, blank_cycles), kl_step_by(blanks, -1)),
            kl_or(loads, warming));

    const kl_sig iv = kl_slice(seed, KL_TRIVIUM_LOAD_BITS, kl_width(seed) - KL_TRIVIUM_LOAD_BITS);
    const kl_trivium_signals loaded = kl_trivium_loaded(kl_slice(seed, 0, KL_TRIVIUM_LOAD_BITS),
                                                        kl_resize(iv, KL_TRIVIUM_LOAD_BITS));
    const kl_trivium_signals state = kl_trivium_registers(u.module);
    kl_trivium_signals next = state;
    kl_output(u.module, "matrix_entries", kl_trivium_advance(&next, steps));
    kl_output(u.module, "matrix_ready", kl_not(warming));
    const kl_sig moves = kl_name("moves", kl_any(KL_SIGS(loads, warming, take)));
    for (size_t i = 0; i < KL_TRIVIUM_REGISTERS; i++) {
        kl_next(state.registers[i], kl_mux(loads, loaded.registers[i], next.registers[i]), moves);
    }
    return frodo_unit_finish(&u);
}
