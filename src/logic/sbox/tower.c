#include "logic/sbox/tower.h"

#include "logic/byte_field.h"
#include "logic/sbox/truth_table.h"
#include "logic/xor/construct.h"

enum {
    BYTE_BITS = 8,
    SUBFIELD_ORDER = 15,
    NORM_EXPONENT = 17,
    NETWORK_TRIALS = 8
};

/* The inverter of tower_module.c maps the traces of g^e N, for the first exponents e, to those
 * of g^e / N, for the second. */
static const uint8_t inverter_inputs[KL_TOWER_NIBBLE] = {0, 5, 3, 8};
static const uint8_t inverter_outputs[KL_TOWER_NIBBLE] = {12, 2, 0, 5};

/* A field element for each input of the S-box. */
typedef struct {
    uint8_t at[KL_SBOX_MAX_ENTRIES];
} element;

typedef struct {
    uint32_t polynomial;
    uint8_t generator;
} subfield;

/* The circuit's signals, as functions of its input. */
typedef struct {
    kl_truth input[BYTE_BITS];
    kl_truth operands[KL_TOWER_OPERANDS + KL_TOWER_NIBBLE];
    kl_truth norm[KL_TOWER_NIBBLE];
    kl_truth inverse[KL_TOWER_NIBBLE];
    kl_truth factors[KL_TOWER_FORMS];
    kl_truth output[BYTE_BITS];
} signals;

static subfield subfield_of(uint32_t polynomial, uint32_t root_number)
{
    uint8_t root = 2;
    while ((kl_byte_power(polynomial, root, 4) ^ root) != 1) {
        root++;
    }
    return (subfield){polynomial, kl_byte_power(polynomial, root, 1U << root_number)};
}

/* The trace, from GF(16) to a bit, of the element times a power of the generator. */
static kl_truth form(subfield field, const element *value, uint32_t exponent)
{
    uint8_t trace_of[KL_SBOX_MAX_ENTRIES] = {0};
    uint8_t member = 1;
    uint8_t scaled = kl_byte_power(field.polynomial, field.generator, exponent);
    for (uint32_t i = 0; i < SUBFIELD_ORDER; i++) {
        for (uint32_t conjugate = 1; conjugate < 16; conjugate *= 2) {
            trace_of[member] ^= kl_byte_power(field.polynomial, scaled, conjugate);
        }
        member = kl_byte_product(field.polynomial, member, field.generator);
        scaled = kl_byte_product(field.polynomial, scaled, field.generator);
    }
    element traces;
    for (uint32_t x = 0; x < KL_SBOX_MAX_ENTRIES; x++) {
        traces.at[x] = trace_of[value->at[x]];
    }
    return kl_truth_of_bit(traces.at, 0);
}

/* Karatsuba's method twice over: three points over GF(4), and at each three forms over GF(2). */
static void karatsuba_forms(subfield field, const element *value, uint32_t third_line,
                            uint32_t power, kl_truth *forms)
{
    const uint32_t lines[] = {0, 1, third_line};
    for (uint32_t i = 0; i < KL_TOWER_FORMS; i++) {
        forms[i] = form(field, value, power + lines[i / 3] + 5 * (i % 3));
    }
}

static uint8_t coordinate(uint32_t polynomial, uint8_t direction, uint8_t value)
{
    const uint8_t product = kl_byte_product(polynomial, direction, value);
    return product ^ kl_byte_power(polynomial, product, 16);
}

static signals signals_of(const kl_tower_function *function, const kl_tower_recipe *recipe)
{
    const uint32_t polynomial = function->polynomial;
    element input, left, right, norm, inverse, output;
    for (uint32_t x = 0; x < KL_SBOX_MAX_ENTRIES; x++) {
        const uint8_t value = function->before[x];
        input.at[x] = (uint8_t)x;
        left.at[x] = coordinate(polynomial, recipe->left, value);
        right.at[x] = coordinate(polynomial, recipe->right, value);
        norm.at[x] = kl_byte_power(polynomial, value, NORM_EXPONENT);
        inverse.at[x] = kl_byte_inverse(polynomial, norm.at[x]);
        output.at[x] = function->after[kl_byte_inverse(polynomial, value)];
    }
    const subfield field = subfield_of(polynomial, recipe->generator);
    const uint32_t power = recipe->norm_power % SUBFIELD_ORDER;
    signals s;
    for (uint32_t bit = 0; bit < BYTE_BITS; bit++) {
        s.input[bit] = kl_truth_of_bit(input.at, bit);
        s.output[bit] = kl_truth_of_bit(output.at, bit);
    }
    for (uint32_t bit = 0; bit < KL_TOWER_NIBBLE; bit++) {
        s.norm[bit] = form(field, &norm, inverter_inputs[bit] + power);
        s.inverse[bit] = form(field, &inverse, inverter_outputs[bit] + SUBFIELD_ORDER - power);
    }
    karatsuba_forms(field, &left, recipe->third_line, 0, s.operands);
    karatsuba_forms(field, &right, recipe->third_line, 0, s.operands + KL_TOWER_FORMS);
    karatsuba_forms(field, &inverse, recipe->third_line, recipe->inverse_power, s.factors);
    return s;
}

