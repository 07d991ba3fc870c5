#include "logic/numbers/word.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

typedef struct {
    const char *prefix;
    kl_radix radix;
    bool follows_width; /* as in Verilog's 8'h1b */
    size_t min_digits;
} marker;

/* 0b1 and 0b10 are also bare hex, so the binary prefix counts only before longer numbers. */
static const marker markers[] = {
    {"0x", KL_RADIX_HEX, false, 1},    {"$", KL_RADIX_HEX, false, 1},
    {"0b", KL_RADIX_BINARY, false, 3}, {"'h", KL_RADIX_HEX, true, 1},
    {"'d", KL_RADIX_DECIMAL, true, 1}, {"'b", KL_RADIX_BINARY, true, 1},
};

static size_t count_digits(const char *text, kl_radix radix)
{
    if (radix == KL_RADIX_BINARY) {
        return strspn(text, "01");
    }
    return strspn(text, radix == KL_RADIX_DECIMAL ? "0123456789" : "0123456789abcdefABCDEF");
}

static bool only_of(const char *text, const char *characters)
{
    return text[strspn(text, characters)] == '\0';
}

static bool parse_marked(const marker *mark, kl_number *number)
{
    const char *start = number->word;
    if (mark->follows_width) {
        start += count_digits(start, KL_RADIX_DECIMAL);
    }
    if (strncasecmp(start, mark->prefix, strlen(mark->prefix)) != 0) {
        return false;
    }
    start += strlen(mark->prefix);
    const size_t count = count_digits(start, mark->radix);
    if (count < mark->min_digits || !only_of(start + count, "uUlL")) {
        return false;
    }
    *number = (kl_number){number->word, start, (uint32_t)count, mark->radix, number->line};
    return true;
}

bool kl_number_parse(const char *word, uint32_t line, kl_number *number)
{
    const size_t count = count_digits(word, KL_RADIX_HEX);
    *number = (kl_number){word, word, (uint32_t)count, KL_RADIX_UNKNOWN, line};
    for (size_t i = 0; i < KL_COUNT(markers); i++) {
        if (parse_marked(&markers[i], number)) {
            return true;
        }
    }
    const char *suffix = word + count;
    if (count == 0 || *suffix == '\0') {
        return count > 0;
    }
    if (strcasecmp(suffix, "h") == 0) {
        number->marked_radix = KL_RADIX_HEX;
        return true;
    }
    /* 1.000 is left out: it is a thousand in much of the world. */
    const bool whole_float = *suffix == '.' && only_of(suffix + 1, "0") && strlen(suffix) != 4;
    number->marked_radix = KL_RADIX_DECIMAL;
    return !kl_number_has_hex_letter(number) && (whole_float || only_of(suffix, "uUlL"));
}

bool kl_number_has_hex_letter(const kl_number *number)
{
    return count_digits(number->digits, KL_RADIX_DECIMAL) < number->digit_count;
}

uint64_t kl_number_value(const kl_number *number, kl_radix radix)
{
    const uint64_t base = number->marked_radix ? number->marked_radix : radix;
    uint64_t value = 0;
    for (uint32_t i = 0; i < number->digit_count; i++) {
        const int character = tolower((unsigned char)number->digits[i]);
        const uint64_t digit =
            (uint64_t)(character <= '9' ? character - '0' : character - 'a' + 10);
        if (digit >= base || value > (UINT64_MAX - digit) / base) {
            return UINT64_MAX;
        }
        value = value * base + digit;
    }
    return value;
}
