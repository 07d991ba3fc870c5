/* What a core's generator hands back: a block cipher with the standard ports, and its facts. */
#ifndef KL_CORES_PRODUCT_H
#define KL_CORES_PRODUCT_H

#include "cores/core.h"
#include "design/model.h"
#include "rtl/rtl.h"

typedef struct kl_product {
    kl_rtl *rtl;    /* given to the generator; it also holds the strings below */
    kl_arena arena; /* for anything else that must last as long */
    kl_module *top;
    const char *title;
    kl_model model;
    bool encrypts;
    bool decrypts;
    bool pipelined;
    uint32_t cycles;
    uint32_t key_load_cycles;   /* 0 for a core that does not store its round keys */
    const char *architecture;   /* a paragraph on how it works */
    const char *output_warning; /* what block_o shows while done_o is low; NULL if nothing secret */
} kl_product;

#endif
