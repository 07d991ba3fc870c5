/* The polynomial that defines GF(2^n), as a bit mask that includes x^n. */
#ifndef KL_LOGIC_XOR_FIELD_POLYNOMIAL_H
#define KL_LOGIC_XOR_FIELD_POLYNOMIAL_H

#include <stdint.h>

#include "base/error.h"

/* Reads 0x11d, 11d, 285 or x^8+x^4+x^3+x^2+1. It must be irreducible, of degree 2 to 16. */
bool kl_field_polynomial_parse(const char *text, uint32_t *polynomial, kl_error *error);

#endif
