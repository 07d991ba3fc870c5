/* One trial of the XOR search: a starting network, annealed. */
#ifndef KL_LOGIC_XOR_TRIAL_H
#define KL_LOGIC_XOR_TRIAL_H

#include "base/random.h"
#include "logic/xor/network.h"
#include "logic/xor/symmetry.h"

/* What all trials share. */
typedef struct {
    const kl_bit_matrix *matrix;
    kl_bit_matrix transpose;
    uint32_t depth_limit;
    double deadline;
    kl_xor_symmetry symmetry;
    kl_xor_symmetry transpose_symmetry;
    kl_xor_network greedy;
    kl_xor_network transpose_greedy;
} kl_xor_problem;

kl_xor_problem kl_xor_problem_new(const kl_bit_matrix *matrix, uint32_t depth_limit,
                                  double deadline);
void kl_xor_problem_free(kl_xor_problem *problem);

typedef struct {
    kl_xor_network network;
    uint32_t depth;
    uint32_t subgroup;    /* the symmetry it was annealed under, as an index of the chain */
    uint32_t heat;        /* and the heat, as an index of the scale */
    uint64_t family;      /* shared by all that descend from one construction */
    const char *start;    /* that construction */
    uint32_t start_order; /* and the symmetry it was first annealed under */
} kl_xor_candidate;

/* Goes on from `parent`, or from a new construction when that is NULL. The candidate may be too
 * deep. False if the deadline cut the trial short. Its network is to be freed either way. */
bool kl_xor_trial(const kl_xor_problem *problem, const kl_xor_candidate *parent,
                  uint64_t moves_per_gate, kl_random *random, kl_xor_candidate *candidate);

#endif
