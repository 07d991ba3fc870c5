#include "logic/xor_trial.h"

#include "logic/xor_anneal.h"
#include "logic/xor_construct.h"

kl_xor_problem kl_xor_problem_new(const kl_bit_matrix *matrix, uint32_t depth_limit,
                                  double deadline)
{
    const kl_bit_matrix transpose = kl_bit_matrix_transpose(matrix);
    return (kl_xor_problem){
        .matrix = matrix,
        .transpose = transpose,
        .depth_limit = depth_limit,
        .deadline = deadline,
        .symmetry = kl_xor_symmetry_find(matrix),
        .transpose_symmetry = kl_xor_symmetry_find(&transpose),
        .greedy = kl_xor_network_greedy(matrix, depth_limit),
        .transpose_greedy = kl_xor_network_greedy(&transpose, KL_XOR_ANY_DEPTH),
    };
}

void kl_xor_problem_free(kl_xor_problem *problem)
{
    kl_bit_matrix_free(&problem->transpose);
    kl_xor_symmetry_free(&problem->symmetry);
    kl_xor_symmetry_free(&problem->transpose_symmetry);
    kl_xor_network_free(&problem->greedy);
    kl_xor_network_free(&problem->transpose_greedy);
}

/* Too much heat melts a network into long chains of unshared gates, and how much is too much
 * depends on the matrix. So each trial draws its own, and selection does the tuning. */
static kl_xor_annealing draw_plan(const kl_xor_problem *problem, uint64_t moves_per_gate,
                                  kl_random *random)
{
    static const double heats[] = {0.002, 0.003, 0.005, 0.008, 0.012, 0.02, 0.03};
    const double heat = heats[kl_random_below(random, KL_COUNT(heats))];
    return (kl_xor_annealing){
        .symmetry = &problem->symmetry,
        .order = 1,
        .depth_limit = problem->depth_limit,
        .moves = moves_per_gate * problem->greedy.gates.count,
        .first_heat = heat,
        .last_heat = heat / 8,
        .deadline = problem->deadline,
    };
}

/* A network and its transpose differ by a fixed number of gates, but offer different moves. */
static bool anneal_transposed(const kl_xor_problem *problem, kl_xor_annealing plan,
                              kl_random *random, kl_xor_network *network)
{
    kl_xor_network transpose = problem->transpose.columns <= KL_XOR_BOYAR_PERALTA_INPUTS
                                   ? kl_xor_boyar_peralta(&problem->transpose, random)
                                   : kl_xor_network_copy(&problem->transpose_greedy);
    plan.symmetry = &problem->transpose_symmetry;
    plan.depth_limit = KL_XOR_ANY_DEPTH;
    plan.moves /= 2;
    const bool finished = kl_xor_anneal(&transpose, &plan, random);
    *network = kl_xor_network_transpose(&transpose);
    kl_xor_network_free(&transpose);
    return finished;
}

static bool construct(const kl_xor_problem *problem, const kl_xor_annealing *plan,
                      kl_random *random, kl_xor_candidate *candidate)
{
    const kl_bit_matrix *matrix = problem->matrix;
    const bool is_wide = matrix->columns > matrix->rows;
    const bool may_be_deep = problem->depth_limit == KL_XOR_ANY_DEPTH;
    const uint32_t draw = kl_random_below(random, 8);
    if (draw < (is_wide ? 4 : may_be_deep)) {
        candidate->start = "transposed";
        return anneal_transposed(problem, *plan, random, &candidate->network);
    }
    if (draw % 2 == 1 && matrix->columns <= KL_XOR_BOYAR_PERALTA_INPUTS) {
        candidate->start = "Boyar-Peralta";
        candidate->network = kl_xor_boyar_peralta(matrix, random);
    } else if (draw >= 6 && may_be_deep && kl_xor_in_place_applies(matrix)) {
        candidate->start = "in-place";
        candidate->network = kl_xor_in_place(matrix, random);
    } else {
        candidate->start = "greedy";
        candidate->network = kl_xor_network_copy(&problem->greedy);
        candidate->subgroup = kl_random_below(random, problem->symmetry.subgroup_count);
    }
    return true;
}

bool kl_xor_trial(const kl_xor_problem *problem, const kl_xor_candidate *parent,
                  uint64_t moves_per_gate, kl_random *random, kl_xor_candidate *candidate)
{
    kl_xor_annealing plan = draw_plan(problem, moves_per_gate, random);
    bool finished = true;
    if (parent) {
        *candidate = *parent;
        candidate->network = kl_xor_network_copy(&parent->network);
        /* The best networks are rarely quite symmetric, so some trials give up part of it. */
        if (parent->subgroup > 0 && kl_random_below(random, 2) == 0) {
            candidate->subgroup = kl_random_below(random, parent->subgroup);
        }
    } else {
        *candidate = (kl_xor_candidate){0};
        finished = construct(problem, &plan, random, candidate);
        candidate->start_order = problem->symmetry.subgroup_orders[candidate->subgroup];
    }
    plan.order = problem->symmetry.subgroup_orders[candidate->subgroup];
    finished = kl_xor_anneal(&candidate->network, &plan, random) && finished;
    candidate->depth = kl_xor_network_depth(&candidate->network);
    return finished;
}
