/* The pins and the registers, for the datasheet. Declared in files.h. */
#include "cores/bus/files/files.h"

#include "cores/fields.h"
#include "cores/template.h"
#include "design/serial_frame.h"
#include "rtl/kept_text.h"

static const char *register_rows(const kl_peripheral *peripheral)
{
    kl_text rows = {0};
    for (kl_register_id id = 0; id < KL_REG_COUNT; id++) {
        const kl_register_rule *rule = &kl_register_rules[id];
        const uint32_t shares = kl_register_shares(&peripheral->map, id);
        for (uint32_t share = 0; kl_has_register(peripheral, id) && share < shares; share++) {
            kl_text_printf(&rows, "| 0x%03x | `%s`", kl_register_offset(id, share), rule->name);
            if (shares > 1) {
                kl_text_printf(&rows, ", share %u", share);
            }
            kl_text_printf(&rows, " | %u | %s | %s |\n", peripheral->map.bytes[id], rule->access,
                           share == 0 ? rule->meaning : "");
        }
    }
    return kl_keep_text(peripheral->rtl, &rows);
}

static const char *flag_rows(const kl_peripheral *peripheral)
{
    kl_text rows = {0};
    for (kl_flag_id flag = 0; flag < KL_FLAG_COUNT; flag++) {
        const kl_flag_rule *rule = &kl_flag_rules[flag];
        if (kl_has_flag(peripheral, flag)) {
            kl_text_printf(&rows, "| `%s` | %u | `%s` | %s |\n", kl_register_rules[rule->home].name,
                           rule->bit, rule->name, rule->meaning);
        }
    }
    return kl_keep_text(peripheral->rtl, &rows);
}

/* The bus's sections come before the core's own ports. */
void kl_add_bus_sections(const kl_peripheral *peripheral, const kl_top_pin *pins,
                         kl_text *datasheet)
{
    const kl_product *product = peripheral->product;
    const kl_field fields[] = {
        {"TOP", peripheral->top},
        {"CORE", kl_module_name(product->top)},
        {"CLOCK", peripheral->clock},
        {"RESET", peripheral->reset},
        {"REGISTERS", register_rows(peripheral)},
        {"FLAGS", flag_rows(peripheral)},
        {"IDENTITY", kl_rtl_format(peripheral->rtl, "0x%08x", KL_BUS_IDENTITY)},
        {"SIGNATURE", kl_rtl_format(peripheral->rtl, "0x%08x", peripheral->signature)},
        {"STREAM_BITS", kl_bits_field(product, kl_pin_width(pins, "s_axis_tdata"))},
        {"RANDOM_BITS", kl_bits_field(product, kl_pin_width(pins, "rand_i"))},
        {"SEED_BITS", kl_bits_field(product, kl_pin_width(pins, "seed_i"))},
        {"LEVEL_CYCLES", kl_bits_field(product, KL_SERIAL_LEVEL_CYCLES)},
        {"IF_AXI", kl_line_if(kl_pin_width(pins, "s_axi_wdata") > 0)},
        {"IF_APB", kl_line_if(peripheral->bus == KL_BUS_APB)},
        {"IF_SERIAL", kl_line_if(peripheral->bus == KL_BUS_SERIAL)},
        {"IF_ALARM", kl_line_if(kl_has_flag(peripheral, KL_FLAG_ALARM))},
        {"IF_SHARED", kl_line_if(peripheral->map.shares > 1)},
        {"IF_STREAMS", kl_line_if(peripheral->has_streams)},
        {"IF_KEEP", kl_line_if(kl_pin_width(pins, "s_axis_tkeep") > 0)},
        {0},
    };
    const char *own = kl_text_string(datasheet);
    const char *ports = strstr(own, "## Ports of");
    const size_t length = ports ? (size_t)(ports - own) : datasheet->length;
    kl_text joined = {0};
    kl_text_append(&joined, own, length);
    kl_fill_template(&joined, "bus/datasheet.md", fields);
    kl_text_add(&joined, own + length);
    kl_text_free(datasheet);
    *datasheet = joined;
}
