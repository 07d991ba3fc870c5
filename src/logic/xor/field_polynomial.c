#include "logic/xor/field_polynomial.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "logic/numbers/word.h"
#include "logic/xor/bit_matrix.h"

enum {
    MAX_DEGREE = 16
};

/* A sum of distinct powers of x, or 0 when the text is none. */
static uint64_t read_powers(const char *text)
{
    uint64_t sum = 0;
    do {
        text += strspn(text, " ");
        const char symbol = (char)tolower((unsigned char)*text++);
        if (symbol != 'x' && symbol != '1') {
            return 0;
        }
        uint64_t power = symbol == 'x';
        if (symbol == 'x' && text[0] == '^' && isdigit((unsigned char)text[1])) {
            char *rest = NULL;
            power = strtoull(text + 1, &rest, 10);
            text = rest;
        }
        if (power > MAX_DEGREE || sum >> power & 1) {
            return 0;
        }
        sum |= (uint64_t)1 << power;
        text += strspn(text, " ");
    } while (*text++ == '+');
    return text[-1] == '\0' ? sum : 0;
}

/* Bare digits count only from 256 to 511, whose hex reading is no byte field. Others give 0. */
static uint64_t read_mask(const kl_number *number)
{
    const uint64_t hex = kl_number_value(number, KL_RADIX_HEX);
    const uint64_t decimal = kl_number_value(number, KL_RADIX_DECIMAL);
    if (hex == decimal || kl_number_has_hex_letter(number)) {
        return hex;
    }
    return decimal >> 8 == 1 ? decimal : 0;
}

static bool is_irreducible(uint32_t polynomial)
{
    const uint32_t half = kl_polynomial_degree(polynomial) / 2;
    for (uint32_t divisor = 2; kl_polynomial_degree(divisor) <= half; divisor++) {
        const uint32_t degree = kl_polynomial_degree(divisor);
        uint32_t rest = polynomial;
        while (kl_polynomial_degree(rest) >= degree) {
            rest ^= divisor << (kl_polynomial_degree(rest) - degree);
        }
        if (rest == 0) {
            return false;
        }
    }
    return true;
}

bool kl_field_polynomial_parse(const char *text, uint32_t *polynomial, kl_error *error)
{
    kl_number number;
    const uint64_t mask =
        kl_number_parse(text, 0, &number) ? read_mask(&number) : read_powers(text);
    if (mask < 4 || mask >> MAX_DEGREE > 1) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "cannot read '%.60s' as a polynomial of degree 2 to %d; write it like 0x11d "
                       "or x^8+x^4+x^3+x^2+1",
                       text, MAX_DEGREE);
    }
    *polynomial = (uint32_t)mask;
    return is_irreducible(*polynomial) ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "the polynomial 0x%x is reducible, so it defines no field; include its highest "
                   "term, as in 0x11b rather than 0x1b",
                   *polynomial);
}
