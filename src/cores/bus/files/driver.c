/* The C header of the registers, and the driver. Declared in files.h. */
#include "cores/bus/files/files.h"

#include "base/letters.h"
#include "base/wrap.h"
#include "cores/bus/files/routine.h"
#include "cores/fields.h"
#include "cores/template.h"
#include "design/serial_frame.h"
#include "rtl/kept_text.h"

typedef struct {
    const kl_peripheral *peripheral;
    const char *name;  /* such as "aes_core" */
    const char *macro; /* and "AES_CORE" */
    kl_text text;
} header;

const char *kl_driver_macro_prefix(const kl_peripheral *peripheral)
{
    kl_text capitals = {0};
    kl_text_add_capitals(&capitals, kl_module_name(peripheral->product->top));
    return kl_keep_text(peripheral->rtl, &capitals);
}

static void add_flags(header *out, kl_register_id id)
{
    for (kl_flag_id flag = 0; flag < KL_FLAG_COUNT; flag++) {
        const kl_flag_rule *rule = &kl_flag_rules[flag];
        if (rule->home == id && kl_has_flag(out->peripheral, flag)) {
            kl_text_printf(&out->text, "#define %s_%s_%s 0x%02xu /* %s */\n", out->macro,
                           kl_register_rules[id].name, rule->name, kl_flag_mask(flag),
                           rule->meaning);
        }
    }
}

static void add_register(header *out, kl_register_id id)
{
    const kl_register_rule *rule = &kl_register_rules[id];
    const uint32_t bytes = out->peripheral->map.bytes[id];
    kl_text_add(&out->text, "\n");
    kl_text_add_wrapped(
        &out->text, "/* ", " * ",
        kl_rtl_format(out->peripheral->rtl, "To %s. %s */", rule->access, rule->meaning));
    kl_text_printf(&out->text, "#define %s_%s 0x%03xu\n", out->macro, rule->name, rule->offset);
    if (id == KL_REG_KEY || id == KL_REG_DATA || id == KL_REG_IV) {
        kl_text_printf(&out->text, "#define %s_%s_BYTES %uu\n#define %s_%s_WORDS %uu\n", out->macro,
                       rule->name, bytes, out->macro, rule->name, kl_words_for(bytes));
    }
    add_flags(out, id);
}

static const char *definitions_of(header *out)
{
    for (kl_register_id id = 0; id < KL_REG_COUNT; id++) {
        if (kl_has_register(out->peripheral, id)) {
            add_register(out, id);
        }
    }
    return kl_keep_text(out->peripheral->rtl, &out->text);
}

static bool has_commands(const kl_stream_interface *stream)
{
    return stream->transfer_count > 0 && stream->transfers[0].kind == KL_TRANSFER_COMMAND;
}

typedef struct {
    const char *name; /* of its templates */
    bool is_there;
} part;

static void add_parts(const kl_peripheral *peripheral, const char *ending, const kl_field *fields,
                      kl_text *text)
{
    const bool is_shared = peripheral->map.shares > 1;
    const bool has_data = kl_has_register(peripheral, KL_REG_DATA);
    const part parts[] = {
        {"device", true},
        {peripheral->bus == KL_BUS_SERIAL ? "serial" : "mapped", true},
        {"common", true},
        {is_shared ? "shared_key" : "key", kl_has_register(peripheral, KL_REG_KEY)},
        {"tables", peripheral->table_words > 0},
        {is_shared ? "shared_blocks" : "blocks", has_data},
        {"messages", kl_has_register(peripheral, KL_REG_OUTPUT)},
        {"input", peripheral->takes_messages && kl_has_register(peripheral, KL_REG_INPUT)},
        {"last", kl_has_register(peripheral, KL_REG_LAST)},
        {"mode", kl_has_register(peripheral, KL_REG_MODE)},
        {"length", kl_has_register(peripheral, KL_REG_LENGTH)},
    };
    for (size_t i = 0; i < KL_COUNT(parts); i++) {
        if (parts[i].is_there) {
            kl_fill_template(
                text, kl_rtl_format(peripheral->rtl, "bus/driver/%s.%s.in", parts[i].name, ending),
                fields);
        }
    }
}

static const char *hex_field(const kl_peripheral *peripheral, uint32_t number)
{
    return kl_rtl_format(peripheral->rtl, "0x%02xu", number);
}

void kl_add_driver(const kl_peripheral *peripheral, kl_file_set *files)
{
    const kl_product *product = peripheral->product;
    header out = {peripheral, .name = kl_module_name(product->top)};
    out.macro = kl_driver_macro_prefix(peripheral);
    const bool has_opposite_paths = kl_has_opposite_paths(peripheral);
    const kl_field fields[] = {
        {"name", out.name},
        {"NAME", out.macro},
        {"TITLE", product->title},
        {"DEFINITIONS", definitions_of(&out)},
        {"IDENTITY", hex_field(peripheral, KL_BUS_IDENTITY)},
        {"SIGNATURE", hex_field(peripheral, peripheral->signature)},
        {"SHARES",
         peripheral->map.shares > 1 ? kl_bits_field(product, peripheral->map.shares) : NULL},
        {"SHARE_STRIDE",
         peripheral->map.shares > 1 ? hex_field(peripheral, KL_BUS_PAGE_BYTES) : NULL},
        {"TABLE_WORDS", kl_bits_field(product, peripheral->table_words)},
        {"TABLE_STREAMS", kl_bits_field(product, peripheral->table_streams)},
        {"PATIENCE", kl_bits_field(product, kl_longest_wipe(peripheral))},
        {"SERIAL_WRITE", hex_field(peripheral, KL_SERIAL_WRITE | 0xf)},
        {"SERIAL_ACCEPTED", hex_field(peripheral, KL_SERIAL_ACCEPTED)},
        {"FORWARD", has_opposite_paths ? "run" : "encrypt"},
        {"COMMAND_SHIFT", has_commands(&product->stream)
                              ? kl_bits_field(product, KL_BUS_WORD_BITS - product->stream.in_bits)
                              : NULL},
        {"IF_COMMANDS", kl_line_if(has_commands(&product->stream))},
        {"IF_FORWARD", kl_line_if(!peripheral->only_decrypts)},
        {"IF_DECRYPT", kl_line_if(kl_has_flag(peripheral, KL_FLAG_DECRYPT))},
        {"IF_OPPOSITE", kl_line_if(has_opposite_paths)},
        {"IF_KEY", kl_line_if(kl_has_flag(peripheral, KL_FLAG_KEY_LOADED))},
        {"IF_ALARM", kl_line_if(kl_has_flag(peripheral, KL_FLAG_ALARM))},
        {"IF_IV", kl_line_if(kl_has_register(peripheral, KL_REG_IV))},
        {"IF_NO_IV", kl_line_if(!kl_has_register(peripheral, KL_REG_IV))},
        {"IF_SERIAL", kl_line_if(peripheral->bus == KL_BUS_SERIAL)},
        {"IF_MAPPED", kl_line_if(peripheral->bus != KL_BUS_SERIAL)},
        {0},
    };
    kl_fill_template(kl_file_set_add(files, "driver/%s_registers.h", out.name),
                     "bus/driver/registers.h.in", fields);
    kl_text *declarations = kl_file_set_add(files, "driver/%s.h", out.name);
    add_parts(peripheral, "h", fields, declarations);
    kl_text_add(declarations, "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
    add_parts(peripheral, "c", fields, kl_file_set_add(files, "driver/%s.c", out.name));
}
