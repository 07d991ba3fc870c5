#include "support/random_rtl.h"

#include <stdlib.h>

#include "rtl/registers.h"
#include "support/random_memories.h"
#include "support/signal_pool.h"

enum {
    INPUT_COUNT = 4,
    SECRET_INPUTS = 2,
    DEEPEST_LEVEL = 2,
    WIDEST_PRODUCT = 9 /* wider ones only take long to synthesise */
};

typedef struct {
    signal_pool pool;
    uint32_t features;
    uint32_t level;
    KL_LIST(pooled_signal) open_registers;
    KL_LIST(pooled_signal) open_wires;
    kl_module *callee; /* the newest, for further instances */
    uint32_t callee_widths[INPUT_COUNT];
} draft;

static kl_module *draw_module(kl_rtl *rtl, const char *name, const draft *parent,
                              uint32_t widths[INPUT_COUNT]);

typedef kl_sig binary_operator(kl_sig a, kl_sig b);

static kl_sig on_any(draft *d, binary_operator *operation, uint32_t width)
{
    const kl_sig a = draw_signal(&d->pool, width);
    return operation(a, draw_signal(&d->pool, width));
}

static kl_sig on_public(draft *d, binary_operator *operation, uint32_t width)
{
    const kl_sig a = draw_public(&d->pool, width);
    return operation(a, draw_public(&d->pool, width));
}

static kl_sig step_not(draft *d, uint32_t width)
{
    return kl_not(draw_signal(&d->pool, width));
}

static kl_sig step_and(draft *d, uint32_t width)
{
    return on_any(d, kl_and, width);
}

static kl_sig step_or(draft *d, uint32_t width)
{
    return on_public(d, kl_or, width);
}

static kl_sig step_xor(draft *d, uint32_t width)
{
    return on_any(d, kl_xor, width);
}

static kl_sig step_mux(draft *d, uint32_t width)
{
    const kl_sig select = draw_public(&d->pool, 1);
    const kl_sig when_one = draw_signal(&d->pool, width);
    return kl_mux(select, when_one, draw_signal(&d->pool, width));
}

/* An operand may be zero only as a product, whose shares are not. */
static kl_sig step_merge(draft *d, uint32_t width)
{
    const kl_sig select = draw_public(&d->pool, 1);
    const kl_sig first = kl_gate(select, draw_signal(&d->pool, width));
    kl_sig second = kl_gate(kl_not(select), draw_signal(&d->pool, width));
    if (one_in(&d->pool, 2)) {
        second = kl_and(second, draw_signal(&d->pool, width));
    }
    return kl_merge(KL_SIGS(first, second));
}

static kl_sig step_permute(draft *d, uint32_t width)
{
    const kl_sig value = draw_signal(&d->pool, width);
    return width % 8 == 0 ? kl_reverse_bytes(value)
                          : kl_rotate_down(value, kl_random_below(d->pool.random, 2 * width));
}

static kl_sig step_call(draft *d, uint32_t width)
{
    if (d->level == DEEPEST_LEVEL) {
        return step_xor(d, width);
    }
    kl_rtl *rtl = kl_module_rtl(d->pool.module);
    if (!d->callee || one_in(&d->pool, 3)) {
        const char *name =
            kl_rtl_format(rtl, "%s_%zu", kl_module_name(d->pool.module), d->pool.signals.count);
        d->callee = draw_module(rtl, name, d, d->callee_widths);
    }
    kl_sig arguments[INPUT_COUNT];
    for (uint32_t i = 0; i < INPUT_COUNT; i++) {
        arguments[i] = i < SECRET_INPUTS ? draw_signal(&d->pool, d->callee_widths[i])
                                         : draw_public(&d->pool, d->callee_widths[i]);
    }
    const kl_sig y = kl_call("part", d->callee, arguments, INPUT_COUNT);
    pool_add(&d->pool, y, d->pool.drew_secret);
    return kl_result(y, "z");
}

static kl_sig step_add(draft *d, uint32_t width)
{
    return on_public(d, kl_add, width);
}

static kl_sig step_subtract(draft *d, uint32_t width)
{
    return on_public(d, kl_subtract, width);
}

static kl_sig step_multiply(draft *d, uint32_t width)
{
    return on_public(d, kl_multiply, KL_MIN(width, (uint32_t)WIDEST_PRODUCT));
}

/* Wide operands would never be equal. */
static kl_sig step_equal(draft *d, uint32_t width)
{
    return on_public(d, kl_equal, 1 + width % 4);
}

static kl_sig step_lookup(draft *d, uint32_t width)
{
    uint64_t entries[1 << 4];
    const uint32_t entry_width = KL_MIN(width, 64U);
    draw_entries(&d->pool, entries, KL_COUNT(entries), entry_width);
    const uint32_t address_width = 1 + kl_random_below(d->pool.random, 4);
    return kl_lookup(draw_public(&d->pool, address_width), entries, entry_width);
}

static kl_sig step_pick(draft *d, uint32_t width)
{
    const kl_sig one_hot = kl_decode(draw_public(&d->pool, 2), 3);
    return kl_pick(one_hot, draw_signal(&d->pool, 3 * width));
}

static kl_sig step_delay(draft *d, uint32_t width)
{
    return kl_registered("late", draw_signal(&d->pool, width));
}

static kl_sig step_hold(draft *d, uint32_t width)
{
    const kl_sig enable = enabled_in_reset(draw_public(&d->pool, 1));
    return kl_registered_if("held", draw_signal(&d->pool, width), enable);
}

