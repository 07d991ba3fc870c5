#include "design/reference.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool parse_index(const char **at, int32_t *index)
{
    char *end = NULL;
    errno = 0;
    const long number = strtol(*at, &end, 10);
    const bool ok = end != *at && errno == 0 && number > -INT32_MAX / 2 && number < INT32_MAX / 2;
    *index = (int32_t)number;
    *at = end + strspn(end, " ");
    return ok;
}

bool kl_parse_reference(kl_arena *arena, const char *text, kl_port_reference *reference)
{
    const bool is_escaped = *text == '\\';
    text += is_escaped;
    const size_t length = strcspn(text, is_escaped ? " " : "[ ");
    const char *at = text + length + strspn(text + length, " ");
    reference->name = kl_arena_substring(arena, text, length);
    if (*at != '[') {
        return length > 0 && *at == '\0';
    }
    at++;
    reference->is_slice = true;
    bool ok = length > 0 && parse_index(&at, &reference->left);
    reference->right = reference->left;
    if (ok && *at == ':') {
        at++;
        ok = parse_index(&at, &reference->right);
    }
    return ok && strcmp(at, "]") == 0;
}

/* Steps over 0x, 0b, or the start of a Verilog literal such as 8'h, and returns the base. */
static uint32_t skip_base(const char **digits)
{
    const char *text = *digits;
    const char *mark = text + strspn(text, "0123456789");
    const bool is_c_prefix = text[0] == '0' && mark == text + 1 && *mark && strchr("xXbB", *mark);
    if (*mark != '\'' && !is_c_prefix) {
        return 10;
    }
    const char *letter = is_c_prefix ? mark : mark + 1;
    static const char letters[] = "bodhx";
    static const uint32_t bases[] = {2, 8, 10, 16, 16};
    const char *found = *letter ? strchr(letters, tolower((unsigned char)*letter)) : NULL;
    if (!found) {
        return 0;
    }
    *digits = letter + 1;
    return bases[found - letters];
}

/* Returns how many bytes the product has. */
static uint32_t multiply_and_add(uint8_t *bytes, uint32_t used, uint64_t factor, uint64_t carry)
{
    uint32_t i = 0;
    for (; i < used || carry != 0; i++) {
        carry += bytes[i] * factor;
        bytes[i] = (uint8_t)carry;
        carry >>= 8;
    }
    return i;
}

static uint32_t pack_decimal(const uint8_t *digits, size_t count, uint8_t *bytes)
{
    uint32_t used = 1;
    for (size_t i = 0; i < count;) {
        /* Sixteen digits at a time, since the work grows with the square of the passes. */
        uint64_t factor = 1;
        uint64_t group = 0;
        for (const size_t end = KL_MIN(i + 16, count); i < end; i++) {
            factor *= 10;
            group = group * 10 + digits[i];
        }
        used = multiply_and_add(bytes, used, factor, group);
    }
    return used;
}

static uint32_t pack_bits(const uint8_t *digits, size_t count, uint32_t digit_bits, uint8_t *bytes)
{
    uint32_t used = 1;
    for (uint32_t bit = 0; bit < count * digit_bits; bit++) {
        if (digits[count - 1 - bit / digit_bits] >> bit % digit_bits & 1) {
            bytes[bit / 8] |= (uint8_t)(1U << bit % 8);
            used = bit / 8 + 1;
        }
    }
    return used;
}

bool kl_parse_constant(kl_arena *arena, const char *text, kl_bit_string *constant)
{
    static const char all_digits[] = "0123456789abcdef";
    const uint32_t base = skip_base(&text);
    uint8_t *digits = kl_arena_alloc(arena, strlen(text), 1);
    size_t count = 0;
    for (const char *c = text; *c; c++) {
        const char *digit = memchr(all_digits, tolower((unsigned char)*c), base);
        if (digit) {
            digits[count++] = (uint8_t)(digit - all_digits);
        } else if (*c != '_') {
            return false;
        }
    }
    if (count == 0) {
        return false;
    }
    uint8_t *bytes = kl_arena_alloc(arena, count, 1);
    const uint32_t used = base == 10
                              ? pack_decimal(digits, count, bytes)
                              : pack_bits(digits, count, (uint32_t)__builtin_ctz(base), bytes);
    *constant = (kl_bit_string){bytes, used};
    return true;
}

uint32_t kl_bit_string_width(const kl_bit_string *constant)
{
    uint32_t width = 8 * constant->byte_count;
    while (width > 0 && !kl_bit_string_at(constant, width - 1)) {
        width--;
    }
    return width;
}
