#include "support/unit.h"

#include <math.h>
#include <string.h>

#include "logic/xor/construct.h"
#include "logic/xor/search.h"

static kl_bit_matrix random_matrix(uint32_t rows, uint32_t columns, kl_random *random)
{
    kl_bit_matrix matrix = kl_bit_matrix_new(rows, columns);
    const double density = kl_random_fraction(random);
    for (uint32_t i = 0; i < rows * columns; i++) {
        if (kl_random_fraction(random) < density) {
            kl_bit_matrix_flip(&matrix, i / columns, i % columns);
        }
    }
    return matrix;
}

static kl_bit_matrix circulant(const uint16_t *first_row, uint32_t size, uint32_t polynomial)
{
    uint16_t elements[144];
    for (uint32_t i = 0; i < size * size; i++) {
        elements[i] = first_row[(i % size + size - i / size) % size];
    }
    return kl_bit_matrix_from_field(elements, size, size, polynomial);
}

static kl_bit_matrix aes_matrix(void)
{
    return circulant((const uint16_t[]){2, 3, 1, 1}, 4, 0x11b);
}

/* Frees the network, and returns its size. */
static size_t require_computes(kl_xor_network network, const kl_bit_matrix *matrix, uint32_t depth)
{
    kl_error error;
    REQUIRE_OK(kl_xor_network_check(&network, matrix, &error), error);
    assert_in_range(kl_xor_network_depth(&network), 0, depth);
    const size_t xors = network.gates.count;
    kl_xor_network_free(&network);
    return xors;
}

static kl_xor_result search(const kl_bit_matrix *matrix, uint32_t depth, uint64_t effort)
{
    const kl_xor_settings settings = {
        .depth_limit = depth, .seed = 1, .jobs = 1, .effort = effort, .seconds = INFINITY};
    kl_xor_result result;
    kl_error error;
    REQUIRE_OK(kl_xor_search(matrix, &settings, &result, &error), error);
    return result;
}

static void try_constructions(const kl_bit_matrix *matrix, kl_random *random)
{
    const uint32_t least = kl_bit_matrix_least_depth(matrix);
    assert_int_equal(require_computes(kl_xor_network_naive(matrix), matrix, least),
                     kl_bit_matrix_naive_xors(matrix));
    require_computes(kl_xor_network_greedy(matrix, least), matrix, least);
    kl_xor_network greedy = kl_xor_network_greedy(matrix, KL_XOR_ANY_DEPTH);
    kl_bit_matrix transpose = kl_bit_matrix_transpose(matrix);
    require_computes(kl_xor_network_transpose(&greedy), &transpose, KL_XOR_ANY_DEPTH);
    require_computes(greedy, matrix, KL_XOR_ANY_DEPTH);
    kl_bit_matrix_free(&transpose);
    if (kl_xor_boyar_peralta_applies(matrix)) {
        require_computes(kl_xor_boyar_peralta(matrix, random), matrix, KL_XOR_ANY_DEPTH);
    }
}

/* Small random matrices are often singular, with zero and repeated rows and columns. */
TEST(matrices_of_any_shape_keep_their_depth_limit)
{
    static const uint32_t sizes[] = {1, 2, 3, 4, 6, 9, 12, 70};
    kl_random random = kl_random_start(1, 0);
    for (size_t i = 0; i + 1 < KL_COUNT(sizes) * KL_COUNT(sizes); i++) {
        kl_bit_matrix matrix =
            random_matrix(sizes[i / KL_COUNT(sizes)], sizes[i % KL_COUNT(sizes)], &random);
        try_constructions(&matrix, &random);
        const uint32_t limits[] = {kl_bit_matrix_least_depth(&matrix), KL_XOR_ANY_DEPTH};
        for (size_t j = 0; j < KL_COUNT(limits); j++) {
            const kl_xor_result result = search(&matrix, limits[j], 12);
            assert_in_range(require_computes(result.best.network, &matrix, limits[j]), 0,
                            result.greedy_xors);
        }
        kl_bit_matrix_free(&matrix);
    }
}

