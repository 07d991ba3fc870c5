#include "cores/protection/duplication.h"

#include "cores/protection/supervisor.h"
#include "rtl/control.h"
#include "rtl/mask.h"
#include "rtl/registers.h"

enum {
    SIDES = 2,
    LANES = 3,
    /* One cycle compares, and in the next its flag is seen. */
    CHECK_CYCLES = 2
};

/* The registers that say that a comparison has failed. */
typedef struct {
    kl_sig order;
    kl_sig shares[KL_MAX_SHARES];
    kl_sig repetition;
} flags;

typedef struct {
    const kl_shell *shell;
    bool spatial;
    uint32_t shares;
    const kl_bundle *supervisors[SIDES];
    const kl_bundle *datapaths[SIDES]; /* the same twice, unless spatial */
    const kl_bundle *lanes[LANES];
} parts;

static void add_clear(kl_module *module, bool shows_state)
{
    kl_clear_registers(kl_input(module, "clear", 1));
    if (shows_state) {
        kl_output(module, "state", kl_all_registers(module));
    }
}

void kl_prepare_duplication(const kl_engine *engine, kl_dup_style style)
{
    add_clear(engine->control, true);
    add_clear(engine->datapath, style == KL_DUP_SPATIAL);
}

static kl_sig new_flag(const parts *p, const char *name)
{
    return kl_low_bit(p->shell->top, name);
}

static kl_sig new_flags(const parts *p, flags *f)
{
    f->order = new_flag(p, "order_fault");
    f->repetition = p->spatial ? kl_constant(p->shell->top, 1, 0) : new_flag(p, "repeat_fault");
    for (uint32_t share = 0; share < p->shares; share++) {
        f->shares[share] = new_flag(p, kl_shell_port(p->shell, "data_fault", share));
    }
    return kl_name("fault", kl_any(KL_SIGS(f->order, f->repetition, kl_any(f->shares, p->shares))));
}

static void add_sides(parts *p, kl_sig fault, uint32_t check_cycles)
{
    const kl_shell *shell = p->shell;
    kl_module *supervisor = kl_supervisor_module(shell->engine, !p->spatial, check_cycles,
                                                 shell->product->warm_up_cycles);
    const kl_bundle *inputs = kl_bundle_add(shell->inputs, "fault", fault);
    p->supervisors[0] = kl_bundle_call("supervisor_a", supervisor, inputs, inputs);
    p->supervisors[1] = kl_bundle_call("supervisor_b", supervisor, inputs, inputs);
    p->datapaths[0] = kl_shell_add_datapath(shell, p->spatial ? "_a" : "", p->supervisors[0]);
    p->datapaths[1] =
        p->spatial ? kl_shell_add_datapath(shell, "_b", p->supervisors[1]) : p->datapaths[0];
}

/* The third lane follows the first side, but releases only when both sides say so. */
static void add_lanes(parts *p)
{
    const kl_product *product = p->shell->product;
    kl_module *lane = kl_lane_module(p->shell->engine, 8 * product->model.block_bytes * p->shares);
    for (uint32_t i = 0; i < LANES; i++) {
        const kl_sig result = kl_shell_shares(p->shell, p->datapaths[i % SIDES], "block");
        const kl_bundle *inputs = kl_bundle_add(p->supervisors[i % SIDES], "result", result);
        if (i == SIDES) {
            inputs = kl_bundle_add(inputs, "present",
                                   kl_and(kl_bundle_get(p->supervisors[0], "present"),
                                          kl_bundle_get(p->supervisors[1], "present")));
        }
        p->lanes[i] = kl_bundle_call(kl_rtl_format(product->rtl, "lane%u", i), lane, inputs, NULL);
    }
}

static kl_sig sides_differ(const kl_bundle *const *sides, const char *name)
{
    return kl_differs(kl_bundle_get(sides[0], name), kl_bundle_get(sides[1], name));
}

static kl_sig share_of(const parts *p, kl_sig shares, uint32_t share)
{
    return kl_word(shares, kl_width(shares) / p->shares, share);
}

static kl_sig held_share(const parts *p, uint32_t lane, uint32_t share)
{
    return share_of(p, kl_bundle_get(p->lanes[lane], "held"), share);
}

