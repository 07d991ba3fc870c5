/* The one description of the chip's registers, and the other facts that its templates share.
 * Declared in chip.h. */
#include "cores/testchip/chip.h"

#include <ctype.h>

#include "cores/fields.h"
#include "design/serial_frame.h"

enum {
    IDENTITY_VALUE = 0x4b4c4301, /* "KLC", and the version of this map */
    FAST_BIT = 7,
    REPEATS_BIT = 8,
    WHOLE_WORD_WRITE = KL_SERIAL_WRITE | 0xf
};

/* They follow the last page that a core uses. */
static const kl_register_rule registers[] = {
    {"IDENTITY", 0x3c0, "read", "Marks a Keylathe test chip, and this map's version."},
    {"STATUS", 0x3c4, "read, write", "Bit 0 is READY, and bit 1 REFUSED, which a write clears."},
    {"SELECT", 0x3c8, "write", "A core's number, or 0. It resets that core, which takes the seed."},
    {"RUN", 0x3cc, "write",
     "Writes bits 2 to 0, unless they are zero, to the core's CONTROL, and clocks the core until "
     "its interrupt. Bit 7, FAST, does so on the fast clock. Bits 31 to 8 repeat it that often."},
    {"RESULT", 0x3d0, "read", "The word of the last read from a core."},
    {"SEED", 0x3d4, "write", "Shifts a word into the seed of the cores' random generators."},
};

/* Takes the text's lines, without the last line end, which the template has. */
static const char *keep_lines(kl_testchip *chip, kl_text *text)
{
    const char *lines = kl_arena_substring(&chip->arena, kl_text_string(text), text->length - 1);
    kl_text_free(text);
    return lines;
}

static const char *localparams(kl_testchip *chip)
{
    kl_text text = {0};
    for (size_t i = 0; i < KL_COUNT(registers); i++) {
        kl_text_printf(&text, "  localparam [7:0] %s = 8'h%02x;\n", registers[i].name,
                       registers[i].offset / KL_BUS_WORD_BYTES);
    }
    return keep_lines(chip, &text);
}

static const char *register_rows(kl_testchip *chip)
{
    kl_text text = {0};
    for (size_t i = 0; i < KL_COUNT(registers); i++) {
        kl_text_printf(&text, "| 0x%03x | %s | %s | %s |\n", registers[i].offset, registers[i].name,
                       registers[i].access, registers[i].meaning);
    }
    return keep_lines(chip, &text);
}

static void define(kl_text *text, const char *group, const char *name, uint32_t value)
{
    kl_text_printf(text, "#define TESTCHIP_%s%s 0x%02xu\n", group, name, value);
}

static const char *defines(kl_testchip *chip)
{
    static const kl_register_id core_registers[] = {KL_REG_SIGNATURE, KL_REG_STATUS,
                                                    KL_REG_INTERRUPT, KL_REG_KEY, KL_REG_DATA};
    static const kl_flag_id core_flags[] = {KL_FLAG_READY, KL_FLAG_DONE,    KL_FLAG_ALARM,
                                            KL_FLAG_START, KL_FLAG_DECRYPT, KL_FLAG_LOAD_KEY};
    kl_text text = {0};
    for (size_t i = 0; i < KL_COUNT(registers); i++) {
        define(&text, "", registers[i].name, registers[i].offset);
    }
    for (size_t i = 0; i < KL_COUNT(core_registers); i++) {
        const kl_register_rule *rule = &kl_register_rules[core_registers[i]];
        define(&text, "CORE_", rule->name, rule->offset);
    }
    for (size_t i = 0; i < KL_COUNT(core_flags); i++) {
        define(&text, "CORE_", kl_flag_rules[core_flags[i]].name, kl_flag_mask(core_flags[i]));
    }
    define(&text, "CORE_", "SHARE_STRIDE", KL_BUS_PAGE_BYTES);
    define(&text, "FRAME_", "WRITE", WHOLE_WORD_WRITE);
    define(&text, "FRAME_", "ACCEPTED", KL_SERIAL_ACCEPTED);
    define(&text, "FRAME_", "REFUSED", KL_SERIAL_REFUSED);
    define(&text, "FRAME_", "LEVEL_CYCLES", KL_SERIAL_LEVEL_CYCLES);
    return keep_lines(chip, &text);
}

