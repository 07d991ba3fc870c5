/* The testbench of a keyed pipeline. Declared in companions.h. */
#include "cores/keyed/companions.h"

#include <stdlib.h>

#include "base/random.h"
#include "cores/fields.h"
#include "cores/keyed/spec.h"
#include "cores/template.h"
#include "design/reload_streams.h"
#include "rtl/kept_text.h"

enum {
    VECTORS_PER_KEY = 6,
    WORDS_PER_LINE = 4
};

/* The first key and block count their bytes, as the examples in the ciphers' standards do. The
 * second block is zero. */
static void choose_plaintext(const kl_model *model, uint32_t vector, kl_random *random,
                             uint8_t *block)
{
    kl_random_fill(random, block, model->block_bytes);
    for (uint32_t i = 0; vector < 2 && i < model->block_bytes; i++) {
        block[i] = vector == 0 ? (uint8_t)(model->key_bytes + i) : 0;
    }
}

static void add_vector(kl_text *text, const kl_product *product, uint32_t index, const uint8_t *key,
                       kl_random *random)
{
    const kl_keyed_spec *spec = product->keyed;
    const kl_model *model = &product->model;
    kl_text blocks = {0};
    kl_text answers = {0};
    for (uint32_t path = spec->paths; path-- > 0;) {
        const bool decrypt =
            spec->unified ? index % 2 == 1 : spec->sites[path].format.function == KL_RELOAD_DECRYPT;
        uint8_t texts[2][KL_MAX_BLOCK_BYTES];
        choose_plaintext(model, (index + path) % VECTORS_PER_KEY, random, texts[0]);
        model->run(model, false, key, texts[0], texts[1]);
        kl_text_add_hex(&blocks, texts[decrypt], model->block_bytes);
        kl_text_add_hex(&answers, texts[!decrypt], model->block_bytes);
    }
    const uint32_t bits = 8 * model->block_bytes * spec->paths;
    kl_text_printf(text, "    blocks[%u] = %u'h%s;\n    answers[%u] = %u'h%s;\n", index, bits,
                   kl_text_string(&blocks), index, bits, kl_text_string(&answers));
    kl_text_free(&blocks);
    kl_text_free(&answers);
}

uint32_t *kl_keyed_streams(const kl_keyed_spec *spec, const uint8_t *key)
{
    kl_reload reload = {.stream_count = kl_stream_count(spec), .words = kl_stream_words(spec)};
    for (uint32_t i = 0; i < reload.stream_count; i++) {
        reload.formats[i] = spec->sites[reload.stream_count - 1 - i].format;
    }
    uint32_t *words = kl_alloc((size_t)reload.words * reload.stream_count, sizeof *words);
    kl_interleave_streams(&reload, key, spec->sites[0].key_bytes, words);
    return words;
}

static void add_stream(kl_text *text, const kl_keyed_spec *spec, uint32_t number,
                       const uint8_t *key)
{
    const uint32_t count = kl_stream_words(spec);
    const uint32_t streams = kl_stream_count(spec);
    uint32_t *words = kl_keyed_streams(spec, key);
    for (uint32_t i = 0; i < count; i++) {
        kl_text_printf(text, "%sstreams[%u] = %u'h", i % WORDS_PER_LINE == 0 ? "    " : " ",
                       number * count + i, KL_RELOAD_ROW_LUTS * streams);
        for (uint32_t stream = 0; stream < streams; stream++) {
            kl_text_printf(text, "%08x", words[i * streams + stream]);
        }
        kl_text_add(text, (i + 1) % WORDS_PER_LINE == 0 || i + 1 == count ? ";\n" : ";");
    }
    free(words);
}

static void add_vectors(kl_text *text, const kl_product *product, uint32_t keys)
{
    const kl_keyed_spec *spec = product->keyed;
    const uint32_t key_bytes = product->model.key_bytes;
    kl_random random = kl_random_start(1, 0);
    uint8_t key[KL_MAX_KEY_BYTES];
    for (uint32_t i = 0; i < key_bytes; i++) {
        key[i] = spec->mode == KL_KEYS_FIXED ? spec->fixed_key[i] : (uint8_t)i;
    }
    for (uint32_t number = 0; number < keys; number++) {
        kl_text_printf(
            text, spec->mode == KL_KEYS_STORED ? "    keys[%u] = %u'h" : "    // key %u = %u'h",
            number, 8 * key_bytes);
        kl_text_add_hex(text, key, key_bytes);
        kl_text_add(text, ";\n");
        for (uint32_t i = 0; i < VECTORS_PER_KEY; i++) {
            add_vector(text, product, number * VECTORS_PER_KEY + i, key, &random);
        }
        if (spec->mode == KL_KEYS_LUT) {
            add_stream(text, spec, number, key);
        }
        kl_random_fill(&random, key, key_bytes);
    }
}

static const char *key_change_tasks(const kl_keyed_spec *spec)
{
    if (spec->mode == KL_KEYS_FIXED) {
        return NULL;
    }
    const kl_field fields[] = {
        {"IF_STORED", kl_line_if(spec->mode == KL_KEYS_STORED)},
        {"IF_LUT", kl_line_if(spec->mode == KL_KEYS_LUT)},
        {0},
    };
    kl_text tasks = {0};
    kl_fill_template(&tasks, "keyed_testbench_keys.v", fields);
    return kl_keep_text(spec->rtl, &tasks);
}

void kl_write_keyed_testbench(const kl_product *product, kl_text *text)
{
    const kl_keyed_spec *spec = product->keyed;
    const bool reloads = spec->mode == KL_KEYS_LUT;
    const uint32_t keys = spec->mode == KL_KEYS_FIXED ? 1 : 2;
    kl_text vectors = {0};
    add_vectors(&vectors, product, keys);
    const kl_field fields[] = {
        {"TOP", kl_module_name(product->top)},
        {"PATHS", kl_bits_field(product, spec->paths)},
        {"BLOCK_BITS", kl_bits_field(product, 8 * product->model.block_bytes)},
        {"KEY_BITS", kl_bits_field(product, kl_keyed_ports_of(product).key_bits)},
        {"RELOAD_BITS",
         kl_bits_field(product, reloads * KL_RELOAD_ROW_LUTS * kl_stream_count(spec))},
        {"WORDS", kl_bits_field(product, reloads * kl_stream_words(spec))},
        {"CYCLES", kl_bits_field(product, product->cycles)},
        {"KEY_LOAD_CYCLES", kl_bits_field(product, product->key_load_cycles)},
        {"KEYS", kl_bits_field(product, keys)},
        {"COUNT", kl_bits_field(product, VECTORS_PER_KEY)},
        {"SECOND_KEY_PATHS", kl_reloads_paths_singly(spec) ? "2'b10" : "ALL"},
        {"IF_KEY_LOAD", kl_line_if(spec->mode != KL_KEYS_FIXED)},
        {"IF_STORED", kl_line_if(spec->mode == KL_KEYS_STORED)},
        {"IF_LUT", kl_line_if(reloads)},
        {"IF_UNIFIED", kl_line_if(spec->unified)},
        {"IF_ONE_PATH", kl_line_if(spec->paths == 1)},
        {"IF_PATHS", kl_line_if(spec->paths > 1)},
        {"IF_SINGLY", kl_line_if(kl_reloads_paths_singly(spec))},
        {"KEY_CHANGE", key_change_tasks(spec)},
        {"VECTORS", kl_text_string(&vectors)},
        {0},
    };
    kl_fill_template(text, "keyed_testbench.v", fields);
    kl_text_free(&vectors);
}