static size_t network_cost(const kl_xor_network *network)
{
    return network->gates.count + kl_xor_network_depth(network);
}

/* The heuristic needs few inputs, so a wide matrix goes through its transpose. */
static kl_xor_network heuristic_network(const kl_bit_matrix *matrix, kl_random *random)
{
    if (kl_xor_boyar_peralta_applies(matrix)) {
        return kl_xor_boyar_peralta(matrix, random);
    }
    kl_bit_matrix transpose = kl_bit_matrix_transpose(matrix);
    kl_xor_network backwards = kl_xor_boyar_peralta(&transpose, random);
    const kl_xor_network network = kl_xor_network_transpose(&backwards);
    kl_xor_network_free(&backwards);
    kl_bit_matrix_free(&transpose);
    return network;
}

static kl_xor_network short_network(const kl_bit_matrix *matrix)
{
    kl_xor_network best = kl_xor_network_greedy(matrix, KL_XOR_ANY_DEPTH);
    kl_random random = kl_random_start(1, 0);
    for (uint32_t trial = 0; trial < NETWORK_TRIALS; trial++) {
        kl_xor_network other = heuristic_network(matrix, &random);
        if (network_cost(&other) < network_cost(&best)) {
            kl_xor_network_free(&best);
            best = other;
        } else {
            kl_xor_network_free(&other);
        }
    }
    return best;
}

static bool solve_layer(const kl_truth *inputs, uint32_t input_count, const kl_truth *outputs,
                        uint32_t output_count, kl_tower_layer *layer)
{
    kl_bit_matrix matrix = kl_bit_matrix_new(output_count, input_count);
    bool solved = true;
    for (uint32_t row = 0; solved && row < output_count; row++) {
        kl_truth_sum sum;
        solved = kl_truth_solve(inputs, input_count, outputs[row], &sum);
        *kl_bit_matrix_row(&matrix, row) = sum.terms;
        layer->inverted |= (uint32_t)sum.constant << row;
    }
    if (solved) {
        layer->network = short_network(&matrix);
    }
    kl_bit_matrix_free(&matrix);
    return solved;
}

/* Splits the norm into sums of products, and linear terms, which join the operands. */
static bool solve_norm(signals *s, kl_tower_layer *layer)
{
    kl_truth terms[KL_TOWER_FORMS + BYTE_BITS];
    for (uint32_t i = 0; i < KL_COUNT(terms); i++) {
        terms[i] = i < KL_TOWER_FORMS
                       ? kl_truth_and(s->operands[i], s->operands[KL_TOWER_FORMS + i])
                       : s->input[i - KL_TOWER_FORMS];
    }
    kl_truth quadratic[KL_TOWER_NIBBLE] = {{{0}}};
    for (uint32_t bit = 0; bit < KL_TOWER_NIBBLE; bit++) {
        kl_truth_sum sum;
        if (!kl_truth_solve(terms, KL_COUNT(terms), s->norm[bit], &sum)) {
            return false;
        }
        for (uint32_t i = 0; i < KL_TOWER_FORMS; i++) {
            if (sum.terms >> i & 1) {
                quadratic[bit] = kl_truth_xor(quadratic[bit], terms[i]);
            }
        }
        s->operands[KL_TOWER_OPERANDS + bit] = kl_truth_xor(s->norm[bit], quadratic[bit]);
    }
    return solve_layer(terms, KL_TOWER_FORMS, quadratic, KL_TOWER_NIBBLE, layer);
}

bool kl_tower_sbox_derive(const kl_tower_function *function, const kl_tower_recipe *recipe,
                          kl_tower_sbox *circuit)
{
    signals s = signals_of(function, recipe);
    kl_truth products[KL_TOWER_OPERANDS];
    kl_truth kept[BYTE_BITS];
    for (uint32_t i = 0; i < KL_TOWER_OPERANDS; i++) {
        products[i] = kl_truth_and(s.operands[i], s.factors[i % KL_TOWER_FORMS]);
    }
    for (uint32_t i = 0; i < BYTE_BITS; i++) {
        kept[i] = s.operands[kl_tower_kept_form(i)];
    }
    *circuit = (kl_tower_sbox){0};
    const bool solved =
        solve_norm(&s, &circuit->norm) &&
        solve_layer(s.input, BYTE_BITS, s.operands, KL_COUNT(s.operands), &circuit->operands) &&
        solve_layer(s.inverse, KL_TOWER_NIBBLE, s.factors, KL_TOWER_FORMS, &circuit->factors) &&
        solve_layer(products, KL_TOWER_OPERANDS, s.output, BYTE_BITS, &circuit->result) &&
        solve_layer(kept, BYTE_BITS, s.operands, KL_TOWER_OPERANDS, &circuit->again);
    if (!solved) {
        kl_tower_sbox_free(circuit);
    }
    return solved;
}

void kl_tower_sbox_free(kl_tower_sbox *circuit)
{
    kl_xor_network_free(&circuit->operands.network);
    kl_xor_network_free(&circuit->norm.network);
    kl_xor_network_free(&circuit->factors.network);
    kl_xor_network_free(&circuit->result.network);
    kl_xor_network_free(&circuit->again.network);
}
