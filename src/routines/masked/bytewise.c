/* The four schemes that take a byte at a time. They are written in C. */
#include "routines/masked/calls.h"
#include "routines/masked/masked.h"
#include "routines/masked/tables.h"

typedef struct {
    const char *title;
    const char *description;
    const char *sources[4];
    uint32_t tables;
} scheme;

static bool build(const scheme *chosen, const kl_configuration *configuration,
                  kl_routine_product *product, kl_error *error)
{
    static const kl_masked_calls calls = {"aes_masked", .blocks = 1, .cipher_bytes = 11 * 2 * 16};
    static const char *const rounds[] = {"masked/aes_masked_rounds.h", "masked/aes_masked_rounds.c",
                                         "masked/aes_masked_tables.h", NULL};
    product->title = chosen->title;
    product->description = chosen->description;
    kl_masked_add_tables(kl_file_set_add(&product->files, "src/aes_masked_tables.c"),
                         chosen->tables);
    return kl_masked_add_calls(&calls, configuration, product, error) &&
           kl_routine_add_sources(product, rounds, error) &&
           kl_routine_add_sources(product, chosen->sources, error);
}

static bool build_rivain_prouff(const kl_configuration *configuration, kl_routine_product *product,
                                kl_error *error)
{
    static const scheme rivain_prouff = {
        "AES-128 with Rivain and Prouff's masking",
        "The S-box is x^254 by four masked products, with six fresh bytes." KL_FOR_STUDY,
        {"masked/aes_masked_power.h", "masked/aes_masked_boolean.h",
         "masked/aes_masked_rivain_prouff.c"},
        KL_FIELD_TABLES,
    };
    return build(&rivain_prouff, configuration, product, error);
}

static bool build_table(const kl_configuration *configuration, kl_routine_product *product,
                        kl_error *error)
{
    static const scheme table = {
        "AES-128 masked by table recomputation",
        "Each call builds an S-box under two fresh masks." KL_FOR_STUDY,
        {"masked/aes_masked_table.c"},
        KL_SBOX_TABLE,
    };
    return build(&table, configuration, product, error);
}

static bool build_generator(const kl_configuration *configuration, kl_routine_product *product,
                            kl_error *error)
{
    static const scheme generator = {
        "AES-128 masked from a small generator",
        "The S-box is x^254 by four masked products. Nine fresh bytes give all the masks of a "
        "call." KL_FOR_STUDY,
        {"masked/aes_masked_power.h", "masked/aes_masked_boolean.h",
         "masked/aes_masked_generator.c"},
        KL_FIELD_TABLES,
    };
    return build(&generator, configuration, product, error);
}

static bool build_inner_product(const kl_configuration *configuration, kl_routine_product *product,
                                kl_error *error)
{
    static const scheme inner_product = {
        "AES-128 with inner-product masking",
        "Inside, a byte is one share plus 7 times the other in GF(256). The S-box is x^254 by four "
        "masked products, with six fresh bytes." KL_FOR_STUDY,
        {"masked/aes_masked_power.h", "masked/aes_masked_inner_product.c"},
        KL_FIELD_TABLES | KL_INNER_PRODUCT_TABLES,
    };
    return build(&inner_product, configuration, product, error);
}

static const kl_option options[] = {KL_RANDOM_CYCLES_OPTION};

const kl_routine kl_masked_rivain_prouff_routine = {
    .name = "aes-masked-rivain-prouff",
    .summary = "masked AES-128 for study: products in GF(256)",
    .cpus = kl_masked_cpus,
    .options = options,
    .option_count = KL_COUNT(options),
    .build = build_rivain_prouff,
};

const kl_routine kl_masked_table_routine = {
    .name = "aes-masked-table",
    .summary = "masked AES-128 for study: a recomputed table",
    .cpus = kl_masked_cpus,
    .options = options,
    .option_count = KL_COUNT(options),
    .build = build_table,
};

const kl_routine kl_masked_generator_routine = {
    .name = "aes-masked-generator",
    .summary = "masked AES-128 for study: masks from a small generator",
    .cpus = kl_masked_cpus,
    .options = options,
    .option_count = KL_COUNT(options),
    .build = build_generator,
};

const kl_routine kl_masked_inner_product_routine = {
    .name = "aes-masked-inner-product",
    .summary = "masked AES-128 for study: inner-product shares",
    .cpus = kl_masked_cpus,
    .options = options,
    .option_count = KL_COUNT(options),
    .build = build_inner_product,
};
