/* A host for Verilog testbenches, and a script of known answers for it. Declared in files.h. */
#include "cores/bus/files/files.h"

#include <stdlib.h>

#include "base/random.h"
#include "cores/bus/files/routine.h"
#include "cores/fields.h"
#include "cores/keyed/companions.h"
#include "cores/keyed/spec.h"
#include "cores/template.h"
#include "design/serial_frame.h"
#include "rtl/kept_text.h"

enum {
    CARGO_COUNT = KL_CARGO_OUTPUT + 1,
    BLOCKS = 2
};

typedef struct {
    const kl_peripheral *peripheral;
    const kl_top_pin *pins;
    kl_random random;
    uint8_t *values[CARGO_COUNT];
    bool decrypts;
    kl_text text;
} script;

static void add_literal(kl_text *text, const uint8_t *bytes, uint32_t count, uint32_t width)
{
    kl_text_printf(text, "%u'h", width);
    for (uint32_t i = count; i-- > 0;) {
        kl_text_add_hex(text, &bytes[i], 1);
    }
}

static void add_stream_words(script *tb, const kl_action *action, const uint8_t *bytes)
{
    const uint32_t width = kl_pin_width(tb->pins, "s_axis_tdata");
    for (uint32_t at = 0; at < action->bytes; at += width / 8) {
        const uint32_t count = KL_MIN(width / 8, action->bytes - at);
        kl_text_printf(&tb->text, "    host.%s(",
                       action->kind == KL_STEP_READ ? "receive" : "send");
        add_literal(&tb->text, bytes + at, count, width);
        kl_text_printf(&tb->text, ", %u, 1'b%d);\n", count, at + count == action->bytes);
    }
}

static void add_register_words(script *tb, const kl_action *action, const uint8_t *bytes)
{
    for (uint32_t at = 0; at < action->bytes; at += KL_BUS_WORD_BYTES) {
        kl_text_add(&tb->text, "    ");
        if (action->queue_flag) {
            kl_text_printf(&tb->text, "host.await('h%02x); ", action->queue_flag);
        }
        kl_text_printf(&tb->text, "%s('h%03x, ",
                       action->kind == KL_STEP_WRITE    ? "host.write"
                       : tb->peripheral->map.shares > 1 ? "gather"
                                                        : "host.expect_word",
                       action->offset + (action->queue_flag ? 0 : at));
        add_literal(&tb->text, bytes + at, KL_MIN(KL_BUS_WORD_BYTES, action->bytes - at),
                    KL_BUS_WORD_BITS);
        kl_text_add(&tb->text, ");\n");
    }
}

/* Each share but the last is a stream of the generator, and so the same whenever it is asked for.
 */
static uint8_t *share_of(const script *tb, const kl_action *action)
{
    const uint32_t shares = tb->peripheral->map.shares;
    uint8_t *bytes = kl_alloc(action->bytes, 1);
    const bool is_last = action->share + 1 == shares;
    if (is_last || action->kind == KL_STEP_READ) {
        memcpy(bytes, tb->values[action->cargo] + action->first_byte, action->bytes);
    }
    for (uint32_t share = 0; action->kind == KL_STEP_WRITE && share + 1 < shares; share++) {
        kl_random masks = kl_random_start(action->cargo, share);
        for (uint32_t i = 0; (is_last || share == action->share) && i < action->bytes; i++) {
            bytes[i] ^= (uint8_t)kl_random_next(&masks);
        }
    }
    return bytes;
}

static void add_action(script *tb, const kl_action *action)
{
    if (action->when == (tb->decrypts ? KL_WHEN_ENCRYPTING : KL_WHEN_DECRYPTING)) {
        return;
    }
    if (action->kind == KL_STEP_POLL) {
        kl_text_printf(&tb->text, "    host.await('h%02x);\n", action->constant);
        return;
    }
    for (uint32_t i = 0; i < KL_BUS_WORD_BYTES; i++) {
        tb->values[KL_CARGO_CONSTANT][i] = (uint8_t)(action->constant >> 8 * i);
    }
    const bool is_shared = action->cargo != KL_CARGO_CONSTANT;
    uint8_t *share = is_shared ? share_of(tb, action) : NULL;
    (action->on_stream ? add_stream_words : add_register_words)(
        tb, action, is_shared ? share : tb->values[action->cargo]);
    free(share);
}

