/* The text format of circuits. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/name_map.h"
#include "logic/sbox/circuit.h"
#include "logic/sbox/comment_lines.h"

#define FORMAT_NAME "keylathe-sbox"
#define FORMAT_VERSION "1"

enum {
    MAX_WORDS = 3 + KL_SBOX_MAX_PINS + 1
};

typedef struct {
    char *rest;
    uint32_t line;
    const char *words[MAX_WORDS];
    uint32_t word_count;
} line_reader;

/* Moves to the next line that has words. At the end there are none. */
static void next_line(line_reader *reader)
{
    reader->word_count = 0;
    while (reader->word_count == 0 && reader->rest) {
        char *line = strsep(&reader->rest, "\n");
        reader->line++;
        line[strcspn(line, "#")] = '\0';
        while (line && reader->word_count < MAX_WORDS) {
            const char *word = strsep(&line, " \t\r");
            if (*word) {
                reader->words[reader->word_count++] = word;
            }
        }
    }
}

/* The number in a word such as "g12", or KL_NONE. */
static uint32_t number_after(const char *word, const char *prefix)
{
    if (strncmp(word, prefix, strlen(prefix)) != 0) {
        return KL_NONE;
    }
    const char *digits = word + strlen(prefix);
    const size_t length = strspn(digits, "0123456789");
    if (length == 0 || length > 6 || digits[length]) {
        return KL_NONE;
    }
    return (uint32_t)strtoul(digits, NULL, 10);
}

static bool read_width(line_reader *reader, const char *port, uint32_t lowest, uint32_t highest,
                       uint32_t *width, kl_error *error)
{
    next_line(reader);
    const bool named = reader->word_count == 2 && strcmp(reader->words[0], port) == 0;
    *width = named ? number_after(reader->words[1], "") : KL_NONE;
    if (*width < lowest || *width > highest) {
        return KL_FAIL(error, KL_BAD_INPUT, "expected '%s N', with N from %u to %u", port, lowest,
                       highest);
    }
    return true;
}

static bool read_header(line_reader *reader, kl_sbox_circuit *circuit, kl_error *error)
{
    next_line(reader);
    if (reader->word_count != 2 || strcmp(reader->words[0], FORMAT_NAME) != 0) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "not an S-box circuit, which starts with '" FORMAT_NAME " " FORMAT_VERSION
                       "'");
    }
    if (strcmp(reader->words[1], FORMAT_VERSION) != 0) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the circuit has format %s, but this program reads format " FORMAT_VERSION,
                       reader->words[1]);
    }
    return read_width(reader, "inputs", 1, KL_SBOX_MAX_BITS, &circuit->input_bits, error) &&
           read_width(reader, "selects", 0, KL_SBOX_MAX_SELECT_BITS, &circuit->select_bits,
                      error) &&
           read_width(reader, "outputs", 1, KL_SBOX_MAX_BITS, &circuit->output_bits, error);
}

static bool read_signal(const kl_sbox_circuit *circuit, const char *word, uint32_t *signal,
                        kl_error *error)
{
    if (number_after(word, "x") < circuit->input_bits) {
        *signal = number_after(word, "x");
    } else if (number_after(word, "s") < circuit->select_bits) {
        *signal = circuit->input_bits + number_after(word, "s");
    } else if (number_after(word, "g") < circuit->gates.count) {
        *signal = kl_sbox_circuit_inputs(circuit) + number_after(word, "g");
    } else {
        return KL_FAIL(error, KL_BAD_INPUT, "'%s' is neither an input nor an earlier gate", word);
    }
    return true;
}

static bool assigns(const line_reader *reader, const char *prefix, size_t number)
{
    return reader->word_count >= 3 && number_after(reader->words[0], prefix) == number &&
           strcmp(reader->words[1], "=") == 0;
}

