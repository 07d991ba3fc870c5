#include "logic/xor/bit_matrix.h"

#include <stdlib.h>

#include "base/memory.h"

kl_bit_matrix kl_bit_matrix_new(uint32_t rows, uint32_t columns)
{
    const uint32_t row_words = (columns + 63) / 64;
    return (kl_bit_matrix){rows, columns, row_words,
                           kl_alloc((size_t)rows * row_words, sizeof(uint64_t))};
}

void kl_bit_matrix_free(kl_bit_matrix *matrix)
{
    free(matrix->words);
    *matrix = (kl_bit_matrix){0};
}

/* Column b of an element's block is the element times x^b. */
static void put_element(kl_bit_matrix *matrix, uint32_t top, uint32_t left, uint32_t element,
                        uint32_t polynomial)
{
    const uint32_t degree = kl_polynomial_degree(polynomial);
    for (uint32_t column = 0; column < degree; column++) {
        for (uint32_t row = 0; row < degree; row++) {
            if (element >> row & 1) {
                kl_bit_matrix_flip(matrix, top + row, left + column);
            }
        }
        element <<= 1;
        element ^= element >> degree ? polynomial : 0;
    }
}

kl_bit_matrix kl_bit_matrix_from_field(const uint16_t *elements, uint32_t rows, uint32_t columns,
                                       uint32_t polynomial)
{
    const uint32_t degree = kl_polynomial_degree(polynomial);
    kl_bit_matrix matrix = kl_bit_matrix_new(rows * degree, columns * degree);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            put_element(&matrix, row * degree, column * degree, *elements++, polynomial);
        }
    }
    return matrix;
}

kl_bit_matrix kl_bit_matrix_transpose(const kl_bit_matrix *matrix)
{
    kl_bit_matrix transpose = kl_bit_matrix_new(matrix->columns, matrix->rows);
    for (uint32_t i = 0; i < matrix->rows; i++) {
        for (uint32_t j = 0; j < matrix->columns; j++) {
            if (kl_bit_matrix_get(matrix, i, j)) {
                kl_bit_matrix_flip(&transpose, j, i);
            }
        }
    }
    return transpose;
}

kl_bit_matrix kl_bit_matrix_corner(const kl_bit_matrix *matrix, uint32_t rows, uint32_t columns)
{
    kl_bit_matrix corner = kl_bit_matrix_new(rows, columns);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            if (kl_bit_matrix_get(matrix, row, column)) {
                kl_bit_matrix_flip(&corner, row, column);
            }
        }
    }
    return corner;
}

uint32_t kl_bit_matrix_row_weight(const kl_bit_matrix *matrix, uint32_t row)
{
    uint32_t weight = 0;
    for (uint32_t i = 0; i < matrix->row_words; i++) {
        weight += (uint32_t)__builtin_popcountll(kl_bit_matrix_row(matrix, row)[i]);
    }
    return weight;
}

uint32_t kl_bit_matrix_naive_xors(const kl_bit_matrix *matrix)
{
    uint32_t xors = 0;
    for (uint32_t row = 0; row < matrix->rows; row++) {
        const uint32_t weight = kl_bit_matrix_row_weight(matrix, row);
        xors += weight > 0 ? weight - 1 : 0;
    }
    return xors;
}

uint32_t kl_bit_matrix_least_depth(const kl_bit_matrix *matrix)
{
    uint32_t depth = 0;
    for (uint32_t row = 0; row < matrix->rows; row++) {
        while ((uint64_t)1 << depth < kl_bit_matrix_row_weight(matrix, row)) {
            depth++;
        }
    }
    return depth;
}
