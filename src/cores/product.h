/* What a core's generator hands back: a core with the standard ports, and its facts. */
#ifndef KL_CORES_PRODUCT_H
#define KL_CORES_PRODUCT_H

#include <string.h>

#include "cores/core.h"
#include "cores/countermeasures.h"
#include "cores/stream_interface.h"
#include "design/model.h"
#include "rtl/rtl.h"

typedef struct kl_product {
    kl_rtl *rtl;    /* given to the generator; it also holds the strings below */
    kl_arena arena; /* for anything else that must last as long */
    kl_module *top;
    const char *title;
    kl_model model;
    const char *key_name;              /* of the port in the key's role, if that is no key */
    kl_stream_interface stream;        /* for a message model, in place of a block cipher's ports */
    const struct kl_keyed_spec *keyed; /* of a pipeline from keyed/keyed.h; else NULL */
    bool encrypts;
    bool decrypts;
    bool pipelined;
    uint32_t cycles;
    uint32_t decrypt_cycles;    /* 0 unless a unified core takes longer to decrypt */
    uint32_t key_load_cycles;   /* 0 for a core that does not store its round keys */
    const char *architecture;   /* a paragraph on how it works */
    const char *output_warning; /* what block_o shows while done_o is low; NULL if nothing secret */
    kl_protection protection;
    uint32_t random_bits;      /* that it uses in a cycle */
    uint32_t seed_bits;        /* 0 unless it makes them itself */
    uint32_t warm_up_cycles;   /* from the reset until it is ready */
    const char *generators[2]; /* the instances that make them */
    uint32_t generator_count;
} kl_product;

/* The port for a share of the key or the block, without its _i or _o. */
static inline const char *kl_product_port(const kl_product *product, const char *name,
                                          uint32_t share)
{
    if (product->key_name && strcmp(name, "key") == 0) {
        return product->key_name;
    }
    return product->protection.shares > 1 ? kl_rtl_format(product->rtl, "%s%u", name, share) : name;
}

#endif
