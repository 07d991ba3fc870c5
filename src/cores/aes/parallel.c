/* arch=parallel: the whole cipher between the ports and one register. */
#include "cores/aes/key_window.h"
#include "cores/aes/layers.h"
#include "cores/aes/phases.h"
#include "cores/aes/sboxes.h"
#include "cores/function.h"
#include "rtl/control.h"
#include "rtl/submodule.h"

static void expand_key(const aes_spec *spec, kl_sig port, kl_sig *subkeys)
{
    kl_submodule unit = kl_submodule_start(port.module, "aes_key_schedule");
    kl_module_describe(unit.module, "Every subkey, as combinational logic.");
    const aes_schedule schedule = aes_expansion_schedule(spec);
    const kl_sig key = kl_import(&unit, "key", port);
    aes_key_window window = {
        .spec = spec,
        .schedule = &schedule,
        .key = key,
        .substituted_key =
            aes_substitute_forwards(spec, "prepare", kl_slice(key, 0, AES_BLOCK_BITS)),
        .words = kl_constant(unit.module, kl_width(key), 0),
        .from_sboxes = kl_constant(unit.module, AES_WORD_BITS, 0),
    };
    const uint32_t early_steps = schedule.counts[0] - spec->subkeys;
    for (uint32_t i = 0; i < schedule.counts[0]; i++) {
        const aes_step step = aes_constant_step(unit.module, schedule.steps[0][i]);
        const kl_sig subkey = aes_move_window(&window, &step);
        window.from_sboxes = aes_substitute_forwards(
            spec, kl_rtl_format(spec->rtl, "step%u_sbox", i), aes_word_for_sboxes(&window, &step));
        if (i >= early_steps) {
            kl_export(&unit, kl_rtl_format(spec->rtl, "subkey%u", i - early_steps),
                      &subkeys[i - early_steps], subkey);
        }
    }
    kl_submodule_finish(&unit, "key_schedule");
}

/* Inputs: the state, `decrypt` in a unified core, and a subkey for each phase that takes one. */
static kl_module *round_module(const aes_spec *spec, aes_phase_run round)
{
    const char *name = kl_rtl_format(spec->rtl, "aes_%s", aes_run_name(spec->rtl, round));
    kl_module *module = kl_module_find(spec->rtl, name);
    if (module) {
        return module;
    }
    module = kl_module_new(spec->rtl, name);
    kl_module_describe(module, "The phases of a round, in the order of the module's name.");
    kl_sig state = kl_input(module, "state", AES_BLOCK_BITS);
    const kl_sig decrypt = kl_decrypt_input(module, spec->encrypts, spec->decrypts);
    const kl_sig never = kl_constant(module, 1, 0);
    uint32_t keys = 0;
    for (const aes_phase *phase = round.first; phase < round.first + round.count; phase++) {
        if (!aes_phase_takes_key(phase)) {
            state = aes_apply_phase(spec, phase, state, decrypt);
            continue;
        }
        const kl_sig key =
            kl_input(module, kl_rtl_format(spec->rtl, "key%u", keys++), AES_BLOCK_BITS);
        const kl_sig add = phase->encrypt.kind == AES_OP_ADD_KEY ? kl_not(decrypt) : never;
        const kl_sig subtract = phase->decrypt.kind == AES_OP_SUBTRACT_KEY ? decrypt : never;
        state = kl_name("keyed", aes_apply_key(state, key, add, subtract));
    }
    kl_output(module, "state", state);
    return module;
}

static kl_sig all_rounds(const aes_spec *spec, const aes_inputs *in, const kl_sig *subkeys)
{
    const aes_phases phases = aes_phases_of(spec);
    kl_sig state = in->block;
    for (uint32_t first = 0, number = 0; first < phases.count; number++) {
        const aes_phase_run round = aes_round_from(&phases, first);
        kl_sig *arguments = kl_rtl_signals(spec->rtl, 2 + round.count);
        arguments[0] = state;
        arguments[1] = in->decrypt;
        size_t count = spec->encrypts && spec->decrypts ? 2 : 1;
        for (const aes_phase *phase = round.first; phase < round.first + round.count; phase++) {
            if (aes_phase_takes_key(phase)) {
                arguments[count++] = kl_mux(in->decrypt, subkeys[phase->decrypt.subkey],
                                            subkeys[phase->encrypt.subkey]);
            }
        }
        state = kl_call(kl_rtl_format(spec->rtl, "round%u", number), round_module(spec, round),
                        arguments, count);
        first += round.count;
    }
    return state;
}

aes_outputs aes_parallel(const aes_spec *spec, const aes_inputs *in, kl_product *product)
{
    product->cycles = 1;
    product->architecture = "The key schedule and all the rounds are one combinational circuit, "
                            "with a register at its output.";
    kl_sig subkeys[AES_MAX_SUBKEYS];
    expand_key(spec, in->key, subkeys);
    const kl_sig result = kl_register(in->module, "result", AES_BLOCK_BITS);
    const kl_sig done = kl_low_bit(in->module, "done");
    kl_next(result, all_rounds(spec, in, subkeys), in->start);
    kl_next(done, in->start, (kl_sig){0});
    return (aes_outputs){.ready = kl_constant(in->module, 1, 1), .done = done, .block = result};
}
