/* Reads the text format of XOR networks. Declared in network.h. */
#include "logic/xor/network.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *at;
    uint32_t line;
} cursor;

static void skip_blanks(cursor *text)
{
    while (*text->at == '#' || isspace((unsigned char)*text->at)) {
        text->line += *text->at == '\n';
        text->at += *text->at == '#' ? strcspn(text->at, "\n") : 1;
    }
}

static bool take(cursor *text, const char *word)
{
    skip_blanks(text);
    const bool found = strncmp(text->at, word, strlen(word)) == 0;
    text->at += found ? strlen(word) : 0;
    return found;
}

static bool take_number(cursor *text, size_t lowest, size_t end, uint32_t *number)
{
    text->at += strspn(text->at, " \t");
    if (!isdigit((unsigned char)*text->at)) {
        return false;
    }
    char *rest = NULL;
    const uint64_t value = strtoull(text->at, &rest, 10);
    text->at = rest;
    *number = (uint32_t)value;
    return value >= lowest && value < end;
}

static bool take_signal(cursor *text, const kl_xor_network *network, uint32_t *signal)
{
    if (take(text, "x")) {
        return take_number(text, 0, network->input_count, signal);
    }
    if (!take(text, "t") || !take_number(text, 0, network->gates.count, signal)) {
        return false;
    }
    *signal += network->input_count;
    return true;
}

/* Takes "N =" for exactly this N. */
static bool take_target(cursor *text, size_t index)
{
    uint32_t number = 0;
    return take_number(text, index, index + 1, &number) && take(text, "=");
}

static bool parse_header(cursor *text, kl_xor_network *network, kl_error *error)
{
    uint32_t version = 0;
    uint32_t inputs = 0;
    uint32_t outputs = 0;
    if (!take(text, "xor-network") || !take_number(text, 0, UINT32_MAX, &version)) {
        return KL_FAIL(error, KL_BAD_INPUT, "expected 'xor-network %d'", KL_XOR_FORMAT);
    }
    if (version != KL_XOR_FORMAT) {
        return KL_FAIL(error, KL_BAD_INPUT, "this is format %u, and this Keylathe reads format %d",
                       version, KL_XOR_FORMAT);
    }
    if (!take(text, "inputs") || !take_number(text, 1, KL_XOR_MAX_PORTS + 1, &inputs) ||
        !take(text, "outputs") || !take_number(text, 1, KL_XOR_MAX_PORTS + 1, &outputs)) {
        return KL_FAIL(error, KL_BAD_INPUT, "expected 'inputs N' and 'outputs N', from 1 to %d",
                       KL_XOR_MAX_PORTS);
    }
    *network = kl_xor_network_new(inputs, outputs);
    return true;
}

static bool parse_body(cursor *text, kl_xor_network *network, kl_error *error)
{
    while (take(text, "t")) {
        kl_xor_gate gate = {0};
        if (!take_target(text, network->gates.count) || !take_signal(text, network, &gate.left) ||
            !take(text, "^") || !take_signal(text, network, &gate.right)) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "expected 't%zu = A ^ B', where A and B are inputs or earlier gates",
                           network->gates.count);
        }
        KL_PUSH(network->gates, gate);
    }
    for (uint32_t i = 0; i < network->output_count; i++) {
        if (!take(text, "y") || !take_target(text, i) ||
            !(take(text, "0") || take_signal(text, network, &network->outputs[i]))) {
            return KL_FAIL(error, KL_BAD_INPUT, "expected 'y%u =' and an input, a gate or 0", i);
        }
    }
    skip_blanks(text);
    return *text->at == '\0' || KL_FAIL(error, KL_BAD_INPUT, "text follows the last output");
}

bool kl_xor_network_parse(const char *text, const char *name, kl_xor_network *network,
                          kl_error *error)
{
    cursor position = {text, 1};
    *network = (kl_xor_network){0};
    if (parse_header(&position, network, error) && parse_body(&position, network, error)) {
        return true;
    }
    kl_xor_network_free(network);
    kl_error_prefix(error, "%s:%u", name, position.line);
    return false;
}
