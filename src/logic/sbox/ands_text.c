/* The text format of circuits with few ANDs. Declared in ands.h. */
#include "logic/sbox/ands.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "logic/sbox/comment_lines.h"
#include "logic/xor/cover.h"

enum {
    FORMAT = 1
};

void kl_sbox_ands_print(const kl_sbox_ands *circuit, const char *comment, kl_text *text)
{
    kl_text_printf(text, "keylathe-sbox-ands %d\n", FORMAT);
    kl_add_comment_lines(text, comment);
    kl_text_printf(text, "boxes %u\ninput-bits %u\noutput-bits %u\ninner 0x%02x\nterms %u\n",
                   circuit->boxes, circuit->input_bits, circuit->output_bits, circuit->inner,
                   circuit->terms);
    for (uint32_t box = 0; box < circuit->boxes; box++) {
        kl_text_printf(text, "constants 0x%016" PRIx64 "\n", circuit->constants[box]);
    }
    kl_xor_network_print(&circuit->network, text);
}

static bool take_field(const char **at, const char *key, uint64_t highest, uint64_t *value,
                       kl_error *error)
{
    while (**at == '#' || isspace((unsigned char)**at)) {
        *at += **at == '#' ? strcspn(*at, "\n") : 1;
    }
    if (strncmp(*at, key, strlen(key)) == 0) {
        const char *digits = *at + strlen(key);
        char *end = NULL;
        *value = strtoull(digits, &end, 0);
        *at = end;
        if (end > digits && *value <= highest) {
            return true;
        }
    }
    return KL_FAIL(error, KL_BAD_INPUT, "expected '%s' and a number up to %" PRIu64, key, highest);
}

static bool take_count(const char **at, const char *key, uint32_t highest, uint32_t *count,
                       kl_error *error)
{
    uint64_t value = 0;
    const bool ok = take_field(at, key, highest, &value, error);
    *count = (uint32_t)value;
    return ok && (value > 0 || KL_FAIL(error, KL_BAD_INPUT, "'%s' cannot be 0", key));
}

static bool take_header(const char **at, kl_sbox_ands *circuit, kl_error *error)
{
    uint32_t format = 0;
    bool ok = take_count(at, "keylathe-sbox-ands", FORMAT, &format, error) &&
              take_count(at, "boxes", KL_SBOX_MAX_BOXES, &circuit->boxes, error) &&
              take_count(at, "input-bits", KL_SBOX_MAX_BITS, &circuit->input_bits, error) &&
              take_count(at, "output-bits", KL_SBOX_MAX_BITS, &circuit->output_bits, error) &&
              take_count(at, "inner", (1U << circuit->input_bits) - 1, &circuit->inner, error) &&
              take_count(at, "terms", KL_XOR_COVER_MAX_TERMS, &circuit->terms, error);
    for (uint32_t box = 0; ok && box < circuit->boxes; box++) {
        ok = take_field(at, "constants", UINT64_MAX, &circuit->constants[box], error);
    }
    return ok;
}

static bool check_sizes(const kl_sbox_ands *circuit, kl_error *error)
{
    if (kl_sbox_ands_inner_bits(circuit) > KL_SBOX_MAX_INNER_BITS ||
        kl_sbox_ands_outer_bits(circuit) > KL_SBOX_MAX_OUTER_BITS) {
        return KL_FAIL(error, KL_BAD_INPUT, "there may be %d inner bits and %d others at most",
                       KL_SBOX_MAX_INNER_BITS, KL_SBOX_MAX_OUTER_BITS);
    }
    const uint32_t inputs = (1U << kl_sbox_ands_inner_bits(circuit)) - 1;
    const uint32_t outputs = circuit->boxes * kl_sbox_ands_rows(circuit) * circuit->terms;
    return (circuit->network.input_count == inputs && circuit->network.output_count == outputs) ||
           KL_FAIL(error, KL_BAD_INPUT, "the network needs %u inputs and %u outputs", inputs,
                   outputs);
}

bool kl_sbox_ands_parse(const char *text, const char *name, kl_sbox_ands *circuit, kl_error *error)
{
    *circuit = (kl_sbox_ands){0};
    if (take_header(&text, circuit, error) &&
        kl_xor_network_parse(text, "network", &circuit->network, error) &&
        check_sizes(circuit, error)) {
        return true;
    }
    kl_sbox_ands_free(circuit);
    kl_error_prefix(error, "%s", name);
    return false;
}