TEST(circulants_of_any_size_are_searched_with_their_symmetry)
{
    kl_random random = kl_random_start(2, 0);
    for (uint32_t size = 2; size <= 12; size++) {
        uint16_t first_row[12];
        for (uint32_t i = 0; i < size; i++) {
            first_row[i] = (uint16_t)kl_random_below(&random, 4);
        }
        kl_bit_matrix matrix = circulant(first_row, size, 0x7);
        const uint32_t limit = kl_bit_matrix_least_depth(&matrix) + size % 2;
        const kl_xor_result result = search(&matrix, limit, 16);
        assert_in_range(result.symmetry_order, size, KL_XOR_MAX_ORDER);
        require_computes(result.best.network, &matrix, limit);
        kl_bit_matrix_free(&matrix);
    }
}

TEST(one_wrong_entry_breaks_a_symmetry)
{
    kl_bit_matrix matrix = aes_matrix();
    for (uint32_t flips = 0; flips < 2; flips++) {
        kl_xor_symmetry symmetry = kl_xor_symmetry_find(&matrix);
        assert_int_equal(symmetry.order, flips ? 1 : 4);
        kl_xor_symmetry_free(&symmetry);
        kl_bit_matrix_flip(&matrix, 5, 9);
    }
    kl_bit_matrix_free(&matrix);
}

TEST(in_place_steps_serve_a_matrix_and_its_inverse)
{
    kl_random random = kl_random_start(3, 0);
    kl_bit_matrix inverse = circulant((const uint16_t[]){14, 11, 13, 9}, 4, 0x11b);
    REQUIRE(kl_xor_in_place_applies(&inverse));
    const size_t greedy =
        require_computes(kl_xor_network_greedy(&inverse, KL_XOR_ANY_DEPTH), &inverse, 32);
    assert_in_range(require_computes(kl_xor_in_place(&inverse, &random), &inverse, 200), 1,
                    greedy - 30);
    kl_bit_matrix_free(&inverse);
    uint32_t invertible = 0;
    for (uint32_t i = 0; i < 200; i++) {
        kl_bit_matrix matrix = random_matrix(1 + i % 64, 1 + i % 64, &random);
        if (kl_xor_in_place_applies(&matrix)) {
            require_computes(kl_xor_in_place(&matrix, &random), &matrix, KL_XOR_ANY_DEPTH);
            invertible++;
        }
        kl_bit_matrix_free(&matrix);
    }
    assert_in_range(invertible, 20, 100);
}

/* x0+x1, x0+x1+x2, x0+x1+x2+x3 and x1+x2+x3 take four gates only if x0 cancels. */
TEST(terms_may_cancel)
{
    kl_bit_matrix matrix = kl_bit_matrix_new(4, 4);
    memcpy(matrix.words, (const uint64_t[]){0x3, 0x7, 0xf, 0xe}, 4 * sizeof(uint64_t));
    kl_random random = kl_random_start(4, 0);
    assert_int_equal(require_computes(kl_xor_boyar_peralta(&matrix, &random), &matrix, 4), 4);
    const kl_xor_result result = search(&matrix, KL_XOR_ANY_DEPTH, 8);
    assert_int_equal(result.greedy_xors, 5);
    assert_int_equal(require_computes(result.best.network, &matrix, 4), 4);
    kl_bit_matrix_free(&matrix);
}

TEST(aes_takes_at_most_95_gates)
{
    kl_bit_matrix matrix = aes_matrix();
    assert_int_equal(kl_bit_matrix_naive_xors(&matrix), 152);
    const kl_xor_result result = search(&matrix, KL_XOR_ANY_DEPTH, 80);
    assert_in_range(require_computes(result.best.network, &matrix, KL_XOR_ANY_DEPTH), 32, 95);
    kl_bit_matrix_free(&matrix);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matrices_of_any_shape_keep_their_depth_limit),
        cmocka_unit_test(circulants_of_any_size_are_searched_with_their_symmetry),
        cmocka_unit_test(one_wrong_entry_breaks_a_symmetry),
        cmocka_unit_test(in_place_steps_serve_a_matrix_and_its_inverse),
        cmocka_unit_test(terms_may_cancel),
        cmocka_unit_test(aes_takes_at_most_95_gates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
