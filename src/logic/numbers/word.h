/* One number as a person spells it: 27, 1b, 0x1B, $1b, 1bh, 8'h1b, 0b11011, 27u or 27.0. */
#ifndef KL_LOGIC_NUMBERS_WORD_H
#define KL_LOGIC_NUMBERS_WORD_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    KL_RADIX_UNKNOWN = 0,
    KL_RADIX_BINARY = 2,
    KL_RADIX_DECIMAL = 10,
    KL_RADIX_HEX = 16,
} kl_radix;

typedef struct {
    const char *word;   /* as written */
    const char *digits; /* the part of `word` without prefix and suffix */
    uint32_t digit_count;
    kl_radix marked_radix; /* unknown for bare digits */
    uint32_t line;
} kl_number;

/* False when the word is no number. `number` borrows it. */
bool kl_number_parse(const char *word, uint32_t line, kl_number *number);
bool kl_number_has_hex_letter(const kl_number *number);
/* Bare digits are read in `radix`. UINT64_MAX when that is impossible or the value is too large. */
uint64_t kl_number_value(const kl_number *number, kl_radix radix);

#endif
