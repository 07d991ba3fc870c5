/* The driver's table of cores. Declared in chip.h. */
#include "cores/testchip/chip.h"

#include "cores/bus/files/routine.h"

enum {
    CHAINED_BLOCKS = 3,
    BYTES_A_LINE = 16
};

/* Bytes that count up, as in the examples of the standards. */
static void count_up(uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (uint8_t)i;
    }
}

static void add_array(kl_text *text, const char *name, const char *ending, const uint8_t *bytes,
                      size_t count)
{
    kl_text_printf(text, "static const uint8_t %s_%s[] = {", name, ending);
    for (size_t i = 0; i < count; i++) {
        kl_text_printf(text, "%s0x%02x,", i % BYTES_A_LINE == 0 ? "\n    " : " ", bytes[i]);
    }
    kl_text_add(text, "\n};\n");
}

typedef struct {
    const char *name;
    uint32_t blocks;
    bool decrypt;
} known_answer;

static void add_output(kl_text *text, const kl_chip_slot *slot, const known_answer *answer,
                       const uint8_t *key_and_input)
{
    const kl_model *model = &slot->core.product.model;
    uint8_t input[KL_MAX_BLOCK_BYTES];
    uint8_t output[KL_MAX_BLOCK_BYTES];
    memcpy(output, key_and_input + model->key_bytes, model->block_bytes);
    for (uint32_t i = 0; i < answer->blocks; i++) {
        memcpy(input, output, model->block_bytes);
        model->run(model, answer->decrypt, key_and_input, input, output);
    }
    add_array(text, slot->name, answer->name, output, model->block_bytes);
}

static void add_answers(kl_text *text, const kl_chip_slot *slot)
{
    const kl_product *product = &slot->core.product;
    const char *name = slot->name;
    /* The chain goes the other way, where a core has two. */
    const known_answer answers[] = {{"once", 1, !product->encrypts},
                                    {"chained", CHAINED_BLOCKS, product->decrypts}};
    uint8_t counting[KL_MAX_KEY_BYTES + KL_MAX_BLOCK_BYTES];
    count_up(counting, sizeof counting);
    kl_text_add(text, "\n");
    add_array(text, name, "key", counting, product->model.key_bytes);
    add_array(text, name, "input", counting + product->model.key_bytes, product->model.block_bytes);
    for (size_t i = 0; i < KL_COUNT(answers); i++) {
        add_output(text, slot, &answers[i], counting);
    }
    kl_text_printf(text, "static const testchip_answer %s_answers[] = {\n", name);
    for (size_t i = 0; i < KL_COUNT(answers); i++) {
        kl_text_printf(text, "    {{%s_key, %s_input, %u, %s}, %s_%s},\n", name, name,
                       answers[i].blocks, answers[i].decrypt ? "true" : "false", name,
                       answers[i].name);
    }
    kl_text_add(text, "};\n");
}

static void add_row(kl_text *text, const kl_chip_slot *slot)
{
    const kl_product *product = &slot->core.product;
    const kl_peripheral *peripheral = &slot->core.peripheral;
    const kl_field fields[] = {
        {"NAME", slot->name},
        {"TITLE", product->title},
        {"SIGNATURE", kl_rtl_format(product->rtl, "%08x", peripheral->signature)},
        {"KEY_BYTES", kl_rtl_format(product->rtl, "%u", product->model.key_bytes)},
        {"BLOCK_BYTES", kl_rtl_format(product->rtl, "%u", product->model.block_bytes)},
        {"SHARES", kl_rtl_format(product->rtl, "%u", peripheral->map.shares)},
        {"SEED_WORDS",
         kl_rtl_format(product->rtl, "%u", kl_words_for((product->seed_bits + 7) / 8))},
        {"LONGEST_WAIT", kl_rtl_format(product->rtl, "%u", kl_longest_wait(peripheral))},
        {0},
    };
    kl_fill_template(text, "testchip/core_row.c.in", fields);
}

void kl_write_chip_cores(const kl_testchip *chip, kl_text *text)
{
    kl_text_add(text, "/* The chip's cores, with known answers from Keylathe's C models. */\n"
                      "#include \"testchip.h\"\n");
    for (uint32_t i = 0; i < chip->slot_count; i++) {
        add_answers(text, &chip->slots[i]);
    }
    kl_text_add(text, "\nconst testchip_core testchip_cores[TESTCHIP_CORE_COUNT] = {\n");
    for (uint32_t i = 0; i < chip->slot_count; i++) {
        add_row(text, &chip->slots[i]);
    }
    kl_text_add(text, "};\n");
}