static bool read_gate(const line_reader *reader, kl_sbox_circuit *circuit, kl_error *error)
{
    if (!assigns(reader, "g", circuit->gates.count)) {
        return KL_FAIL(error, KL_BAD_INPUT, "expected 'g%zu = GATE INPUT...'",
                       circuit->gates.count);
    }
    kl_sbox_gate gate = {0};
    while (strcmp(kl_sbox_gate_types[gate.kind].name, reader->words[2]) != 0) {
        if (++gate.kind == KL_SBOX_GATE_KINDS) {
            return KL_FAIL(error, KL_BAD_INPUT, "unknown gate '%s'", reader->words[2]);
        }
    }
    const uint32_t pins = kl_sbox_gate_types[gate.kind].pins;
    if (reader->word_count != 3 + pins) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s takes %u inputs", reader->words[2], pins);
    }
    for (uint32_t word = 3; word < reader->word_count; word++) {
        if (!read_signal(circuit, reader->words[word], &gate.inputs[word - 3], error)) {
            return false;
        }
    }
    kl_sbox_circuit_add(circuit, gate);
    return true;
}

static bool read_body(line_reader *reader, kl_sbox_circuit *circuit, kl_error *error)
{
    for (next_line(reader); reader->word_count && reader->words[0][0] == 'g'; next_line(reader)) {
        if (!read_gate(reader, circuit, error)) {
            return false;
        }
    }
    for (uint32_t bit = 0; bit < circuit->output_bits; bit++) {
        if (!assigns(reader, "y", bit) || reader->word_count != 3) {
            return KL_FAIL(error, KL_BAD_INPUT, "expected 'y%u = SIGNAL'", bit);
        }
        if (!read_signal(circuit, reader->words[2], &circuit->outputs[bit], error)) {
            return false;
        }
        next_line(reader);
    }
    if (reader->word_count) {
        return KL_FAIL(error, KL_BAD_INPUT, "'%s' follows the last output", reader->words[0]);
    }
    return true;
}

bool kl_sbox_circuit_parse(const char *text, const char *name, kl_sbox_circuit *circuit,
                           kl_error *error)
{
    char *copy = kl_format("%s", text);
    line_reader reader = {.rest = copy};
    *circuit = (kl_sbox_circuit){0};
    const bool ok = read_header(&reader, circuit, error) && read_body(&reader, circuit, error);
    if (!ok) {
        kl_error_prefix(error, "%s:%u", name, reader.line);
        kl_sbox_circuit_free(circuit);
    }
    free(copy);
    return ok;
}

kl_sbox_name kl_sbox_signal_name(const kl_sbox_circuit *circuit, uint32_t signal)
{
    kl_sbox_name name;
    if (signal < circuit->input_bits) {
        snprintf(name.text, sizeof name.text, "x%u", signal);
    } else if (signal < kl_sbox_circuit_inputs(circuit)) {
        snprintf(name.text, sizeof name.text, "s%u", signal - circuit->input_bits);
    } else {
        snprintf(name.text, sizeof name.text, "g%u", signal - kl_sbox_circuit_inputs(circuit));
    }
    return name;
}

void kl_sbox_circuit_print(const kl_sbox_circuit *circuit, const char *comment, kl_text *text)
{
    kl_text_add(text, FORMAT_NAME " " FORMAT_VERSION "\n");
    kl_add_comment_lines(text, comment);
    kl_text_printf(text, "inputs %u\nselects %u\noutputs %u\n", circuit->input_bits,
                   circuit->select_bits, circuit->output_bits);
    for (size_t index = 0; index < circuit->gates.count; index++) {
        const kl_sbox_gate *gate = &circuit->gates.items[index];
        kl_text_printf(text, "g%zu = %s", index, kl_sbox_gate_types[gate->kind].name);
        for (uint32_t pin = 0; pin < kl_sbox_gate_types[gate->kind].pins; pin++) {
            kl_text_printf(text, " %s", kl_sbox_signal_name(circuit, gate->inputs[pin]).text);
        }
        kl_text_add(text, "\n");
    }
    for (uint32_t bit = 0; bit < circuit->output_bits; bit++) {
        kl_text_printf(text, "y%u = %s\n", bit,
                       kl_sbox_signal_name(circuit, circuit->outputs[bit]).text);
    }
}
