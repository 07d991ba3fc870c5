/* Searches for a short XOR network. docs/optimise-xor.md explains the method. */
#ifndef KL_LOGIC_XOR_SEARCH_H
#define KL_LOGIC_XOR_SEARCH_H

#include "logic/xor/trial.h"

typedef struct {
    kl_xor_candidate best;
    uint64_t effort;         /* trials done; asking for this many gives the same network again */
    uint32_t greedy_xors;    /* under the same depth limit */
    uint32_t symmetry_order; /* 1 when none was found */
} kl_xor_result;

typedef struct {
    uint32_t depth_limit; /* or KL_XOR_ANY_DEPTH */
    uint64_t seed;
    uint32_t jobs;
    uint64_t effort; /* the search stops after this many trials, */
    double seconds;  /* or this long, which may be INFINITY */
    /* Called whenever the best network improves, unless NULL. */
    void (*on_progress)(const kl_xor_result *so_far, void *context);
    void *context;
} kl_xor_settings;

/* The result has been checked against the matrix and the depth limit. A limit that no network can
 * meet is bad input. Free result->best.network whether or not this succeeds. */
bool kl_xor_search(const kl_bit_matrix *matrix, const kl_xor_settings *settings,
                   kl_xor_result *result, kl_error *error);

#endif
