/* Reads a binary matrix, or one over GF(2^n), from a number table. */
#ifndef KL_LOGIC_XOR_MATRIX_FILE_H
#define KL_LOGIC_XOR_MATRIX_FILE_H

#include "logic/numbers/table.h"
#include "logic/xor/bit_matrix.h"

/* `polynomial` is the user's choice or 0, and becomes the one in force. The matrix is binary
 * exactly when neither the user nor the file names one. A failure leaves nothing to free. */
bool kl_matrix_from_table(kl_number_table *table, uint32_t *polynomial, kl_bit_matrix *matrix,
                          kl_error *error);

#endif
