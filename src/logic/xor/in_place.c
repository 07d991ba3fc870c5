/* Constructions from in-place steps. Declared in construct.h. */
#include "logic/xor/construct.h"

#include <stdlib.h>

#include "logic/xor/reduction.h"

static const uint32_t any_depths[2] = {KL_XOR_ANY_DEPTH, KL_XOR_ANY_DEPTH};

/* Gauss-Jordan elimination. False when the matrix is singular. */
static bool invert(const kl_bit_matrix *matrix, uint64_t *inverse)
{
    uint64_t rows[KL_XOR_REDUCTION_SIZE];
    uint64_t sums[KL_XOR_REDUCTION_SIZE];
    for (uint32_t i = 0; i < matrix->rows; i++) {
        rows[i] = matrix->words[i];
        sums[i] = (uint64_t)1 << i;
    }
    for (uint32_t pivot = 0; pivot < matrix->rows; pivot++) {
        if (rows[pivot] == 0) {
            return false;
        }
        for (uint32_t i = 0; i < matrix->rows; i++) {
            if (i != pivot && (rows[i] & rows[pivot] & -rows[pivot])) {
                rows[i] ^= rows[pivot];
                sums[i] ^= sums[pivot];
            }
        }
    }
    for (uint32_t i = 0; i < matrix->rows; i++) {
        inverse[__builtin_ctzll(rows[i])] = sums[i];
    }
    return true;
}

/* The entry whose row and column are lightest together. False when only a permutation is left. */
static bool find_pivot(const kl_xor_reduction *work, uint32_t pivot[2])
{
    int32_t least = INT32_MAX;
    for (uint32_t row = 0; row < work->sizes[KL_XOR_ROWS]; row++) {
        for (uint64_t rest = work->lines[KL_XOR_ROWS][row]; rest; rest &= rest - 1) {
            const uint32_t column = (uint32_t)__builtin_ctzll(rest);
            const int32_t ones = kl_xor_line_weight(work->lines[KL_XOR_ROWS][row]) +
                                 kl_xor_line_weight(work->lines[KL_XOR_COLUMNS][column]);
            if (ones > 2 && ones < least) {
                least = ones;
                pivot[KL_XOR_ROWS] = row;
                pivot[KL_XOR_COLUMNS] = column;
            }
        }
    }
    return least < INT32_MAX;
}

/* The way on when no step helps: clears one row and one column for good. */
static bool eliminate_pivot(kl_xor_reduction *work)
{
    uint32_t pivot[2] = {0};
    if (!find_pivot(work, pivot)) {
        return false;
    }
    for (kl_xor_side side = KL_XOR_ROWS; side <= KL_XOR_COLUMNS; side++) {
        for (uint32_t target = 0; target < work->sizes[side]; target++) {
            if (target != pivot[side] && work->lines[side][target] >> pivot[1 - side] & 1) {
                kl_xor_reduction_take(work, (kl_xor_step){side, target, pivot[side]});
            }
        }
    }
    return true;
}

/* Reduces the matrix to a permutation, whose inverse is its transpose. */
static kl_xor_network decompose(const kl_bit_matrix *matrix, kl_xor_side first_side,
                                kl_random *random)
{
    kl_xor_reduction work = kl_xor_reduction_start(matrix);
    while (kl_xor_reduction_take_best(&work, 1, any_depths, random) || eliminate_pivot(&work)) {
    }
    kl_bit_matrix permutation = kl_xor_reduction_rest(&work, 1 - first_side);
    kl_xor_network wiring = kl_xor_network_naive(&permutation);
    const kl_xor_network network = kl_xor_reduction_network(&work, first_side, &wiring);
    kl_xor_network_free(&wiring);
    kl_bit_matrix_free(&permutation);
    free(work.steps.items);
    return network;
}

bool kl_xor_thinning_applies(const kl_bit_matrix *matrix)
{
    return KL_MAX(matrix->rows, matrix->columns) <= KL_XOR_REDUCTION_SIZE;
}

bool kl_xor_in_place_applies(const kl_bit_matrix *matrix)
{
    uint64_t inverse[KL_XOR_REDUCTION_SIZE];
    return kl_xor_thinning_applies(matrix) && matrix->rows == matrix->columns &&
           invert(matrix, inverse);
}

kl_xor_network kl_xor_in_place(const kl_bit_matrix *matrix, kl_random *random)
{
    kl_bit_matrix inverse = kl_bit_matrix_new(matrix->rows, matrix->rows);
    invert(matrix, inverse.words);
    kl_xor_network forward = decompose(matrix, KL_XOR_COLUMNS, random);
    kl_xor_network backward = decompose(&inverse, KL_XOR_ROWS, random);
    kl_bit_matrix_free(&inverse);
    const bool keep_forward = forward.gates.count <= backward.gates.count;
    kl_xor_network_free(keep_forward ? &backward : &forward);
    return keep_forward ? forward : backward;
}

kl_xor_network kl_xor_thinned(const kl_bit_matrix *matrix, uint32_t depth_limit, kl_random *random)
{
    /* Sharing makes a one cost about a third of a gate, so a step has to remove several. */
    const int32_t least_gain = 3 + (int32_t)kl_random_below(random, 3);
    const uint32_t limit = KL_MIN(depth_limit, KL_XOR_MAX_DEPTH);
    const uint32_t spare = limit - kl_bit_matrix_least_depth(matrix);
    const uint32_t at_ends = spare - kl_random_below(random, KL_MIN(spare, 1) + 1);
    const uint32_t at_outputs = kl_random_below(random, at_ends + 1);
    const uint32_t depths[2] = {at_outputs, at_ends - at_outputs};
    kl_xor_reduction work = kl_xor_reduction_start(matrix);
    while (kl_xor_reduction_take_best(&work, least_gain, depths, random)) {
    }
    kl_bit_matrix rest = kl_xor_reduction_rest(&work, KL_XOR_ROWS);
    const uint32_t core_limit = KL_MAX(limit - at_ends, kl_bit_matrix_least_depth(&rest));
    kl_xor_network core =
        kl_xor_network_greedy(&rest, depth_limit == limit ? core_limit : depth_limit);
    const kl_xor_network network = kl_xor_reduction_network(&work, KL_XOR_COLUMNS, &core);
    kl_xor_network_free(&core);
    kl_bit_matrix_free(&rest);
    free(work.steps.items);
    return network;
}
