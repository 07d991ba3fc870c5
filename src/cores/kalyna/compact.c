/* arch=compact: three block registers round one adder and one round function.
 * compact_control.h gives the schedule. */
#include "cores/kalyna/compact_control.h"
#include "cores/kalyna/key_operands.h"
#include "cores/kalyna/protected_units.h"
#include "cores/kalyna/units.h"
#include "rtl/control.h"
#include "rtl/registers.h"

typedef struct {
    const kalyna_spec *spec;
    const kalyna_inputs *in;
    kalyna_compact_control c;
    kalyna_latencies cycles;
    kl_sig work;  /* feeds the round function */
    kl_sig held;  /* the round key, or the state while the next key is computed */
    kl_sig tweak; /* the intermediate key plus the round key's constant */
} datapath;

/* The word that a register gives in this beat. */
static kl_sig head(const datapath *d, kl_sig block)
{
    return kl_slice(block, 0, d->spec->width);
}

static kl_sig tweak_constant(const datapath *d)
{
    if (d->spec->width >= 16) {
        return kalyna_tweak_constant_of(d->c.tweak_choice, d->spec->width);
    }
    const kl_sig pair = kalyna_tweak_constant_of(d->c.tweak_choice, 16);
    return kl_mux(kl_bit(d->c.word, 0), kl_word(pair, 8, 1), kl_word(pair, 8, 0));
}

/* What the left operand takes from the head of `work`, given that word's forward round. */
static kl_sig word_before_adder(const datapath *d, kl_sig forward)
{
    return kl_merge(KL_SIGS(
        kl_gate(d->c.left_forward, forward),
        kalyna_gated_inverse_sboxes(d->spec, d->c.left_inverse, head(d, d->work), d->c.word)));
}

/* Keeps a word in step with one that passes the S-boxes on its way to the adder. */
static kl_sig beside_sboxes(const datapath *d, const char *instance, kl_sig word)
{
    return kl_delay_line(instance, "kalyna", word, d->cycles.before_adder);
}

static kl_addition operands(const datapath *d, kl_sig from_work)
{
    const kalyna_spec *spec = d->spec;
    const kalyna_compact_control *c = &d->c;
    const kl_sig constant = kl_constant(d->in->module, spec->width, kalyna_size_constant(spec));
    const kl_sig direct = kl_merge(
        KL_SIGS(kl_pick(c->block_choice, d->in->block),
                kl_choose(KL_SIGS(c->left_constant, constant, c->left_tweak, head(d, d->tweak)))));
    const kl_sig left = kl_merge(KL_SIGS(beside_sboxes(d, "left_delay", direct), from_work));
    const kl_sig right = kl_merge(KL_SIGS(
        kalyna_pick_key(c->key_choice, d->in->key, spec->width), tweak_constant(d),
        kl_choose(KL_SIGS(c->right_tweak, head(d, d->tweak), c->right_held, head(d, d->held),
                          c->right_odd, head(d, kalyna_odd_key(d->held))))));
    return (kl_addition){kl_name("left", left),
                         kl_name("right", beside_sboxes(d, "right_delay", right)), c->subtract,
                         .xor_only = c->xor_only};
}

static void build_whole_block(const datapath *d)
{
    const kalyna_compact_control *c = &d->c;
    const kalyna_round_use use = {.forward = c->left_forward, .inverse = c->left_inverse};
    const kl_addition addition = operands(d, kalyna_round_before_adder(d->spec, &use, d->work));
    const kl_sig sum = kl_name("sum", kalyna_add(d->spec, "adder", &addition));
    const kl_sig result = kalyna_round_after_adder(d->spec, d->c.unmix, sum);
    kl_next(d->work, kl_mux(c->restore_state, d->held, result),
            kl_or(c->write_work, c->restore_state));
    kl_next(d->held, result, c->write_held);
    kl_next(d->tweak, sum, c->write_tweak);
}

static void turn_key_rings(const datapath *d, kl_sig sum)
{
    const kalyna_compact_control *c = &d->c;
    const kl_sig held_tail = kl_choose(KL_SIGS(c->write_held, sum, c->save_state, head(d, d->work),
                                               c->recycle_held, head(d, d->held)));
    const kl_sig tweak_tail =
        kl_choose(KL_SIGS(c->write_tweak, sum, c->recycle_tweak, head(d, d->tweak)));
    kl_next(d->held, kl_shift_down(d->held, kl_name("held_tail", held_tail)), c->move_held);
    kl_next(d->tweak, kl_shift_down(d->tweak, kl_name("tweak_tail", tweak_tail)), c->move_tweak);
}

static kl_sig turned_work(const datapath *d, kl_sig write, kl_sig word)
{
    const kl_sig tail = kl_choose(KL_SIGS(write, word, d->c.restore_state, head(d, d->held)));
    return kl_shift_down(d->work, kl_name("work_tail", tail));
}

/* Rows shift across columns, so that happens in place, as the last word of a pass comes in. */
static kl_sig update_work(const datapath *d, kl_sig unshifted)
{
    const kl_sig work = kl_name("work_turned", unshifted);
    kl_sig next = kl_mux(d->c.shift_rows, kalyna_shift_rows(KALYNA_FORWARD, work), work);
    next =
        kl_name("work_d", kl_mux(d->c.unshift_rows, kalyna_shift_rows(KALYNA_INVERSE, work), next));
    kl_next(d->work, next, d->c.move_work);
    return next;
}

