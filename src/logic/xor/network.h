/* Networks of two-input XOR gates that compute a binary matrix. */
#ifndef KL_LOGIC_XOR_NETWORK_H
#define KL_LOGIC_XOR_NETWORK_H

#include "base/name_map.h"
#include "base/text.h"
#include "logic/xor/bit_matrix.h"
#include "rtl/rtl.h"

enum {
    KL_XOR_FORMAT = 1,       /* the version of the text format */
    KL_XOR_MAX_PORTS = 4096, /* inputs, and outputs */
    KL_XOR_MAX_DEPTH = 60,   /* the highest limit that can be asked for */
    KL_XOR_ANY_DEPTH = 0xffff,
};

/* Signals are numbered: first the inputs, then the gates. A gate reads only earlier signals. */
typedef struct {
    uint32_t left;
    uint32_t right;
} kl_xor_gate;

typedef struct {
    uint32_t input_count;
    uint32_t output_count;
    KL_LIST(kl_xor_gate) gates;
    uint32_t *outputs; /* a signal each, or KL_NONE for a constant zero */
} kl_xor_network;

/* No gates, and every output zero. */
kl_xor_network kl_xor_network_new(uint32_t input_count, uint32_t output_count);
kl_xor_network kl_xor_network_copy(const kl_xor_network *network);
void kl_xor_network_free(kl_xor_network *network);
/* Returns the new gate's signal. */
uint32_t kl_xor_network_add(kl_xor_network *network, uint32_t left, uint32_t right);
/* Likewise, but KL_NONE stands for zero, and adding zero takes no gate. */
uint32_t kl_xor_network_sum(kl_xor_network *network, uint32_t left, uint32_t right);

/* Each signal's distance from the inputs, in gates. To free(). */
uint32_t *kl_xor_network_levels(const kl_xor_network *network);
uint32_t kl_xor_network_depth(const kl_xor_network *network);
/* Proves that the network computes the matrix. A difference is KL_CHECK_FAILED. */
bool kl_xor_network_check(const kl_xor_network *network, const kl_bit_matrix *matrix,
                          kl_error *error);

/* A balanced tree for each row, sharing nothing. */
kl_xor_network kl_xor_network_naive(const kl_bit_matrix *matrix);
/* Greedy pair sharing: deterministic, and done in milliseconds. `depth_limit` is KL_XOR_ANY_DEPTH,
 * or from the matrix's least depth to KL_XOR_MAX_DEPTH. */
kl_xor_network kl_xor_network_greedy(const kl_bit_matrix *matrix, uint32_t depth_limit);

/* The text format of docs/optimise-xor.md. `name` is for messages. A failure leaves nothing to
 * free. */
bool kl_xor_network_parse(const char *text, const char *name, kl_xor_network *network,
                          kl_error *error);
void kl_xor_network_print(const kl_xor_network *network, kl_text *text);

/* A C file that defines NAME_apply(), which runs the network on 64 bit-sliced vectors at once. */
void kl_xor_network_print_c(const kl_xor_network *network, const char *name, kl_text *text);

/* The network's gates in the module of `input`, as wires whose names start with `stem`. */
kl_sig kl_xor_network_apply(const kl_xor_network *network, const char *stem, kl_sig input);
/* A module with the input vector "x" and the output vector "y". */
kl_module *kl_xor_network_module(kl_rtl *rtl, const char *name, const kl_xor_network *network);

#endif
