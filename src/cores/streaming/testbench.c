/* Spells a few operations out as words, for the testbench to play. Declared in companions.h. */
#include "cores/streaming/companions.h"

#include <stdlib.h>

#include "base/random.h"
#include "cores/fields.h"
#include "cores/template.h"

enum {
    FIXED_OPERATIONS = 2,
    VARYING_OPERATIONS = 5
};

typedef struct {
    const kl_product *product;
    uint32_t data_bits; /* of the wider stream */
    uint32_t word_count;
    kl_text text;
} script;

typedef struct {
    const uint8_t *bytes;
    uint32_t count;
} byte_string;

static uint32_t length_bits(const kl_product *product)
{
    const kl_stream_ports ports = kl_stream_ports_of(product);
    return KL_MAX(ports.keep + ports.bytes, 1);
}

/* Bits past the value's end are zero, and without its bytes all others are one. */
static void add_word_literal(script *tb, const kl_word_layout *layout, byte_string value,
                             uint32_t word)
{
    kl_text_printf(&tb->text, "%u'h", tb->data_bits);
    for (uint32_t digit = (tb->data_bits + 3) / 4; digit-- > 0;) {
        uint32_t nibble = 0;
        for (uint32_t bit = 4 * digit; bit < KL_MIN(4 * digit + 4, layout->word_bits); bit++) {
            const uint32_t place = kl_place_in_value(layout, word, bit);
            const bool is_high = place / 8 < value.count &&
                                 (!value.bytes || (value.bytes[place / 8] >> place % 8) & 1);
            nibble |= (uint32_t)is_high << bit % 4;
        }
        kl_text_printf(&tb->text, "%x", nibble);
    }
}

static void add_words(script *tb, const kl_stream_transfer *transfer, byte_string value)
{
    const kl_word_layout layout = kl_transfer_layout(tb->product, transfer);
    const kl_stream_ports ports = kl_stream_ports_of(tb->product);
    const bool reads = transfer->kind == KL_TRANSFER_OUTPUT;
    const uint32_t words = kl_frame_count(&layout, 8 * value.count) * kl_words_in_frame(&layout);
    for (uint32_t word = 0; word < words; word++, tb->word_count++) {
        const uint32_t frame = word / kl_words_in_frame(&layout);
        const uint32_t bits = kl_bits_in_frame(&layout, 8 * value.count, frame);
        const uint32_t length = reads         ? 0
                                : ports.keep  ? (1U << bits / 8) - 1
                                : ports.bytes ? bits / 8
                                              : 0;
        kl_text_printf(&tb->text, "    words[%u] = {%s, 1'b%d, %u'd%u, ", tb->word_count,
                       reads ? "READ" : "WRITE", word + 1 == words, length_bits(tb->product),
                       length);
        add_word_literal(tb, &layout, value, word);
        kl_text_add(&tb->text, "};\n");
        if (reads && bits < kl_frame_bits(&layout)) {
            kl_text_printf(&tb->text, "    masks[%u] = ", tb->word_count);
            add_word_literal(tb, &layout, (byte_string){NULL, value.count}, word);
            kl_text_add(&tb->text, ";\n");
        }
    }
}

static void add_transfer(script *tb, const kl_stream_transfer *transfer, const kl_model_call *call)
{
    uint8_t command[sizeof transfer->command];
    for (uint32_t i = 0; i < sizeof command; i++) {
        command[i] = (uint8_t)(transfer->command >> 8 * i);
    }
    const byte_string values[] = {
        [KL_TRANSFER_COMMAND] = {command,
                                 KL_MIN(tb->product->stream.in_bits / 8, (uint32_t)sizeof command)},
        [KL_TRANSFER_KEY] = {call->key, tb->product->model.key_bytes},
        [KL_TRANSFER_INPUT] = {call->input, (uint32_t)call->input_bytes},
        [KL_TRANSFER_OUTPUT] = {call->output, (uint32_t)call->output_bytes},
    };
    byte_string value = values[transfer->kind];
    if (transfer->bytes > 0) {
        value = (byte_string){value.bytes + transfer->first_byte, transfer->bytes};
    }
    kl_text_printf(&tb->text, "    // %s", transfer->meaning);
    kl_text_printf(&tb->text, transfer->kind == KL_TRANSFER_COMMAND ? "\n" : ", %u bytes\n",
                   value.count);
    add_words(tb, transfer, value);
}

static void add_held_value(script *tb, const char *array, uint32_t index, byte_string value)
{
    kl_text_printf(&tb->text, "    %s[%u] = %u'h", array, index, 8 * value.count);
    for (uint32_t i = value.count; i-- > 0;) {
        kl_text_add_hex(&tb->text, &value.bytes[i], 1);
    }
    kl_text_add(&tb->text, ";\n");
}