static void add_list(script *tb, const kl_host_routine *routine, kl_step_list list)
{
    for (size_t i = 0; i < routine->lists[list].count; i++) {
        add_action(tb, &routine->lists[list].items[i]);
    }
}

static void make_tables(script *tb)
{
    uint32_t *words = kl_keyed_streams(tb->peripheral->product->keyed, tb->values[KL_CARGO_KEY]);
    for (uint32_t i = 0; i < kl_cargo_bytes(tb->peripheral, KL_CARGO_TABLES); i++) {
        tb->values[KL_CARGO_TABLES][i] =
            (uint8_t)(words[i / KL_BUS_WORD_BYTES] >> 8 * (i % KL_BUS_WORD_BYTES));
    }
    free(words);
}

static void choose_key(script *tb)
{
    const kl_product *product = tb->peripheral->product;
    kl_random_fill(&tb->random, tb->values[KL_CARGO_KEY], product->model.key_bytes);
    if (product->keyed && product->keyed->mode == KL_KEYS_FIXED) {
        memcpy(tb->values[KL_CARGO_KEY], product->keyed->fixed_key, product->model.key_bytes);
    }
    if (tb->peripheral->table_words > 0) {
        make_tables(tb);
    }
}

static void choose_input(script *tb, uint32_t index)
{
    const kl_peripheral *peripheral = tb->peripheral;
    const kl_model *model = &peripheral->product->model;
    uint8_t *key = tb->values[KL_CARGO_KEY];
    uint8_t *input = tb->values[KL_CARGO_INPUT];
    uint8_t *output = tb->values[KL_CARGO_OUTPUT];
    kl_random_fill(&tb->random, input, kl_cargo_bytes(peripheral, KL_CARGO_INPUT));
    if (peripheral->takes_messages) {
        if (model->prepare) {
            model->prepare(model, key, input);
        }
        model->compute(
            model, &(kl_model_call){key, input, model->block_bytes, output, model->output_bytes});
        return;
    }
    tb->decrypts = peripheral->only_decrypts || (peripheral->is_unified && index % 2 == 1);
    const bool has_opposite_paths = kl_has_opposite_paths(peripheral);
    for (uint32_t at = 0; at < peripheral->block_bytes; at += model->block_bytes) {
        model->run(model, has_opposite_paths ? at == 0 : tb->decrypts, key, input + at,
                   output + at);
    }
}

static const char *script_of(const kl_peripheral *peripheral, const kl_top_pin *pins)
{
    script tb = {peripheral, pins, .random = kl_random_start(1, 0)};
    for (kl_cargo cargo = 0; cargo <= KL_CARGO_OUTPUT; cargo++) {
        tb.values[cargo] = kl_alloc(kl_cargo_bytes(peripheral, cargo), 1);
    }
    kl_host_routine routine = kl_host_routine_of(peripheral);
    add_list(&tb, &routine, KL_STEPS_AFTER_RESET);
    choose_key(&tb);
    add_list(&tb, &routine, KL_STEPS_FOR_A_KEY);
    for (uint32_t index = 0; index < (peripheral->product->model.prepare ? 1 : BLOCKS); index++) {
        choose_input(&tb, index);
        add_list(&tb, &routine, KL_STEPS_FOR_A_BLOCK);
    }
    kl_host_routine_free(&routine);
    for (kl_cargo cargo = 0; cargo <= KL_CARGO_OUTPUT; cargo++) {
        free(tb.values[cargo]);
    }
    return kl_keep_text(peripheral->rtl, &tb.text);
}

