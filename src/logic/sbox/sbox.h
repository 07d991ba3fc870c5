/* S-boxes as tables. A set of several is built as one unit, whose `select` input picks the box. */
#ifndef KL_LOGIC_SBOX_SBOX_H
#define KL_LOGIC_SBOX_SBOX_H

#include <stdint.h>

#include "base/error.h"

enum {
    KL_SBOX_MAX_BOXES = 8,
    KL_SBOX_MAX_BITS = 8,
    KL_SBOX_MAX_ENTRIES = 1 << KL_SBOX_MAX_BITS,
    KL_SBOX_MAX_SELECT_BITS = 3,
    KL_SBOX_MAX_INPUTS = KL_SBOX_MAX_BITS + KL_SBOX_MAX_SELECT_BITS,
};

typedef struct {
    uint32_t count;
    uint32_t input_bits;
    uint32_t output_bits;
    uint8_t tables[KL_SBOX_MAX_BOXES][KL_SBOX_MAX_ENTRIES];
} kl_sbox_set;

/* Adds a table of 256 bytes to a set of 8-bit boxes. Start from {0}. */
void kl_sbox_set_add(kl_sbox_set *set, const uint8_t *table);
/* The set that holds only box `index`. */
kl_sbox_set kl_sbox_set_single(const kl_sbox_set *set, uint32_t index);

/* The width of `select`: 0 for one box. */
uint32_t kl_sbox_select_bits(const kl_sbox_set *set);
/* The unit's output for `row`, which is select * 2^input_bits + x. A `select` past the last box
 * acts as if its top bit were clear. */
uint8_t kl_sbox_entry(const kl_sbox_set *set, uint32_t row);

/* Fails with bad input that names the first box with a repeated value, and that value. */
bool kl_sbox_require_permutations(const kl_sbox_set *set, kl_error *error);
bool kl_sbox_set_invert(kl_sbox_set *set, kl_error *error);

/* What a file of numbers may leave open. Zero means "work it out". */
typedef struct {
    uint32_t input_bits;
    uint32_t output_bits;
    uint32_t radix; /* 10 or 16 */
} kl_sbox_file_hints;

/* Reads the boxes, which stand one after another in a file of numbers. `hints` may be NULL. */
bool kl_sbox_set_read(const char *path, const kl_sbox_file_hints *hints, kl_sbox_set *set,
                      kl_error *error);

/* Reads the `count` permutations of bytes that a user gives `cipher` in place of its own. */
bool kl_sbox_read_replacements(const char *path, const char *cipher, uint32_t count,
                               kl_sbox_set *set, kl_error *error);

#endif
