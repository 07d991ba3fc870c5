#include "cores/kalyna/unrolled.h"

#include "cores/function.h"
#include "cores/kalyna/key_operands.h"
#include "cores/kalyna/units.h"

static const struct {
    const char *name;
    const char *description;
} kinds[] = {
    [KALYNA_STEP_WHITEN] = {"kalyna_whiten",
                            "Whitening: the key is added, or subtracted to decrypt."},
    [KALYNA_STEP_ROUND] = {"kalyna_keyed_round", "A round, then the XOR of its key."},
    [KALYNA_STEP_LAST_ROUND] = {"kalyna_last_round", "The last round, which whitening follows."},
};

static kl_sig round_key(const kl_sig *even_keys, uint32_t number)
{
    return number % 2 == 0 ? even_keys[number / 2] : kalyna_odd_key(even_keys[number / 2]);
}

kalyna_step kalyna_step_at(const kalyna_spec *spec, const kl_sig *even_keys, uint32_t position)
{
    const uint32_t number = KL_MIN(position, spec->rounds);
    kalyna_step step = {KALYNA_STEP_ROUND, .instance = kl_rtl_format(spec->rtl, "round%u", number)};
    if (position == spec->rounds) {
        step.kind = KALYNA_STEP_LAST_ROUND;
        return step;
    }
    if (number == 0 || number == spec->rounds) {
        step.kind = KALYNA_STEP_WHITEN;
        step.instance = number == 0 ? "whiten_in" : "whiten_out";
    }
    if (spec->encrypts) {
        step.keys[step.key_count++] = round_key(even_keys, number);
    }
    if (spec->decrypts) {
        step.keys[step.key_count++] = round_key(even_keys, spec->rounds - number);
    }
    return step;
}

static kl_sig key_input(const kalyna_spec *spec, kl_module *module, kl_sig decrypt)
{
    if (!spec->encrypts || !spec->decrypts) {
        return kl_input(module, "key", spec->block_bits);
    }
    const kl_sig encrypt_key = kl_input(module, "encrypt_key", spec->block_bits);
    const kl_sig decrypt_key = kl_input(module, "decrypt_key", spec->block_bits);
    return kl_name("key", kl_mux(decrypt, decrypt_key, encrypt_key));
}

kl_module *kalyna_step_module(const kalyna_spec *spec, kalyna_step_kind kind)
{
    const bool unified = spec->encrypts && spec->decrypts;
    kl_module *module = kl_module_new(spec->rtl, kinds[kind].name);
    kl_module_describe(module, "%s", kinds[kind].description);
    kl_sig state = kl_input(module, "state", spec->block_bits);
    const kl_sig decrypt = kl_decrypt_input(module, spec->encrypts, spec->decrypts);
    if (kind == KALYNA_STEP_WHITEN) {
        const kl_addition addition = {state, key_input(spec, module, decrypt), .subtract = decrypt};
        state = kalyna_add(spec, "adder", &addition);
    } else {
        state = kalyna_either_round(spec, decrypt, state);
    }
    if (kind == KALYNA_STEP_ROUND) {
        state = kl_xor(state, key_input(spec, module, decrypt));
    }
    kl_output(module, "state", kl_name("result", state));
    if (unified) {
        kl_output(module, "decrypt", decrypt);
    }
    return module;
}

size_t kalyna_step_arguments(const kalyna_spec *spec, const kalyna_step *step, kl_sig state,
                             kl_sig decrypt, kl_sig *arguments)
{
    size_t count = 0;
    arguments[count++] = state;
    if (spec->encrypts && spec->decrypts) {
        arguments[count++] = decrypt;
    }
    for (uint32_t i = 0; i < step->key_count; i++) {
        arguments[count++] = step->keys[i];
    }
    return count;
}