static void build_column_wide(const datapath *d)
{
    const kl_sig forward_in =
        kalyna_unit_input(d->spec, "forward", d->c.left_forward, head(d, d->work));
    const kl_addition addition =
        operands(d, word_before_adder(d, kalyna_column_round(d->spec, KALYNA_FORWARD, forward_in)));
    const kl_sig sum = kl_name("sum", kalyna_add(d->spec, "adder", &addition));
    update_work(
        d, turned_work(d, d->c.write_work, kalyna_round_after_adder(d->spec, d->c.unmix, sum)));
    turn_key_rings(d, sum);
}

static kl_sig add_in_beats(const datapath *d, kl_addition addition)
{
    if (d->cycles.adder > 0) {
        const kl_sig first = kl_is(kalyna_earlier_word(d->c.word, d->cycles.before_adder), 0);
        return kl_name("sum", kalyna_masked_add(d->spec, "adder", &addition, first));
    }
    const kl_sig carry = kl_register(d->in->module, "carry", 1);
    addition.carry_in = kl_mux(kl_is(d->c.word, 0), d->c.subtract, carry);
    const kl_sig sum = kalyna_add(d->spec, "adder", &addition);
    kl_next(carry, kl_result(sum, "carry"), (kl_sig){0});
    return kl_name("sum", sum);
}

/* MixColumn needs a whole column, so here the S-boxes of the next round come at the end of a pass.
 * A register turns a copy of each column past the first rows of the matrix, which is circulant. To
 * decrypt, the same register sums the inverse MixColumn from the matrix's first columns. */
static void build_narrow(const datapath *d)
{
    const kalyna_spec *spec = d->spec;
    const kalyna_compact_control *c = &d->c;
    const kl_sig column = kl_register(d->in->module, "column", KALYNA_COLUMN_BITS);
    const kl_sig forward =
        beside_sboxes(d, "forward_delay", kalyna_mix_first_rows(spec, column, spec->width));
    const kl_sig early_sum = add_in_beats(d, operands(d, word_before_adder(d, forward)));
    const kl_sig sum = kl_delay_line("sum_delay", "kalyna", early_sum, d->cycles.after_adder);
    const kl_sig substituted = kalyna_substitute_word(
        spec, KALYNA_FORWARD, kalyna_unit_input(spec, "sbox", c->substitute, early_sum),
        kalyna_earlier_word(c->word, d->cycles.before_adder + d->cycles.adder),
        kl_and(c->substitute, c->summing));
    kl_sig work = turned_work(d, kl_and(c->substitute, c->writing), substituted);
    kl_sig column_turned = kl_rotate_down(column, spec->width);
    if (spec->decrypts) {
        const kl_sig unmixes = kl_and(c->unmix, c->writing);
        const kl_sig terms = kalyna_without_dummy(
            spec, unmixes,
            kalyna_unmix_first_bytes(spec, kalyna_unit_input(spec, "unmix", unmixes, sum)));
        column_turned = kl_rotate_down(kl_name("column_sum", kl_xor(column, terms)), spec->width);
        const uint32_t earlier_bits = spec->block_bits - KALYNA_COLUMN_BITS;
        const kl_sig last_column =
            kl_mux(c->unmixed, column_turned, kl_slice(work, earlier_bits, KALYNA_COLUMN_BITS));
        work = kl_concat(KL_SIGS(kl_slice(work, 0, earlier_bits), last_column));
    }
    const kl_sig next_column = kl_word(update_work(d, work), KALYNA_COLUMN_BITS, 0);
    kl_next(column, kl_choose(KL_SIGS(c->load_column, next_column, c->turn_column, column_turned)),
            c->move_work);
    turn_key_rings(d, sum);
}

kalyna_outputs kalyna_compact(const kalyna_spec *spec, const kalyna_inputs *in, kl_product *product)
{
    kalyna_spec driven = *spec;
    datapath d = {
        .spec = &driven,
        .cycles = kalyna_unit_latencies(spec),
        .in = in,
        .work = kl_register(in->module, "work", spec->block_bits),
        .held = kl_register(in->module, "held", spec->block_bits),
        .tweak = kl_register(in->module, "tweak", spec->block_bits),
    };
    kalyna_outputs out = {.block = d.held};
    const uint32_t passes = kalyna_build_compact_control(spec, in, &d.c, &out);
    driven.running = out.running;
    if (spec->width == spec->block_bits) {
        build_whole_block(&d);
    } else if (spec->width == KALYNA_COLUMN_BITS) {
        build_column_wide(&d);
    } else {
        build_narrow(&d);
    }
    product->cycles = passes * (spec->block_bits / spec->width + d.cycles.total);
    product->architecture = kl_rtl_format(
        spec->rtl,
        "One datapath of %u bits, with a round function and an adder that also XORs, computes each "
        "round key just before its use and then applies it, in %u passes. Three registers of a "
        "block each hold the state, the round key and the intermediate key.",
        spec->width, passes);
    product->output_warning = "the even round keys and the state between rounds";
    return out;
}
