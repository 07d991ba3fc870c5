/* A circuit in the form that local search edits: every signal knows its readers, its level and its
 * truth table. */
#ifndef KL_LOGIC_SBOX_NETWORK_H
#define KL_LOGIC_SBOX_NETWORK_H

#include "base/random.h"
#include "logic/sbox/cost.h"
#include "logic/sbox/index.h"

typedef struct {
    kl_sbox_gate gate; /* an input is a gate without pins */
    uint32_t pins;
    uint32_t level;
    uint32_t loads;
    uint32_t output_loads;
    uint32_t first_reader; /* a pin, numbered KL_SBOX_MAX_PINS * signal + pin, or KL_NONE */
    uint32_t next_reader[KL_SBOX_MAX_PINS];
    /* Valid while `visit` is the network's: the most gates after this one on a path. */
    uint32_t height;
    uint32_t visit;
} kl_sbox_node;

typedef struct {
    const kl_sbox_costs *costs;
    kl_sbox_circuit ports; /* without gates */
    int64_t area;
    uint32_t capacity;
    kl_sbox_node *nodes;
    uint32_t *unused; /* the signals that are free for new gates */
    uint32_t unused_count;
    kl_sbox_index index;
    kl_bits *signals_up_to_level;

    /* The signal in focus, last, after all that depend on it in reverse order of evaluation. */
    uint32_t *cone;
    uint32_t cone_size;
    uint32_t visit;
    kl_bits *flipped; /* the cone's tables if the signal in focus were inverted */
} kl_sbox_network;

static inline uint32_t kl_sbox_node_loads(const kl_sbox_node *node)
{
    return node->loads + KL_SBOX_LOADS_PER_OUTPUT * node->output_loads;
}

/* The circuit must be tidy, and no deeper than KL_SBOX_MAX_DEPTH. `random` shuffles the rows. */
kl_sbox_network kl_sbox_network_of(const kl_sbox_circuit *circuit, const kl_sbox_costs *costs,
                                   kl_random *random);
void kl_sbox_network_free(kl_sbox_network *network);
kl_sbox_circuit kl_sbox_network_circuit(const kl_sbox_network *network);
uint32_t kl_sbox_network_depth(const kl_sbox_network *network);

/* Puts a gate in focus, and sets `care` to the rows in which some output depends on it. */
void kl_sbox_network_focus(kl_sbox_network *network, uint32_t signal, kl_bits *care);
/* The signals up to `level` that do not depend on the one in focus. */
void kl_sbox_network_usable(const kl_sbox_network *network, uint32_t level, kl_bits *signals);

/* Adds a gate, for the next change to read. There must be an unused signal. */
uint32_t kl_sbox_network_add(kl_sbox_network *network, const kl_sbox_gate *gate);
/* These put another gate, or another signal, in place of the one in focus. It must agree in the
 * rows of `care`. Gates that are no longer read go. */
void kl_sbox_network_change(kl_sbox_network *network, const kl_sbox_gate *gate);
void kl_sbox_network_bypass(kl_sbox_network *network, uint32_t replacement);

#endif