static kl_sig order_is_broken(const parts *p)
{
    kl_sig broken =
        kl_any(KL_SIGS(sides_differ(p->supervisors, "state"), sides_differ(p->lanes, "state"),
                       sides_differ(p->lanes + 1, "state")));
    for (uint32_t side = 0; p->shell->generator && side < (p->spatial ? SIDES : 1); side++) {
        broken = kl_or(broken, kl_bundle_get(p->datapaths[side], "stuck"));
    }
    return broken;
}

/* Twins get the same shares and the same random bits, so their shares are equal one by one. */
static kl_sig share_is_broken(const parts *p, uint32_t share)
{
    const kl_sig lanes_differ = kl_or(kl_differs(held_share(p, 0, share), held_share(p, 1, share)),
                                      kl_differs(held_share(p, 1, share), held_share(p, 2, share)));
    return p->spatial ? kl_or(lanes_differ,
                              sides_differ(p->datapaths, kl_shell_port(p->shell, "state", share)))
                      : lanes_differ;
}

/* Two runs give different shares. Their differences are a sharing of zero, which is all that is
 * ever unmasked, and only after a register has stopped its glitches. */
static kl_sig runs_differ(const parts *p)
{
    const kl_sig compare = kl_bundle_get(p->supervisors[0], "compare");
    const kl_sig second = kl_shell_shares(p->shell, p->datapaths[0], "block");
    if (p->shares == 1) {
        return kl_and(compare, kl_differs(held_share(p, 0, 0), second));
    }
    kl_sig sum = kl_constant(p->shell->top, kl_width(second) / p->shares, 0);
    for (uint32_t share = 0; share < p->shares; share++) {
        const kl_sig difference = kl_xor(held_share(p, 0, share), share_of(p, second, share));
        sum = kl_xor(sum, kl_registered(kl_shell_port(p->shell, "difference", share),
                                        kl_gate(compare, difference)));
    }
    return kl_and(kl_bundle_get(p->supervisors[0], "judge"),
                  kl_nonzero(kl_registered("difference", sum)));
}

static kl_shell_outputs vote(const parts *p)
{
    kl_sig shown[LANES];
    for (uint32_t i = 0; i < LANES; i++) {
        shown[i] = kl_bundle_get(p->lanes[i], "shown");
    }
    const uint32_t width = kl_width(shown[0]);
    const kl_sig voted = kl_call("voter", kl_voter_module(p->shell->engine, width), shown, LANES);
    return (kl_shell_outputs){
        .ready = kl_bundle_get(p->supervisors[0], "ready"),
        .done = kl_bit(voted, width - 1),
        .block = kl_slice(voted, 0, width - 1),
        .alarm = kl_or(kl_bundle_get(p->supervisors[0], "alarm"),
                       kl_bundle_get(p->supervisors[1], "alarm")),
    };
}

static uint32_t checked_latency(const parts *p, uint32_t cycles, uint32_t check_cycles)
{
    return (p->spatial ? cycles : 2 * cycles + 1) + check_cycles + 1;
}

kl_shell_outputs kl_add_duplicated_engine(const kl_shell *shell)
{
    kl_product *product = shell->product;
    parts p = {shell, product->protection.dup == KL_DUP_SPATIAL, product->protection.shares,
               .lanes = {0}};
    const uint32_t check_cycles = !p.spatial && p.shares > 1 ? CHECK_CYCLES + 1 : CHECK_CYCLES;
    flags f;
    add_sides(&p, new_flags(&p, &f), check_cycles);
    add_lanes(&p);
    kl_next(f.order, order_is_broken(&p), (kl_sig){0});
    for (uint32_t share = 0; share < p.shares; share++) {
        kl_next(f.shares[share], share_is_broken(&p, share), (kl_sig){0});
    }
    if (!p.spatial) {
        kl_next(f.repetition, runs_differ(&p), (kl_sig){0});
    }
    product->cycles = checked_latency(&p, product->cycles, check_cycles);
    if (product->decrypt_cycles > 0) {
        product->decrypt_cycles = checked_latency(&p, product->decrypt_cycles, check_cycles);
    }
    return vote(&p);
}
