/* Thins a matrix down to a permutation by adding rows to rows and columns to columns. Each addition
 * is one gate. Declared in xor_construct.h. */
#include "logic/xor_construct.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SIZE = KL_XOR_IN_PLACE_INPUTS,
    ROWS = 0,
    COLUMNS = 1,
};

typedef struct {
    uint32_t side; /* ROWS or COLUMNS */
    uint32_t target;
    uint32_t source;
} step;

typedef struct {
    uint32_t size;
    uint64_t lines[2][MAX_SIZE]; /* what is left of the matrix, as rows and as columns */
    KL_LIST(step) steps;
} reduction;

/* Without a compiler flag, the built-in is a call that takes several times as long. */
static int32_t weight(uint64_t line)
{
    line -= line >> 1 & 0x5555555555555555;
    line = (line & 0x3333333333333333) + (line >> 2 & 0x3333333333333333);
    return (int32_t)(((line + (line >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

static void take_step(reduction *work, step next)
{
    work->lines[next.side][next.target] ^= work->lines[next.side][next.source];
    uint64_t *across = work->lines[1 - next.side];
    for (uint32_t i = 0; i < work->size; i++) {
        across[i] ^= (across[i] >> next.source & 1) << next.target;
    }
    KL_PUSH(work->steps, next);
}

static reduction start(const uint64_t *rows, uint32_t size)
{
    reduction work = {.size = size};
    for (uint32_t row = 0; row < size; row++) {
        work.lines[ROWS][row] = rows[row];
        for (uint32_t column = 0; column < size; column++) {
            work.lines[COLUMNS][column] |= (rows[row] >> column & 1) << row;
        }
    }
    return work;
}

/* Gauss-Jordan elimination. False when the matrix is singular. */
static bool invert(const kl_bit_matrix *matrix, uint64_t *inverse)
{
    uint64_t rows[MAX_SIZE];
    uint64_t sums[MAX_SIZE];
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

/* Takes the step that removes most ones, with ties left to chance. False when none removes any. */
static bool take_best_step(reduction *work, kl_random *random)
{
    step best = {0};
    int32_t best_gain = 1;
    uint32_t ties = 0;
    for (uint32_t side = ROWS; side <= COLUMNS; side++) {
        const uint64_t *lines = work->lines[side];
        for (uint32_t target = 0; target < work->size; target++) {
            const int32_t before = weight(lines[target]);
            for (uint32_t source = 0; before > best_gain && source < work->size; source++) {
                const int32_t gain = before - weight(lines[target] ^ lines[source]);
                if (source == target || gain < best_gain) {
                    continue;
                }
                ties = gain > best_gain ? 1 : ties + 1;
                best_gain = gain;
                if (kl_random_below(random, ties) == 0) {
                    best = (step){side, target, source};
                }
            }
        }
    }
    if (ties > 0) {
        take_step(work, best);
    }
    return ties > 0;
}

/* The way out when no step helps: clears the row and the column of the entry where they are
 * lightest, for good. False when only a permutation is left. */
static bool eliminate_pivot(reduction *work)
{
    uint32_t pivot[2] = {0};
    int32_t least = INT32_MAX;
    for (uint32_t row = 0; row < work->size; row++) {
        for (uint64_t rest = work->lines[ROWS][row]; rest; rest &= rest - 1) {
            const uint32_t column = (uint32_t)__builtin_ctzll(rest);
            const int32_t ones =
                weight(work->lines[ROWS][row]) + weight(work->lines[COLUMNS][column]);
            if (ones > 2 && ones < least) {
                least = ones;
                pivot[ROWS] = row;
                pivot[COLUMNS] = column;
            }
        }
    }
    for (uint32_t side = ROWS; least < INT32_MAX && side <= COLUMNS; side++) {
        for (uint32_t target = 0; target < work->size; target++) {
            if (target != pivot[side] && work->lines[side][target] >> pivot[1 - side] & 1) {
                take_step(work, (step){side, target, pivot[side]});
            }
        }
    }
    return least < INT32_MAX;
}

/* With R and C the row and column steps, R M C is a permutation P. So M runs the column steps,
 * then P, then the row steps backwards. Its inverse runs all that the other way. */
static kl_xor_network build(const reduction *work, uint32_t first_side)
{
    kl_xor_network network = kl_xor_network_new(work->size, work->size);
    uint32_t inputs[MAX_SIZE];
    for (uint32_t i = 0; i < work->size; i++) {
        inputs[i] = i;
    }
    for (size_t pass = 0; pass < 2; pass++) {
        uint32_t *wires = pass == 0 ? inputs : network.outputs;
        for (uint32_t i = 0; pass == 1 && i < work->size; i++) {
            wires[i] = inputs[__builtin_ctzll(work->lines[1 - first_side][i])];
        }
        for (size_t i = 0; i < work->steps.count; i++) {
            const step next = work->steps.items[pass == 0 ? i : work->steps.count - 1 - i];
            if ((next.side == first_side) == (pass == 0)) {
                const uint32_t changed = next.side == ROWS ? next.target : next.source;
                wires[changed] =
                    kl_xor_network_add(&network, wires[next.target], wires[next.source]);
            }
        }
    }
    return network;
}

bool kl_xor_in_place_applies(const kl_bit_matrix *matrix)
{
    uint64_t inverse[MAX_SIZE];
    return matrix->rows == matrix->columns && matrix->rows <= MAX_SIZE && invert(matrix, inverse);
}

static kl_xor_network decompose(const uint64_t *rows, uint32_t size, uint32_t first_side,
                                kl_random *random)
{
    reduction work = start(rows, size);
    while (take_best_step(&work, random) || eliminate_pivot(&work)) {
    }
    const kl_xor_network network = build(&work, first_side);
    free(work.steps.items);
    return network;
}

kl_xor_network kl_xor_in_place(const kl_bit_matrix *matrix, kl_random *random)
{
    uint64_t inverse[MAX_SIZE] = {0};
    invert(matrix, inverse);
    kl_xor_network forward = decompose(matrix->words, matrix->rows, COLUMNS, random);
    kl_xor_network backward = decompose(inverse, matrix->rows, ROWS, random);
    const bool keep_forward = forward.gates.count <= backward.gates.count;
    kl_xor_network_free(keep_forward ? &backward : &forward);
    return keep_forward ? forward : backward;
}
