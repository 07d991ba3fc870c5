/* What a circuit with few ANDs computes, and what it costs. */
#include "logic/sbox/ands.h"

#include <stdlib.h>

/* Gate equivalents with two shares. */
static const double gadget_ge = 35;
static const double wait_ge = 2 * 4;
static const double xor_ge = 2 * 2.3;
static const double selection_ge = 2 * 1.1;

void kl_sbox_ands_free(kl_sbox_ands *circuit)
{
    kl_xor_network_free(&circuit->network);
}

/* Halving the variables leaves most products to the last level, so that few have to wait. */
uint32_t kl_sbox_first_factor(uint32_t monomial, uint32_t bits)
{
    const uint32_t half = bits / 2;
    const uint32_t low = monomial & ((1U << half) - 1);
    if (low == 0) {
        return kl_sbox_first_factor(monomial >> half, bits - half) << half;
    }
    return low == monomial ? kl_sbox_first_factor(monomial, half) : low;
}

static uint32_t gather_bits(uint32_t value, uint32_t mask)
{
    uint32_t gathered = 0;
    for (uint32_t place = 0; mask; mask &= mask - 1, place++) {
        gathered |= (uint32_t)((value & mask & -mask) != 0) << place;
    }
    return gathered;
}

static uint32_t monomial_value(uint32_t monomial, uint32_t variables)
{
    return (variables & monomial) == monomial;
}

/* A bit for each row. `signals` is scratch. */
static uint64_t evaluate_rows(const kl_sbox_ands *circuit, uint32_t box, uint32_t inner,
                              uint8_t *signals)
{
    const kl_xor_network *network = &circuit->network;
    for (uint32_t input = 0; input < network->input_count; input++) {
        signals[input] = (uint8_t)monomial_value(input + 1, inner);
    }
    for (size_t i = 0; i < network->gates.count; i++) {
        const kl_xor_gate gate = network->gates.items[i];
        signals[network->input_count + i] = signals[gate.left] ^ signals[gate.right];
    }
    const uint32_t count = kl_sbox_ands_rows(circuit) * circuit->terms;
    uint64_t rows = circuit->constants[box];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t signal = network->outputs[box * count + i];
        rows ^= signal == KL_NONE ? 0 : (uint64_t)signals[signal] << (i / circuit->terms);
    }
    return rows;
}

static uint32_t evaluate_output(const kl_sbox_ands *circuit, uint64_t rows, uint32_t outer)
{
    const uint32_t width = circuit->output_bits;
    const uint32_t full = (1U << kl_sbox_ands_outer_bits(circuit)) - 1;
    uint64_t output = rows;
    if (full && outer == full) {
        output ^= rows >> (full * width);
    }
    for (uint32_t m = 1; 2 * m < full; m++) {
        const uint64_t left = rows >> (m * width) ^ -(uint64_t)monomial_value(full - m, outer);
        const uint64_t right = rows >> ((full - m) * width) ^ -(uint64_t)monomial_value(m, outer);
        output ^= left & right;
    }
    return (uint32_t)output & ((1U << width) - 1);
}

bool kl_sbox_ands_check(const kl_sbox_ands *circuit, const kl_sbox_set *set, kl_error *error)
{
    if (circuit->boxes != set->count || circuit->input_bits != set->input_bits ||
        circuit->output_bits != set->output_bits) {
        return KL_FAIL(error, KL_CHECK_FAILED,
                       "the circuit is for another number or size of boxes");
    }
    uint8_t *signals = kl_alloc(circuit->network.input_count + circuit->network.gates.count, 1);
    const uint32_t last = (1U << set->input_bits) - 1;
    bool ok = true;
    for (uint32_t entry = 0; ok && entry < set->count << set->input_bits; entry++) {
        const uint32_t box = entry >> set->input_bits;
        const uint32_t x = entry & last;
        const uint64_t rows = evaluate_rows(circuit, box, gather_bits(x, circuit->inner), signals);
        const uint32_t y = evaluate_output(circuit, rows, gather_bits(x, last & ~circuit->inner));
        ok = y == set->tables[box][x] ||
             KL_FAIL(error, KL_CHECK_FAILED,
                     "the circuit gives 0x%02x for 0x%02x in box %u, not 0x%02x", y, x, box,
                     set->tables[box][x]);
    }
    free(signals);
    return ok;
}

static uint32_t monomial_depth(uint32_t bits)
{
    return bits > 1 ? 1 + monomial_depth((bits + 1) / 2) : 0;
}

/* Adds the cost of having all monomials of `bits` variables, `depth` cycles after the variables. */
static void price_monomials(uint32_t bits, uint32_t depth, kl_sbox_ands_cost *cost)
{
    uint32_t early[1 << KL_SBOX_MAX_INNER_BITS] = {0}; /* cycles before the end */
    for (uint32_t monomial = (1U << bits) - 1; monomial > 0; monomial--) {
        if ((monomial & (monomial - 1)) == 0) {
            cost->waits += depth;
            continue;
        }
        const uint32_t factor = kl_sbox_first_factor(monomial, bits);
        early[factor] = KL_MAX(early[factor], early[monomial] + 1);
        early[monomial ^ factor] = KL_MAX(early[monomial ^ factor], early[monomial] + 1);
        cost->ands++;
        cost->waits += early[monomial];
    }
}

static void price_rows(const kl_sbox_ands *circuit, kl_sbox_ands_cost *cost)
{
    const uint32_t rows = kl_sbox_ands_rows(circuit);
    cost->xors += (uint32_t)circuit->network.gates.count + rows * (circuit->terms - 1);
    for (uint32_t i = 0; circuit->boxes > 1 && i < circuit->network.output_count; i++) {
        cost->selections += circuit->network.outputs[i] != KL_NONE;
    }
}

kl_sbox_ands_cost kl_sbox_ands_price(const kl_sbox_ands *circuit)
{
    const uint32_t inner_bits = kl_sbox_ands_inner_bits(circuit);
    const uint32_t outer_bits = kl_sbox_ands_outer_bits(circuit);
    kl_sbox_ands_cost cost = {.and_depth = monomial_depth(KL_MAX(inner_bits, outer_bits))};
    price_monomials(inner_bits, cost.and_depth, &cost);
    price_monomials(outer_bits, cost.and_depth, &cost);
    price_rows(circuit, &cost);
    if (outer_bits > 0) {
        const uint32_t products = kl_sbox_ands_rows(circuit) / 2;
        cost.ands += products;
        cost.xors += products + 2 * (products - circuit->output_bits);
        cost.waits += circuit->output_bits;
        cost.and_depth++;
    }
    /* Constants that depend on `select` are added to one share only. */
    const double constant_ge = circuit->boxes > 1 ? kl_sbox_ands_rows(circuit) * xor_ge / 2 : 0;
    cost.masked_ge = cost.ands * gadget_ge + cost.waits * wait_ge + cost.xors * xor_ge +
                     cost.selections * selection_ge + constant_ge;
    return cost;
}