static void add_operation(script *tb, uint32_t index, const kl_model_call *call)
{
    const kl_stream_interface *stream = &tb->product->stream;
    if (stream->key_port) {
        add_held_value(tb, "keys", index, (byte_string){call->key, tb->product->model.key_bytes});
    }
    if (stream->input_port) {
        add_held_value(tb, "inputs", index,
                       (byte_string){call->input, (uint32_t)call->input_bytes});
    }
    if (stream->has_start) {
        kl_text_printf(&tb->text,
                       "    words[%u] = {START, {(1 + LENGTH_BITS + DATA_BITS){1'b0}}};\n",
                       tb->word_count++);
    }
    for (uint32_t i = 0; i < stream->transfer_count; i++) {
        add_transfer(tb, &stream->transfers[i], call);
    }
    kl_text_printf(&tb->text, "    ends[%u] = %u;\n", index, tb->word_count);
}

/* The first operation has the usual lengths, and the others lie around block boundaries. */
static void add_random_operation(script *tb, uint32_t index)
{
    const kl_model *model = &tb->product->model;
    const uint32_t rate = model->rate_bytes;
    const uint32_t inputs[VARYING_OPERATIONS] = {model->block_bytes, 0, rate, rate + 9, rate - 8};
    const uint32_t outputs[VARYING_OPERATIONS] = {model->output_bytes, rate, 1, rate + 1, 9};
    const uint32_t input_bytes = inputs[model->input_varies ? index : 0];
    const uint32_t output_bytes = outputs[model->output_varies ? index : 0];
    uint8_t *key = kl_alloc((size_t)model->key_bytes + input_bytes + output_bytes, 1);
    uint8_t *input = key + model->key_bytes;
    kl_random random = kl_random_start(1, index);
    kl_random_fill(&random, key, (size_t)model->key_bytes + input_bytes);
    if (model->prepare) {
        model->prepare(model, key, input);
    }
    const kl_model_call call = {key, input, input_bytes, input + input_bytes, output_bytes};
    model->compute(model, &call);
    add_operation(tb, index, &call);
    free(key);
}

void kl_write_stream_testbench(const kl_product *product, kl_text *text)
{
    const kl_stream_interface *stream = &product->stream;
    const kl_stream_ports ports = kl_stream_ports_of(product);
    const bool varies = product->model.input_varies || product->model.output_varies;
    const uint32_t operations = varies ? VARYING_OPERATIONS : FIXED_OPERATIONS;
    script tb = {product, .data_bits = KL_MAX(stream->in_bits, stream->out_bits)};
    for (uint32_t index = 0; index < operations; index++) {
        add_random_operation(&tb, index);
    }
    const kl_field fields[] = {
        {"TOP", kl_module_name(product->top)},
        {"CYCLES", kl_bits_field(product, product->cycles)},
        {"WARM_UP_CYCLES", kl_rtl_format(product->rtl, "%u", product->warm_up_cycles)},
        {"OPERATIONS", kl_bits_field(product, operations)},
        {"WORDS", kl_bits_field(product, tb.word_count)},
        {"DATA_BITS", kl_bits_field(product, tb.data_bits)},
        {"LENGTH_BITS", kl_bits_field(product, length_bits(product))},
        {"IN_BITS", kl_bits_field(product, stream->in_bits)},
        {"OUT_BITS", kl_bits_field(product, stream->out_bits)},
        {"IF_IN", kl_line_if(stream->in_bits)},
        {"IF_NO_IN", kl_line_if(!stream->in_bits)},
        {"IF_KEEP", kl_line_if(ports.keep)},
        {"IF_BYTES", kl_line_if(ports.bytes)},
        {"IF_STOP", kl_line_if(ports.stop)},
        {"IF_START", kl_line_if(ports.start)},
        {"KEY_PORT", stream->key_port},
        {"KEY_BITS", kl_bits_field(product, ports.key)},
        {"INPUT_PORT", stream->input_port},
        {"INPUT_BITS", kl_bits_field(product, ports.input)},
        {"NOISE_PORT", product->seed_bits ? "seed"
                       : ports.random     ? "rand"
                                          : NULL},
        {"NOISE_BITS", kl_bits_field(product, product->seed_bits + ports.random)},
        {"SCRIPT", kl_text_string(&tb.text)},
        {0},
    };
    kl_fill_template(text, "stream_testbench.v", fields);
    kl_text_free(&tb.text);
}
