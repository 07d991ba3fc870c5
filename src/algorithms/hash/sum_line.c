#include "algorithms/hash/sum_line.h"

#include <string.h>

#include "base/letters.h"

/* A line that starts with a backslash spells these bytes of a name as a backslash and a letter. */
static const char escaped_bytes[] = "\\\n\r";
static const char escape_letters[] = "\\nr";

static const char blanks[] = " \t";
static const char hex_digits[] = "0123456789abcdefABCDEF";

static void add_escaped(kl_text *text, const char *name)
{
    for (; *name; name++) {
        const char *special = strchr(escaped_bytes, *name);
        if (special) {
            kl_text_printf(text, "\\%c", escape_letters[special - escaped_bytes]);
        } else {
            kl_text_append(text, name, 1);
        }
    }
}

void kl_text_add_sum_line(kl_text *text, const char *algorithm, const uint8_t *digest,
                          size_t digest_bytes, const char *name)
{
    kl_text_add(text, strpbrk(name, escaped_bytes) ? "\\" : "");
    if (algorithm) {
        kl_text_add_capitals(text, algorithm);
        kl_text_add(text, " (");
        add_escaped(text, name);
        kl_text_add(text, ") = ");
        kl_text_add_hex(text, digest, digest_bytes);
    } else {
        kl_text_add_hex(text, digest, digest_bytes);
        kl_text_add(text, "  ");
        add_escaped(text, name);
    }
    kl_text_add(text, "\n");
}

void kl_text_add_sum_verdict(kl_text *text, const char *name, const char *verdict)
{
    if (strpbrk(name, "\n\r")) {
        kl_text_add(text, "\\");
        add_escaped(text, name);
    } else {
        kl_text_add(text, name);
    }
    kl_text_printf(text, ": %s\n", verdict);
}

static bool unescape(char *name, kl_error *error)
{
    char *kept = name;
    for (; *name; name++) {
        if (*name != '\\') {
            *kept++ = *name;
            continue;
        }
        name++;
        const char *letter = *name ? strchr(escape_letters, *name) : NULL;
        if (!letter) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "in a line that starts with a backslash, one in the name must be "
                           "followed by another, by n or by r");
        }
        *kept++ = escaped_bytes[letter - escape_letters];
    }
    *kept = '\0';
    return true;
}

static char *skip(char *text, const char *bytes)
{
    return text + strspn(text, bytes);
}

/* "ALGORITHM (NAME) = DIGEST", with or without the spaces. Returns the name, or NULL. */
static char *cut_tagged(char *line, kl_sum_line *parsed)
{
    char *algorithm_end = line + strcspn(line, " \t(");
    char *opening = algorithm_end + (*algorithm_end == ' ');
    char *closing = strrchr(line, ')');
    if (algorithm_end == line || *opening != '(' || !closing || closing < opening) {
        return NULL;
    }
    char *equals = skip(closing + 1, blanks);
    if (*equals != '=') {
        return NULL;
    }
    char *digits = skip(equals + 1, blanks);
    char *digits_end = skip(digits, hex_digits);
    if (digits_end == digits || *skip(digits_end, blanks) != '\0') {
        return NULL;
    }
    *algorithm_end = '\0';
    *closing = '\0';
    *digits_end = '\0';
    parsed->algorithm = line;
    parsed->digits = digits;
    return opening + 1;
}

/* "DIGEST  NAME", "DIGEST *NAME", "DIGEST NAME" or "DIGEST". Returns the name, or NULL. */
static char *cut_untagged(char *line, kl_sum_line *parsed)
{
    char *digits_end = skip(line, hex_digits);
    if (digits_end == line || (*digits_end != '\0' && !strchr(blanks, *digits_end))) {
        return NULL;
    }
    char *name = digits_end + (*digits_end != '\0');
    name += *name == ' ' || *name == '*';
    *digits_end = '\0';
    parsed->digits = line;
    return name;
}

bool kl_parse_sum_line(char *line, kl_sum_line *parsed, kl_error *error)
{
    *parsed = (kl_sum_line){0};
    line = skip(line, blanks);
    const bool is_escaped = *line == '\\';
    line += is_escaped;
    char *name = cut_tagged(line, parsed);
    if (!name) {
        name = cut_untagged(line, parsed);
    }
    if (!name) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "expected 'DIGEST  FILE' or 'ALGORITHM (FILE) = DIGEST', with the digest in "
                       "hex; a comment starts with #");
    }
    parsed->name = *name ? name : NULL;
    return !is_escaped || unescape(name, error);
}
