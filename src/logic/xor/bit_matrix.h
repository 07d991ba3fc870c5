/* Matrices over GF(2). Output r of the linear map is the XOR of the inputs that row r selects. */
#ifndef KL_LOGIC_XOR_BIT_MATRIX_H
#define KL_LOGIC_XOR_BIT_MATRIX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t rows;
    uint32_t columns;
    uint32_t row_words;
    uint64_t *words; /* row after row, each with column 0 in its lowest bit */
} kl_bit_matrix;

/* All zero. */
kl_bit_matrix kl_bit_matrix_new(uint32_t rows, uint32_t columns);
void kl_bit_matrix_free(kl_bit_matrix *matrix);

/* Expands a matrix over GF(2^n), given row after row. `polynomial` has degree n, from 1 to 16, and
 * includes x^n, as 0x11d does. Bit b of element j is column n*j + b, and likewise for rows. */
kl_bit_matrix kl_bit_matrix_from_field(const uint16_t *elements, uint32_t rows, uint32_t columns,
                                       uint32_t polynomial);
kl_bit_matrix kl_bit_matrix_transpose(const kl_bit_matrix *matrix);
/* The first `rows` rows and `columns` columns. */
kl_bit_matrix kl_bit_matrix_corner(const kl_bit_matrix *matrix, uint32_t rows, uint32_t columns);

uint32_t kl_bit_matrix_row_weight(const kl_bit_matrix *matrix, uint32_t row);
/* The XORs needed when rows share nothing. */
uint32_t kl_bit_matrix_naive_xors(const kl_bit_matrix *matrix);
/* The least depth of any network of two-input XORs. */
uint32_t kl_bit_matrix_least_depth(const kl_bit_matrix *matrix);

static inline uint32_t kl_polynomial_degree(uint32_t polynomial)
{
    return 31 - (uint32_t)__builtin_clz(polynomial | 1);
}

static inline uint64_t *kl_bit_matrix_row(const kl_bit_matrix *matrix, uint32_t row)
{
    return matrix->words + (size_t)row * matrix->row_words;
}

static inline bool kl_bit_matrix_get(const kl_bit_matrix *matrix, uint32_t row, uint32_t column)
{
    return kl_bit_matrix_row(matrix, row)[column / 64] >> (column % 64) & 1;
}

static inline void kl_bit_matrix_flip(kl_bit_matrix *matrix, uint32_t row, uint32_t column)
{
    kl_bit_matrix_row(matrix, row)[column / 64] ^= (uint64_t)1 << (column % 64);
}

#endif