/* Whether a signal that gets its value later may take a secret. */
static bool reserve_secret(draft *d)
{
    d->pool.drew_secret = (d->features & WITH_SECRETS) && one_in(&d->pool, 2);
    return d->pool.drew_secret;
}

static kl_sig new_state(draft *d, uint32_t width, bool is_secret)
{
    const uint64_t value = kl_random_next(d->pool.random) >> (64 - KL_MIN(width, 64U));
    const kl_sig state = kl_register_with_reset(d->pool.module, "state", width, value);
    KL_PUSH(d->open_registers, (pooled_signal){state, is_secret, false});
    return state;
}

static kl_sig step_state(draft *d, uint32_t width)
{
    return new_state(d, width, reserve_secret(d));
}

static kl_sig step_wire(draft *d, uint32_t width)
{
    const kl_sig wire = kl_wire(d->pool.module, "ahead", width);
    const bool is_secret = reserve_secret(d);
    KL_PUSH(d->open_wires, (pooled_signal){wire, is_secret, false});
    return wire;
}

static const struct {
    kl_sig (*take)(draft *d, uint32_t width);
    uint32_t needs;
} steps[] = {
    {step_not, 0},
    {step_and, 0},
    {step_and, 0},
    {step_or, 0},
    {step_xor, 0},
    {step_xor, 0},
    {step_mux, 0},
    {step_merge, 0},
    {step_permute, 0},
    {step_call, 0},
    {step_call, 0},
    {step_add, WITH_WORD_OPERATORS},
    {step_subtract, WITH_WORD_OPERATORS},
    {step_multiply, WITH_WORD_OPERATORS},
    {step_equal, WITH_WORD_OPERATORS},
    {step_lookup, WITH_WORD_OPERATORS},
    {step_pick, WITH_WORD_OPERATORS},
    {step_delay, WITH_DELAYS},
    {step_hold, WITH_STATE},
    {step_state, WITH_STATE},
    {step_wire, WITH_STATE},
};

static void take_step(draft *d, uint32_t index)
{
    d->pool.drew_secret = false;
    const kl_sig result = steps[index].take(d, draw_width(&d->pool));
    pool_add(&d->pool, one_in(&d->pool, 3) ? kl_name("named", result) : result,
             d->pool.drew_secret);
}

/* The top takes every step once, in a random order, and a module below it takes a few. */
static void take_steps(draft *d)
{
    uint32_t deck[KL_COUNT(steps)];
    uint32_t left = 0;
    for (uint32_t i = 0; i < KL_COUNT(steps); i++) {
        if ((steps[i].needs & ~d->features) == 0) {
            deck[left++] = i;
        }
    }
    const uint32_t count = d->level == 0 ? left : 1 + kl_random_below(d->pool.random, 7);
    for (uint32_t taken = 0; taken < count && left > 0; taken++) {
        if ((d->features & WITH_MEMORIES) && d->level == 0 && taken == count / 2) {
            add_random_memories(&d->pool);
        }
        const uint32_t card = kl_random_below(d->pool.random, left);
        take_step(d, deck[card]);
        deck[card] = deck[--left];
    }
}

/* A wire takes a register, so that no loop is combinational. */
static void close_loops(draft *d)
{
    for (size_t i = 0; i < d->open_wires.count; i++) {
        const pooled_signal wire = d->open_wires.items[i];
        kl_drive(wire.signal, new_state(d, kl_width(wire.signal), wire.is_secret));
    }
    for (size_t i = 0; i < d->open_registers.count; i++) {
        const pooled_signal state = d->open_registers.items[i];
        const uint32_t width = kl_width(state.signal);
        const kl_sig next =
            state.is_secret ? draw_signal(&d->pool, width) : draw_public(&d->pool, width);
        kl_next(state.signal, next, one_in(&d->pool, 2) ? draw_public(&d->pool, 1) : (kl_sig){0});
    }
}

static kl_module *draw_module(kl_rtl *rtl, const char *name, const draft *parent,
                              uint32_t widths[INPUT_COUNT])
{
    static const char *const inputs[INPUT_COUNT] = {"a", "b", "c", "steady"};
    kl_module *module = kl_module_new(rtl, name);
    draft d = {
        .pool = {module, parent->pool.random, .hides_signals = parent->features & WITHOUT_FOLDING},
        .features = parent->features,
        .level = parent->pool.module ? parent->level + 1 : 0,
    };
    for (uint32_t i = 0; i < INPUT_COUNT; i++) {
        widths[i] = draw_width(&d.pool);
        pool_add(&d.pool, kl_input(module, inputs[i], widths[i]),
                 (d.features & WITH_SECRETS) && i < SECRET_INPUTS);
    }
    take_steps(&d);
    close_loops(&d);
    kl_output(module, "y", draw_signal(&d.pool, draw_width(&d.pool)));
    kl_output(module, "z", fold_unread(&d.pool, d.level == 0 ? 37 : draw_width(&d.pool)));
    free(d.open_wires.items);
    free(d.open_registers.items);
    free(d.pool.signals.items);
    return module;
}

kl_module *random_module(kl_rtl *rtl, uint64_t seed, uint32_t features)
{
    kl_random random = kl_random_start(seed, 0);
    const draft outside = {.pool.random = &random, .features = features};
    uint32_t widths[INPUT_COUNT];
    return draw_module(rtl, features & WITHOUT_FOLDING ? "unfolded" : "random", &outside, widths);
}
