/* Tower-field S-boxes for any recipe and field, run gate by gate against plain arithmetic. */
#include "support/unit.h"

#include "base/random.h"
#include "logic/byte_field.h"
#include "logic/sbox/tower.h"
#include "logic/sbox/truth_table.h"

enum {
    FORMS_MASK = (1 << KL_TOWER_FORMS) - 1
};

static uint32_t run_layer(const kl_tower_layer *layer, uint32_t input)
{
    const kl_xor_network *network = &layer->network;
    bool bits[128] = {false};
    REQUIRE(network->input_count + network->gates.count <= KL_COUNT(bits));
    for (uint32_t i = 0; i < network->input_count; i++) {
        bits[i] = input >> i & 1;
    }
    for (size_t i = 0; i < network->gates.count; i++) {
        const kl_xor_gate gate = network->gates.items[i];
        bits[network->input_count + i] = bits[gate.left] != bits[gate.right];
    }
    uint32_t output = layer->inverted;
    for (uint32_t i = 0; i < network->output_count; i++) {
        output ^= (uint32_t)(network->outputs[i] != KL_NONE && bits[network->outputs[i]]) << i;
    }
    return output;
}

/* The inverter's algebraic normal form. */
static uint32_t invert_nibble(uint32_t norm)
{
    const uint32_t a = norm & 1, b = norm >> 1 & 1, c = norm >> 2 & 1, d = norm >> 3 & 1;
    return ((b * c * d + a * c + b * c + c + d) & 1) |
           ((a * c * d + a * c + b * c + b * d + d) & 1) << 1 |
           ((a * b * d + a * c + a * d + a + b) & 1) << 2 |
           ((a * b * c + a * c + a * d + b * d + b) & 1) << 3;
}

static uint32_t run_sbox(const kl_tower_sbox *circuit, uint32_t x)
{
    const uint32_t linear = run_layer(&circuit->operands, x);
    const uint32_t halves = linear & linear >> KL_TOWER_FORMS & FORMS_MASK;
    const uint32_t norm = run_layer(&circuit->norm, halves) ^ linear >> KL_TOWER_OPERANDS;
    const uint32_t factors = run_layer(&circuit->factors, invert_nibble(norm));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < 8; i++) {
        kept |= (linear >> kl_tower_kept_form(i) & 1) << i;
    }
    const uint32_t operands = run_layer(&circuit->again, kept);
    return run_layer(&circuit->result, operands & (factors | factors << KL_TOWER_FORMS));
}

static bool computes(const kl_tower_sbox *circuit, const kl_tower_function *function)
{
    for (uint32_t x = 0; x < 256; x++) {
        const uint8_t inverse = kl_byte_inverse(function->polynomial, function->before[x]);
        if (run_sbox(circuit, x) != function->after[inverse]) {
            return false;
        }
    }
    return true;
}

static kl_tower_function some_function(uint32_t polynomial)
{
    kl_tower_function function = {.polynomial = polynomial};
    for (uint32_t x = 0; x < 256; x++) {
        function.before[x] = (uint8_t)(x ^ x >> 3 ^ 0x5a);
        function.after[x] = (uint8_t)(x ^ x << 2 ^ 0xc1);
    }
    return function;
}

TEST(the_field_has_the_products_of_fips_197)
{
    assert_int_equal(kl_byte_product(0x11b, 0x57, 0x83), 0xc1);
    assert_int_equal(kl_byte_product(0x11b, 0x57, 0x13), 0xfe);
    assert_int_equal(kl_byte_inverse(0x11b, 0x53), 0xca);
    assert_int_equal(kl_byte_inverse(0x11b, 0), 0);
}

TEST(a_product_is_no_sum_of_its_factors)
{
    uint8_t bytes[256];
    for (uint32_t x = 0; x < 256; x++) {
        bytes[x] = (uint8_t)x;
    }
    const kl_truth terms[] = {kl_truth_of_bit(bytes, 0), kl_truth_of_bit(bytes, 7)};
    kl_truth_sum sum;
    assert_false(kl_truth_solve(terms, 2, kl_truth_and(terms[0], terms[1]), &sum));
    assert_true(kl_truth_solve(terms, 2, kl_truth_xor(terms[0], terms[1]), &sum));
    assert_int_equal(sum.terms, 3);
    assert_false(sum.constant);
}

TEST(every_recipe_that_derives_is_right)
{
    kl_random random = kl_random_start(1, 0);
    uint32_t derived = 0;
    for (uint32_t trial = 0; trial < 24; trial++) {
        const kl_tower_function function = some_function(trial % 2 ? 0x11b : 0x11d);
        uint8_t drawn[4];
        kl_random_fill(&random, drawn, sizeof drawn);
        const kl_tower_recipe recipe = {(uint8_t)(trial % 4),         drawn[0], drawn[1],
                                        (uint8_t)(2 + trial / 4 % 2), drawn[2], drawn[3]};
        kl_tower_sbox circuit;
        if (kl_tower_sbox_derive(&function, &recipe, &circuit)) {
            derived++;
            assert_true(computes(&circuit, &function));
            circuit.norm.inverted ^= 1;
            assert_false(computes(&circuit, &function));
            kl_tower_sbox_free(&circuit);
        }
    }
    assert_in_range(derived, 18, 24);
}

TEST(halves_that_are_the_same_are_refused)
{
    const kl_tower_function function = some_function(0x11b);
    kl_tower_sbox circuit;
    assert_false(kl_tower_sbox_derive(&function, &(kl_tower_recipe){0, 7, 7, 2, 0, 0}, &circuit));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_field_has_the_products_of_fips_197),
        cmocka_unit_test(a_product_is_no_sum_of_its_factors),
        cmocka_unit_test(every_recipe_that_derives_is_right),
        cmocka_unit_test(halves_that_are_the_same_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