static const char *core_rows(kl_testchip *chip)
{
    kl_text text = {0};
    for (uint32_t i = 0; i < chip->slot_count; i++) {
        const kl_product *product = &chip->slots[i].core.product;
        kl_text_printf(&text, "| %u | cores/%s | %s | %u |\n", i + 1, chip->slots[i].name,
                       product->title, product->cycles);
    }
    return keep_lines(chip, &text);
}

static const char *decimal(kl_testchip *chip, uint32_t number)
{
    return kl_arena_format(&chip->arena, "%u", number);
}

static const char *hex(kl_testchip *chip, uint32_t number)
{
    return kl_arena_format(&chip->arena, "%x", number);
}

static const char *instances(kl_testchip *chip)
{
    kl_text text = {0};
    for (uint32_t i = 0; i < chip->slot_count; i++) {
        const kl_generated_core *core = &chip->slots[i].core;
        const bool has_alarm = kl_has_flag(&core->peripheral, KL_FLAG_ALARM);
        const kl_field fields[] = {
            {"NAME", chip->slots[i].name},
            {"INDEX", decimal(chip, i)},
            {"TITLE", core->product.title},
            {"TOP", core->peripheral.top},
            {"SEED_BITS", kl_bits_field(&core->product, core->product.seed_bits)},
            {"IF_ALARM", kl_line_if(has_alarm)},
            {"IF_NO_ALARM", kl_line_if(!has_alarm)},
            {0},
        };
        kl_fill_template(&text, "testchip/slot.v", fields);
    }
    kl_text_add(&text, "\n");
    return keep_lines(chip, &text);
}

/* On one line, whatever the user's paths hold. */
static const char *command(kl_testchip *chip)
{
    kl_text text = {0};
    kl_configuration_add_command(chip->configuration, &text);
    for (size_t i = 0; i < text.length; i++) {
        if (iscntrl((unsigned char)text.bytes[i]) || text.bytes[i] == '`') {
            text.bytes[i] = '?';
        }
    }
    kl_text_add(&text, "\n");
    return keep_lines(chip, &text);
}

const kl_field *kl_chip_fields(kl_testchip *chip)
{
    uint32_t seed_bits = 0;
    for (uint32_t i = 0; i < chip->slot_count; i++) {
        seed_bits = KL_MAX(seed_bits, chip->slots[i].core.product.seed_bits);
    }
    const kl_field fields[] = {
        {"CORES", decimal(chip, chip->slot_count)},
        {"SEED_BITS", seed_bits > 0 ? decimal(chip, seed_bits) : NULL},
        {"IF_SEED", kl_line_if(seed_bits > 0)},
        {"SLOTS", instances(chip)},
        {"LOCALPARAMS", localparams(chip)},
        {"DEFINES", defines(chip)},
        {"REGISTER_ROWS", register_rows(chip)},
        {"CORE_ROWS", core_rows(chip)},
        {"COMMAND", command(chip)},
        {"IDENTITY", hex(chip, IDENTITY_VALUE)},
        {"FAST_BIT", decimal(chip, FAST_BIT)},
        {"REPEATS_BIT", decimal(chip, REPEATS_BIT)},
        {"CORE_CONTROL", decimal(chip, kl_register_rules[KL_REG_CONTROL].offset)},
        {"MOST_BLOCK_BYTES", decimal(chip, KL_MAX_BLOCK_BYTES)},
        {"LEVEL_CYCLES", decimal(chip, KL_SERIAL_LEVEL_CYCLES)},
        {"FRAME_WRITE", hex(chip, WHOLE_WORD_WRITE)},
        {"FRAME_ACCEPTED", hex(chip, KL_SERIAL_ACCEPTED)},
        {"FRAME_REFUSED", hex(chip, KL_SERIAL_REFUSED)},
        {0},
    };
    return kl_arena_duplicate(&chip->arena, fields, KL_COUNT(fields), sizeof *fields);
}