/* A variable or a wire for each pin, and the instance that connects them. */
static const char *device_of(const kl_peripheral *peripheral, const kl_top_pin *pins)
{
    kl_text text = {0};
    for (const kl_top_pin *pin = pins; pin->name; pin++) {
        const char *range =
            pin->width > 1 ? kl_rtl_format(peripheral->rtl, "[%u:0] ", pin->width - 1) : "";
        kl_text_printf(&text, "  %s %s%s%s;\n", pin->is_output ? "wire" : "reg", range, pin->name,
                       pin->is_output ? "" : " = 0");
    }
    kl_text_printf(&text, "\n  %s dut (\n    .%s(clk),\n    .%s(rst_n)", peripheral->top,
                   peripheral->clock, peripheral->reset);
    for (const kl_top_pin *pin = pins; pin->name; pin++) {
        kl_text_printf(&text, ",\n    .%s(%s)", pin->name, pin->name);
    }
    kl_text_add(&text, "\n  );");
    return kl_keep_text(peripheral->rtl, &text);
}

static const char *hex_field(const kl_peripheral *peripheral, uint32_t number)
{
    return kl_rtl_format(peripheral->rtl, "'h%x", number);
}

void kl_add_bus_testbench(const kl_peripheral *peripheral, const kl_top_pin *pins,
                          kl_file_set *files)
{
    const kl_product *product = peripheral->product;
    const bool is_shared = peripheral->map.shares > 1;
    const kl_field fields[] = {
        {"TOP", peripheral->top},
        {"DEVICE", device_of(peripheral, pins)},
        {"SCRIPT", script_of(peripheral, pins)},
        {"PATIENCE", kl_bits_field(product, kl_longest_wipe(peripheral))},
        {"IDENTITY", hex_field(peripheral, KL_BUS_IDENTITY)},
        {"SIGNATURE", hex_field(peripheral, peripheral->signature)},
        {"RANDOM_BITS", kl_bits_field(product, kl_pin_width(pins, "rand_i"))},
        {"SEED_BITS", kl_bits_field(product, kl_pin_width(pins, "seed_i"))},
        {"STREAM_BITS", kl_bits_field(product, kl_pin_width(pins, "s_axis_tdata"))},
        {"IF_IN_KEEP", kl_line_if(kl_pin_width(pins, "s_axis_tkeep") > 0)},
        {"IF_IN_LAST", kl_line_if(kl_pin_width(pins, "s_axis_tlast") > 0)},
        {"IF_OUT_KEEP", kl_line_if(kl_pin_width(pins, "m_axis_tkeep") > 0)},
        {"SHARES", is_shared ? kl_bits_field(product, peripheral->map.shares) : NULL},
        {"IF_SHARED", kl_line_if(is_shared)},
        {"LEVEL_CYCLES", kl_bits_field(product, KL_SERIAL_LEVEL_CYCLES)},
        {"ACCEPTED", hex_field(peripheral, KL_SERIAL_ACCEPTED)},
        {"REFUSED", hex_field(peripheral, KL_SERIAL_REFUSED)},
        {0},
    };
    kl_text *host = kl_file_set_add(files, "tb/%s_host.v", peripheral->top);
    kl_fill_template(host, "bus/host.v", fields);
    kl_fill_template(host,
                     peripheral->bus == KL_BUS_SERIAL ? "bus/host_serial.v"
                     : peripheral->bus == KL_BUS_APB  ? "bus/host_apb.v"
                                                      : "bus/host_axi4_lite.v",
                     fields);
    if (peripheral->has_streams) {
        kl_fill_template(host, "bus/host_axi4_stream.v", fields);
    }
    kl_text_add(host, "\nendmodule\n\n`default_nettype wire\n");
    kl_fill_template(kl_file_set_add(files, "tb/%s_tb.v", peripheral->top), "bus/testbench.v",
                     fields);
}
