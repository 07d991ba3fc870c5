#include "cores/keccak/permutation.h"

#include "base/memory.h"
#include "cores/keccak/steps.h"
#include "rtl/control.h"

enum {
    STATE_BITS = KL_KECCAK_LANE_COUNT * KL_KECCAK_LANE_BITS
};

static kl_module *round_module(kl_rtl *rtl, const char *prefix)
{
    kl_module *module = kl_module_new(rtl, kl_rtl_format(rtl, "%s_round", prefix));
    kl_module_describe(module, "One round of Keccak-f[1600].");
    const kl_sig state = kl_input(module, "state", STATE_BITS);
    const kl_sig round = kl_input(module, "round", KL_KECCAK_ROUND_BITS);
    const kl_sig parities = kl_keccak_parities(state);
    const kl_sig before = kl_name("last_parities", kl_keccak_last_parities(parities));
    const kl_sig mixed = kl_name("mixed", kl_keccak_theta(state, parities, before));
    const kl_sig rotated = kl_name("rotated", kl_keccak_rho(mixed));
    const kl_sig substituted = kl_name("substituted", kl_keccak_pi_chi(rotated));
    const kl_sig constant = kl_resize(kl_keccak_round_constant(round), STATE_BITS);
    kl_output(module, "state", kl_xor(substituted, constant));
    return module;
}

static kl_sig enabled_lanes(kl_sig block, kl_sig absorb)
{
    kl_sig *lanes = kl_rtl_signals(kl_module_rtl(block.module), kl_width(absorb));
    for (uint32_t i = 0; i < kl_width(absorb); i++) {
        lanes[i] = kl_gate(kl_bit(absorb, i), kl_word(block, KL_KECCAK_LANE_BITS, i));
    }
    return kl_name("lanes", kl_concat(lanes, kl_width(absorb)));
}

/* With its selects as ports, each bit is one LUT of six inputs. */
static kl_module *next_state_module(kl_rtl *rtl, const char *prefix, uint32_t rate_bits)
{
    kl_module *module = kl_module_new(rtl, kl_rtl_format(rtl, "%s_next", prefix));
    kl_module_describe(
        module, "Chooses the next state: the round's result, or the old one with a block added.");
    const kl_sig running = kl_input(module, "running", 1);
    const kl_sig permuted = kl_input(module, "permuted", STATE_BITS);
    const kl_sig clear = kl_input(module, "clear", 1);
    const kl_sig state = kl_input(module, "state", STATE_BITS);
    const kl_sig block = kl_input(module, "block", rate_bits);
    const kl_sig absorb = kl_input(module, "absorb", rate_bits / KL_KECCAK_LANE_BITS);
    const kl_sig lanes = enabled_lanes(block, absorb);
    const kl_sig absorbed = kl_xor(kl_gate(kl_not(clear), state), kl_resize(lanes, STATE_BITS));
    kl_output(module, "state", kl_mux(running, permuted, kl_name("absorbed", absorbed)));
    return module;
}

kl_module *kl_keccak_lane_permutation_module(kl_rtl *rtl, const char *name, uint32_t rate_bits)
{
    kl_module *module = kl_module_new(rtl, name);
    kl_module_describe(module,
                       "Keccak-f[1600] in 24 cycles from start_i. While idle, the state takes "
                       "block_i by XOR, after it has been zeroed if clear_i is high.");
    const kl_sig start = kl_input(module, "start", 1);
    const kl_sig clear = kl_input(module, "clear", 1);
    const kl_sig block = kl_input(module, "block", rate_bits);
    const kl_sig absorb = kl_input(module, "absorb", rate_bits / KL_KECCAK_LANE_BITS);
    const kl_sig state = kl_register(module, "state", STATE_BITS);
    const kl_sig round = kl_register_with_reset(module, "round", KL_KECCAK_ROUND_BITS, 0);
    const kl_sig busy = kl_low_bit(module, "busy");

    const kl_sig running = kl_name("running", kl_or(start, busy));
    const kl_sig goes_on = kl_name("goes_on", kl_not(kl_is(round, KL_KECCAK_ROUNDS - 1)));
    const kl_sig following = kl_step_by(round, 1);
    kl_next(round, kl_gate(goes_on, following), running);
    kl_next(busy, goes_on, running);

    const kl_sig permuted = kl_call("round", round_module(rtl, name), KL_SIGS(state, round));
    const kl_sig operands[] = {running, permuted, clear, state, block, absorb};
    kl_module *next = next_state_module(rtl, name, rate_bits);
    kl_next(state, kl_call("next", next, operands, KL_COUNT(operands)), (kl_sig){0});
    kl_output(module, "state", state);
    kl_output(module, "busy", busy);
    return module;
}
