#include "logic/xor/trial.h"

#include "base/clock.h"
#include "logic/xor/anneal.h"
#include "logic/xor/construct.h"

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
 * depends on the matrix. So children vary their parent's heat, and selection does the tuning. */
static const double heats[] = {0.002, 0.003, 0.005, 0.008, 0.012, 0.02, 0.03};

enum {
    MOVES_PER_GATE_PER_THINNING = 256 /* longer trials choose among more starts */
};

static bool one_in(uint32_t count, kl_random *random)
{
    return kl_random_below(random, count) == 0;
}

static kl_xor_annealing plan_for(const kl_xor_problem *problem, const kl_xor_candidate *candidate,
                                 uint64_t moves_per_gate)
{
    return (kl_xor_annealing){
        .symmetry = &problem->symmetry,
        .order = problem->symmetry.subgroup_orders[candidate->subgroup],
        .depth_limit = problem->depth_limit,
        .moves = moves_per_gate * problem->greedy.gates.count,
        .first_heat = heats[candidate->heat],
        .last_heat = heats[candidate->heat] / 8,
        .deadline = problem->deadline,
    };
}

static kl_xor_network best_thinned(const kl_xor_problem *problem, uint64_t moves_per_gate,
                                   kl_random *random)
{
    kl_xor_network best = kl_xor_thinned(problem->matrix, problem->depth_limit, random);
    const uint64_t more = moves_per_gate / MOVES_PER_GATE_PER_THINNING;
    for (uint64_t i = 0; i < more && kl_seconds_now() < problem->deadline; i++) {
        kl_xor_network other = kl_xor_thinned(problem->matrix, problem->depth_limit, random);
        const bool is_smaller = other.gates.count < best.gates.count;
        kl_xor_network_free(is_smaller ? &best : &other);
        best = is_smaller ? other : best;
    }
    return best;
}

/* A network and its transpose differ by a fixed number of gates, but offer different moves. */
static bool anneal_transposed(const kl_xor_problem *problem, kl_xor_annealing plan,
                              kl_random *random, kl_xor_network *network)
{
    kl_xor_network transpose = kl_xor_boyar_peralta_applies(&problem->transpose)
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

static bool construct(const kl_xor_problem *problem, uint64_t moves_per_gate, kl_random *random,
                      kl_xor_candidate *candidate)
{
    const kl_bit_matrix *matrix = problem->matrix;
    const bool is_wide = matrix->columns > matrix->rows;
    const bool may_be_deep = problem->depth_limit == KL_XOR_ANY_DEPTH;
    *candidate = (kl_xor_candidate){.family = kl_random_next(random)};
    candidate->heat = kl_random_below(random, KL_COUNT(heats));
    if ((is_wide || may_be_deep) && one_in(is_wide ? 2 : 8, random)) {
        candidate->start = "transposed";
        return anneal_transposed(problem, plan_for(problem, candidate, moves_per_gate), random,
                                 &candidate->network);
    }
    if (kl_xor_boyar_peralta_applies(matrix) && one_in(2, random)) {
        candidate->start = "Boyar-Peralta";
        candidate->network = kl_xor_boyar_peralta(matrix, random);
    } else if (may_be_deep && kl_xor_in_place_applies(matrix) && one_in(4, random)) {
        candidate->start = "in-place";
        candidate->network = kl_xor_in_place(matrix, random);
    } else if (kl_xor_thinning_applies(matrix) && one_in(2, random)) {
        candidate->start = "thinned";
        candidate->network = best_thinned(problem, moves_per_gate, random);
    } else {
        candidate->start = "greedy";
        candidate->network = kl_xor_network_copy(&problem->greedy);
        candidate->subgroup = kl_random_below(random, problem->symmetry.subgroup_count);
    }
    return true;
}

static kl_xor_candidate child_of(const kl_xor_candidate *parent, kl_random *random)
{
    kl_xor_candidate child = *parent;
    child.network = kl_xor_network_copy(&parent->network);
    const uint32_t raised = parent->heat + kl_random_below(random, 3);
    child.heat = KL_MIN(KL_MAX(raised, 1), (uint32_t)KL_COUNT(heats)) - 1;
    /* The best networks are rarely quite symmetric, so some children give up part of it. */
    if (parent->subgroup > 0 && one_in(2, random)) {
        child.subgroup = kl_random_below(random, parent->subgroup);
    }
    return child;
}

bool kl_xor_trial(const kl_xor_problem *problem, const kl_xor_candidate *parent,
                  uint64_t moves_per_gate, kl_random *random, kl_xor_candidate *candidate)
{
    bool finished = true;
    if (parent) {
        *candidate = child_of(parent, random);
    } else {
        finished = construct(problem, moves_per_gate, random, candidate);
        candidate->start_order = problem->symmetry.subgroup_orders[candidate->subgroup];
    }
    kl_xor_annealing plan = plan_for(problem, candidate, moves_per_gate);
    /* A tight limit blocks many moves, so it often pays to anneal a level deeper, then squeeze. */
    if (problem->depth_limit != KL_XOR_ANY_DEPTH && one_in(2, random)) {
        plan.moves /= 2;
        kl_xor_annealing relaxed = plan;
        relaxed.depth_limit++;
        finished = kl_xor_anneal(&candidate->network, &relaxed, random) && finished;
    }
    finished = kl_xor_anneal(&candidate->network, &plan, random) && finished;
    candidate->depth = kl_xor_network_depth(&candidate->network);
    return finished;
}
