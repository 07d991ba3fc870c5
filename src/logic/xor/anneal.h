/* Simulated annealing on an XOR network itself. */
#ifndef KL_LOGIC_XOR_ANNEAL_H
#define KL_LOGIC_XOR_ANNEAL_H

#include "base/random.h"
#include "logic/xor/network.h"
#include "logic/xor/symmetry.h"

typedef struct {
    const kl_xor_symmetry *symmetry;
    uint32_t order; /* of the subgroup that the network is to keep */
    uint32_t depth_limit;
    uint64_t moves;
    /* The chance of taking a move that adds a node, at the start and at the end. */
    double first_heat;
    double last_heat;
    double deadline; /* by kl_seconds_now(), or INFINITY */
} kl_xor_annealing;

/* Replaces the network with the smallest symmetric one met. One that starts too deep only gets
 * shallower, but if it never meets the limit, it comes back too deep. False if the deadline cut
 * the run short. */
bool kl_xor_anneal(kl_xor_network *network, const kl_xor_annealing *plan, kl_random *random);

#endif
