#include "logic/xor/symmetry.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"

static int ascending(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* The sorted fingerprints of the rows after a permutation. To free(). */
static uint64_t *row_fingerprints(const kl_bit_matrix *matrix, const uint32_t *permutation)
{
    uint64_t *keys = kl_alloc(matrix->columns, sizeof *keys);
    kl_random random = kl_random_start(0, 0);
    for (uint32_t i = 0; i < matrix->columns; i++) {
        keys[i] = kl_random_next(&random);
    }
    uint64_t *prints = kl_alloc(matrix->rows, sizeof *prints);
    for (uint32_t row = 0; row < matrix->rows; row++) {
        for (uint32_t word = 0; word < matrix->row_words; word++) {
            for (uint64_t rest = kl_bit_matrix_row(matrix, row)[word]; rest; rest &= rest - 1) {
                prints[row] ^= keys[permutation[64 * word + (uint32_t)__builtin_ctzll(rest)]];
            }
        }
    }
    free(keys);
    qsort(prints, matrix->rows, sizeof *prints, ascending);
    return prints;
}

static uint32_t *element(const kl_xor_symmetry *group, uint32_t index)
{
    return group->images + (size_t)index * group->input_count;
}

/* The permutation's index, which is the group's order when it is no member. */
static uint32_t index_of(const kl_xor_symmetry *group, const uint32_t *permutation)
{
    const size_t size = group->input_count * sizeof *permutation;
    uint32_t index = 0;
    while (index < group->order && memcmp(element(group, index), permutation, size) != 0) {
        index++;
    }
    return index;
}

/* Composes into the spare place behind the last element, and returns the product's index. */
static uint32_t compose(kl_xor_symmetry *group, uint32_t second, uint32_t first)
{
    uint32_t *product = element(group, group->order);
    for (uint32_t i = 0; i < group->input_count; i++) {
        product[i] = element(group, second)[element(group, first)[i]];
    }
    return index_of(group, product);
}

/* Adds products until none is new. False if the group would be too large. */
static bool close_group(kl_xor_symmetry *group)
{
    for (uint32_t known = 0; known != group->order;) {
        known = group->order;
        for (uint32_t pair = 0; pair < known * known; pair++) {
            const uint32_t product = compose(group, pair / known, pair % known);
            if (product == KL_XOR_MAX_ORDER) {
                return false;
            }
            group->order += product == group->order;
        }
    }
    return true;
}

static void try_rotation(kl_xor_symmetry *group, const kl_bit_matrix *matrix, const uint64_t *rows,
                         uint32_t block, uint32_t distance)
{
    const uint32_t old_order = group->order;
    uint32_t *rotation = element(group, old_order);
    for (uint32_t i = 0; i < group->input_count; i++) {
        rotation[i] = i - i % block + (i + distance) % block;
    }
    if (2 * old_order > KL_XOR_MAX_ORDER || index_of(group, rotation) < old_order) {
        return;
    }
    uint64_t *moved_rows = row_fingerprints(matrix, rotation);
    if (memcmp(rows, moved_rows, matrix->rows * sizeof *rows) == 0) {
        group->order++;
        if (close_group(group)) {
            group->subgroup_orders[group->subgroup_count++] = group->order;
        } else {
            group->order = old_order;
        }
    }
    free(moved_rows);
}

static void fill_tables(kl_xor_symmetry *group)
{
    for (uint32_t g = 0; g < group->order; g++) {
        for (uint32_t h = 0; h < group->order; h++) {
            group->product[g][h] = (uint8_t)compose(group, g, h);
            if (group->product[g][h] == 0) {
                group->inverse[g] = (uint8_t)h;
            }
        }
    }
}

kl_xor_symmetry kl_xor_symmetry_find(const kl_bit_matrix *matrix)
{
    const uint32_t inputs = matrix->columns;
    kl_xor_symmetry group = {
        .order = 1,
        .input_count = inputs,
        .images = kl_alloc((size_t)(KL_XOR_MAX_ORDER + 1) * inputs, sizeof(uint32_t)),
        .subgroup_orders = {1},
        .subgroup_count = 1,
    };
    for (uint32_t i = 0; i < inputs; i++) {
        group.images[i] = i;
    }
    uint64_t *rows = row_fingerprints(matrix, group.images);
    /* Rotations of low order come first, so that the chain of subgroups has small steps. */
    for (uint32_t block = inputs; block >= 2; block--) {
        for (uint32_t order = 2; inputs % block == 0 && order <= KL_XOR_MAX_ORDER; order++) {
            if (block % order == 0) {
                try_rotation(&group, matrix, rows, block, block / order);
            }
        }
    }
    free(rows);
    fill_tables(&group);
    return group;
}

void kl_xor_symmetry_free(kl_xor_symmetry *symmetry)
{
    free(symmetry->images);
    *symmetry = (kl_xor_symmetry){0};
}
