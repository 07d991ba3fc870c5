/* Searches for small S-box circuits. docs/optimise-sbox.md has the method. */
#ifndef KL_LOGIC_SBOX_SEARCH_H
#define KL_LOGIC_SBOX_SEARCH_H

#include "logic/sbox/cost.h"

enum {
    KL_SBOX_MOVES_PER_EFFORT = 1000,
    KL_SBOX_MAX_RUNS = 1024,
};

/* A circuit to start from: tidy, without forbidden gates and at most KL_SBOX_MAX_DEPTH deep. */
typedef struct {
    const char *label;
    kl_sbox_circuit circuit;
} kl_sbox_start;

typedef struct {
    kl_sbox_costs costs;
    uint64_t seed;
    uint32_t jobs;
    uint32_t runs;   /* how many starts are annealed to the end */
    uint64_t effort; /* with the seed and runs, it fixes the result */
    double seconds;  /* when above 0, this is the length instead */
    /* Tried beside the search's own shapes. */
    const kl_sbox_start *given_starts;
    size_t given_start_count;
} kl_sbox_settings;

/* What became of one start. */
typedef struct {
    char label[96];
    double start_area_ge;
    double area_ge; /* after its last round */
    uint32_t depth;
    uint32_t rounds;
} kl_sbox_trial;

typedef struct {
    kl_sbox_circuit circuit;
    KL_LIST(kl_sbox_trial) trials; /* the winner first */
    uint64_t moves;
} kl_sbox_result;

/* The circuit has been checked on every input. Missing the depth limit is a failed check.
 * Free the result whether or not this succeeds. */
bool kl_sbox_search(const kl_sbox_set *set, const kl_sbox_settings *settings,
                    kl_sbox_result *result, kl_error *error);
void kl_sbox_result_free(kl_sbox_result *result);

/* A good circuit for no library in particular, in a moment. The same set gives the same circuit. */
kl_sbox_circuit kl_sbox_quick_circuit(const kl_sbox_set *set);

#endif
