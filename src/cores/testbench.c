#include "cores/companions.h"

#include "base/random.h"
#include "cores/fields.h"
#include "cores/template.h"

/* Keys change every few blocks, so that cores which store them run blocks between changes. */
enum {
    VECTOR_COUNT = 6,
    BLOCKS_PER_KEY = 3
};

static void add_assignment(kl_text *text, const char *array, uint32_t index, const uint8_t *bytes,
                           uint32_t count)
{
    kl_text_printf(text, "    %s[%u] = %u'h", array, index, 8 * count);
    kl_text_add_hex(text, bytes, count);
    kl_text_add(text, ";\n");
}

static void add_vector(kl_text *text, const kl_product *product, uint32_t index, const uint8_t *key,
                       const uint8_t *plaintext)
{
    const kl_model *model = &product->model;
    const bool decrypt = product->decrypts && (!product->encrypts || index % 2 == 1);
    uint8_t ciphertext[KL_MAX_BLOCK_BYTES];
    model->run(model, false, key, plaintext, ciphertext);
    add_assignment(text, "keys", index, key, model->key_bytes);
    add_assignment(text, "blocks", index, decrypt ? ciphertext : plaintext, model->block_bytes);
    add_assignment(text, "answers", index, decrypt ? plaintext : ciphertext, model->block_bytes);
    kl_text_printf(text, "    decrypts[%u] = 1'b%d;\n", index, decrypt);
}

/* The first vector has counting bytes, as the examples in the ciphers' standards do. */
static void add_vectors(kl_text *text, const kl_product *product)
{
    uint8_t key[KL_MAX_KEY_BYTES];
    uint8_t plaintext[KL_MAX_BLOCK_BYTES];
    for (uint32_t i = 0; i < sizeof key; i++) {
        key[i] = (uint8_t)i;
    }
    for (uint32_t i = 0; i < sizeof plaintext; i++) {
        plaintext[i] = (uint8_t)(product->model.key_bytes + i);
    }
    kl_random random = kl_random_start(1, 0);
    for (uint32_t index = 0; index < VECTOR_COUNT; index++) {
        add_vector(text, product, index, key, plaintext);
        kl_random_fill(&random, plaintext, sizeof plaintext);
        if ((index + 1) % BLOCKS_PER_KEY == 0) {
            kl_random_fill(&random, key, sizeof key);
        }
    }
}

void kl_write_testbench(const kl_product *product, kl_text *text)
{
    kl_rtl *rtl = product->rtl;
    const uint32_t shares = product->protection.shares;
    const bool slow_decryption = product->decrypt_cycles > 0;
    const uint32_t noise_bits =
        KL_MAX(KL_MAX(product->random_bits, product->seed_bits), 8 * product->model.key_bytes);
    kl_text vectors = {0};
    add_vectors(&vectors, product);
    const kl_field fields[] = {
        {"TOP", kl_module_name(product->top)},
        {"BLOCK_BITS", kl_rtl_format(rtl, "%u", 8 * product->model.block_bytes)},
        {"KEY_PORT", kl_product_port(product, "key", 0)},
        {"KEY_BITS", kl_rtl_format(rtl, "%u", 8 * product->model.key_bytes)},
        {"CYCLES", kl_rtl_format(rtl, "%u", product->cycles)},
        {"DECRYPT_CYCLES", kl_bits_field(product, product->decrypt_cycles)},
        {"IF_SLOW_DECRYPTION", kl_line_if(slow_decryption)},
        {"LATENCY", slow_decryption ? "(decrypts[finished] ? DECRYPT_CYCLES : CYCLES)" : "CYCLES"},
        {"LONGEST", slow_decryption ? "DECRYPT_CYCLES" : "CYCLES"},
        {"KEY_LOAD_CYCLES", kl_rtl_format(rtl, "%u", product->key_load_cycles)},
        {"PIPELINED", product->pipelined ? "1" : "0"},
        {"COUNT", kl_rtl_format(rtl, "%d", VECTOR_COUNT)},
        {"IF_KEY_LOAD", kl_line_if(product->key_load_cycles > 0)},
        {"IF_UNIFIED", kl_line_if(product->encrypts && product->decrypts)},
        {"WARM_UP_CYCLES", kl_rtl_format(rtl, "%u", product->warm_up_cycles)},
        {"RANDOM_BITS", kl_bits_field(product, product->seed_bits ? 0 : product->random_bits)},
        {"SEED_BITS", kl_bits_field(product, product->seed_bits)},
        {"NOISE_WORDS",
         product->random_bits > 0 ? kl_bits_field(product, (noise_bits + 31) / 32) : NULL},
        {"IF_NOISE", kl_line_if(product->random_bits > 0)},
        {"IF_RANDOM", kl_line_if(product->random_bits > 0 && product->seed_bits == 0)},
        {"IF_SEED", kl_line_if(product->seed_bits > 0)},
        {"IF_PROTECTED", kl_line_if(kl_is_protected(&product->protection))},
        {"IF_ALARM", kl_line_if(product->protection.dup != KL_DUP_OFF)},
        {"IF_PLAIN", kl_line_if(shares == 1)},
        {"IF_SHARED", kl_line_if(shares > 1)},
        {"IF_THIRD_SHARE", kl_line_if(shares > 2)},
        {"THIRD_KEY", shares > 2 ? " ^ key2" : ""},
        {"THIRD_BLOCK", shares > 2 ? " ^ block2" : ""},
        {"THIRD_RESULT", shares > 2 ? " ^ result2" : ""},
        {"ALL_RESULTS",
         shares > 1 ? kl_rtl_format(rtl, "{%s}", kl_share_ports(product, "result", "", ", "))
                    : "result"},
        {"VECTORS", kl_text_string(&vectors)},
        {0},
    };
    kl_fill_template(text, "testbench.v", fields);
    kl_text_free(&vectors);
}
