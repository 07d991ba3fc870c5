/* The bits of a pipeline that stage_products.c is building, each with the stage that it is in. */
#ifndef KL_RTL_STAGED_BITS_H
#define KL_RTL_STAGED_BITS_H

#include "rtl/graph.h"

/* The stage of a constant, which is ready before any other. */
enum {
    KL_TIMELESS = INT32_MIN / 2
};

/* One bit of the pipeline, which belongs to the inputs of `stage` cycles ago. */
typedef struct {
    kl_sig signal;
    int32_t stage;
    bool secret;
    const char *name;
    uint32_t delayed; /* the same bit a stage later, once something needs it */
} kl_staged_bit;

/* A staged bit, or its value for the inputs `age` cycles earlier. */
typedef struct {
    uint32_t bit;
    int32_t age;
} kl_bit_view;

typedef struct {
    kl_module *pipeline;
    KL_LIST(kl_staged_bit) bits;
    kl_arena arena;
} kl_bit_staging;

bool kl_staged_is_secret(const kl_bit_staging *stages, kl_bit_view view);
kl_bit_view kl_staged_add_bit(kl_bit_staging *stages, kl_sig signal, int32_t stage, bool secret,
                              const char *name);
/* The first stage, from `earliest` on, in which all these bits are ready. */
int32_t kl_latest_stage(const kl_bit_staging *stages, const kl_bit_view *views, uint32_t count,
                        int32_t earliest);
/* Adds the registers that let each bit wait until then. */
kl_sig kl_word_at_stage(kl_bit_staging *stages, const kl_bit_view *views, uint32_t width,
                        int32_t stage);
const char *kl_staged_bit_name(kl_rtl *rtl, const char *name, uint32_t width, uint32_t index);
kl_bit_view *kl_staged_split_word(kl_bit_staging *stages, kl_sig word, int32_t stage, bool secret,
                                  const char *name);
/* One bit of a NOT, AND, OR, XOR or multiplexer. An AND of two secrets takes a stage. */
kl_bit_view kl_stage_gate(kl_bit_staging *stages, const kl_node *node, const kl_bit_view *operands,
                          const char *name);

#endif
