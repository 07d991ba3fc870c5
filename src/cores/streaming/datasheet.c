/* What a streaming core's datasheet and top module say of it. Declared in companions.h. */
#include "cores/streaming/companions.h"

#include "cores/fields.h"
#include "cores/template.h"

static const char *timing_paragraph(const kl_product *product)
{
    const kl_model *model = &product->model;
    const char *lengths = "";
    if (model->input_varies || model->output_varies) {
        lengths = kl_rtl_format(product->rtl, " with %u bytes of input and %u of output",
                                model->block_bytes, model->output_bytes);
    }
    const char *more = product->stream.timing;
    return kl_rtl_format(
        product->rtl,
        "Latency: %u cycles%s, counting rising edges from the first at which %s to "
        "the one that moves the last output word, if neither side pauses.%s%s",
        product->cycles, lengths,
        product->stream.has_start ? "start_i is high" : "a word is offered", more ? " " : "",
        more ? more : "");
}

static const char *slice_sentence(const kl_product *product)
{
    const kl_stream_interface *stream = &product->stream;
    if (stream->in_lanes == 0) {
        return "The first byte of a value is the least significant of its word or port.";
    }
    const uint32_t slices = stream->in_bits / stream->in_lanes;
    return kl_rtl_format(
        product->rtl,
        "Words carry slices. A block is %u lanes on the way in and %u on the way "
        "out, each of eight bytes with the first least significant. Bit %uL + k of "
        "word w of a block is bit %uw + k of lane L, for k below %u.",
        stream->in_lanes, stream->out_lanes, slices, slices, slices);
}

static const char *handshake_paragraph(const kl_product *product)
{
    const char *warm_up = "";
    if (product->warm_up_cycles > 0) {
        warm_up = kl_rtl_format(product->rtl, " The core is ready %u cycles after the reset.",
                                product->warm_up_cycles);
    }
    return kl_rtl_format(
        product->rtl,
        "A word moves at an edge where its valid and ready are both high. Either "
        "side may pause for any time, but a word once offered stays unchanged until "
        "it moves. %s What a word holds past the end of a value does not count.%s",
        slice_sentence(product), warm_up);
}

void kl_describe_stream_top(const kl_product *product)
{
    kl_module_describe(product->top, "%s", timing_paragraph(product));
    kl_module_describe(product->top, "%s", handshake_paragraph(product));
    kl_module_describe(product->top, "The reset is synchronous and active low.");
}

static const char *transfer_rows(const kl_product *product)
{
    const char *rows = "";
    for (uint32_t i = 0; i < product->stream.transfer_count; i++) {
        const kl_stream_transfer *transfer = &product->stream.transfers[i];
        const char *size = kl_transfer_varies(product, transfer)
                               ? "any number"
                               : kl_bits_field(product, kl_transfer_bytes(product, transfer));
        if (transfer->kind == KL_TRANSFER_COMMAND) {
            size = kl_rtl_format(product->rtl, "one word: %llu",
                                 (unsigned long long)transfer->command);
        }
        rows = kl_rtl_format(product->rtl, "%s| %s | %s | %s |\n", rows,
                             transfer->kind == KL_TRANSFER_OUTPUT ? "out" : "in", size,
                             transfer->meaning);
    }
    return rows;
}

void kl_write_stream_datasheet(const kl_product *product, const char *command, kl_text *text)
{
    const kl_stream_interface *stream = &product->stream;
    const kl_stream_ports ports = kl_stream_ports_of(product);
    const kl_field fields[] = {
        {"TITLE", product->title},
        {"VERSION", KL_VERSION},
        {"COMMAND", command},
        {"TOP", kl_module_name(product->top)},
        {"ARCHITECTURE", kl_wrapped_field(product, product->architecture)},
        {"TIMING", kl_wrapped_field(product, timing_paragraph(product))},
        {"HANDSHAKE", kl_wrapped_field(product, handshake_paragraph(product))},
        {"TRANSFERS", transfer_rows(product)},
        {"SECURITY", kl_wrapped_field(product, stream->security)},
        {"IN_BITS", kl_bits_field(product, stream->in_bits)},
        {"OUT_BITS", kl_bits_field(product, stream->out_bits)},
        {"KEEP_BITS", kl_bits_field(product, ports.keep)},
        {"COUNT_BITS", kl_bits_field(product, ports.bytes)},
        {"KEY_PORT", stream->key_port},
        {"KEY_BITS", kl_bits_field(product, ports.key)},
        {"INPUT_PORT", stream->input_port},
        {"INPUT_BITS", kl_bits_field(product, ports.input)},
        {"RANDOM_BITS", kl_bits_field(product, ports.random)},
        {"SEED_BITS", kl_bits_field(product, product->seed_bits)},
        {"IF_IN", kl_line_if(stream->in_bits)},
        {"IF_KEEP", kl_line_if(ports.keep)},
        {"IF_STOP", kl_line_if(ports.stop)},
        {"IF_START", kl_line_if(ports.start)},
        {0},
    };
    kl_fill_template(text, "stream_datasheet.md", fields);
}
