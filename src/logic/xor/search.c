#include "logic/xor/search.h"

#include "base/clock.h"
#include "base/parallel.h"

enum {
    /* Trials of one round see the same pool and join it in order, so threads change nothing. */
    TRIALS_PER_ROUND = 8,
    POOL_SIZE = 3,
    FIRST_MOVES_PER_GATE = 16,
    LAST_GROWING_ROUND = 32,
    MAX_NAIVE_XORS = 1 << 17, /* beyond this, the greedy start alone takes minutes */
};

/* The best of a few families under one subgroup. Symmetric ones are kept apart since they lose
 * to their own polished children, yet make better parents. */
typedef struct {
    kl_xor_candidate members[POOL_SIZE];
    uint32_t count;
} pool;

typedef struct {
    kl_xor_candidate candidate;
    bool finished;
} outcome;

typedef struct {
    kl_xor_problem problem;
    const kl_xor_settings *settings;
    kl_xor_result *result;
    pool pools[KL_XOR_MAX_SUBGROUPS];
    outcome outcomes[TRIALS_PER_ROUND];
} search;

static bool is_better(const kl_xor_candidate *a, const kl_xor_candidate *b)
{
    if (a->network.gates.count != b->network.gates.count) {
        return a->network.gates.count < b->network.gates.count;
    }
    return a->depth < b->depth;
}

/* The member that a newcomer has to match: its relative, or else the worst. NULL if there is room.
 */
static kl_xor_candidate *rival_of(pool *among, const kl_xor_candidate *newcomer)
{
    kl_xor_candidate *worst = among->members;
    for (kl_xor_candidate *member = worst; member < among->members + among->count; member++) {
        if (member->family == newcomer->family) {
            return member;
        }
        worst = is_better(worst, member) ? member : worst;
    }
    return among->count == POOL_SIZE ? worst : NULL;
}

/* Takes over the candidate's network. Newcomers win ties, so that a pool drifts over plateaus. */
static void join_pool(pool *into, kl_xor_candidate candidate)
{
    kl_xor_candidate *rival = rival_of(into, &candidate);
    if (!rival) {
        into->members[into->count++] = candidate;
    } else if (is_better(rival, &candidate)) {
        kl_xor_network_free(&candidate.network);
    } else {
        kl_xor_network_free(&rival->network);
        *rival = candidate;
    }
}

/* The best of a few random members, or NULL for a fresh start. */
static const kl_xor_candidate *draw_parent(const search *state, kl_random *random)
{
    const uint32_t pool_count = state->problem.symmetry.subgroup_count;
    const bool starts_afresh = state->result->effort == 0 || kl_random_below(random, 3) == 0;
    const kl_xor_candidate *parent = NULL;
    for (uint32_t draw = 0; draw <= pool_count && !starts_afresh; draw++) {
        const pool *from = &state->pools[kl_random_below(random, pool_count)];
        const uint32_t place = kl_random_below(random, from->count);
        if (from->count > 0 && (!parent || is_better(&from->members[place], parent))) {
            parent = &from->members[place];
        }
    }
    return parent;
}

/* Trials grow longer, so that a small budget gets an answer and a large one gets slow cooling. */
static void run_trial(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    search *state = context;
    const uint64_t trial = state->result->effort + index;
    const uint64_t round = KL_MIN(trial / TRIALS_PER_ROUND + 1, LAST_GROWING_ROUND);
    kl_random random = kl_random_start(state->settings->seed, trial);
    const kl_xor_candidate *parent = draw_parent(state, &random);
    outcome *own = &state->outcomes[index];
    *own = (outcome){0};
    own->finished = kl_seconds_now() < state->problem.deadline &&
                    kl_xor_trial(&state->problem, parent, FIRST_MOVES_PER_GATE * round * round,
                                 &random, &own->candidate);
}

static void report_progress(const search *state)
{
    if (state->settings->on_progress) {
        state->settings->on_progress(state->result, state->settings->context);
    }
}

/* Takes over the candidate's network. */
static bool admit(search *state, kl_xor_candidate candidate, kl_error *error)
{
    const bool is_right = kl_xor_network_check(&candidate.network, state->problem.matrix, error);
    if (!is_right || candidate.depth > state->problem.depth_limit) {
        kl_xor_network_free(&candidate.network);
        return is_right;
    }
    kl_xor_candidate *best = &state->result->best;
    if (!best->start || is_better(&candidate, best)) {
        kl_xor_network_free(&best->network);
        *best = candidate;
        best->network = kl_xor_network_copy(&candidate.network);
        report_progress(state);
    }
    join_pool(&state->pools[candidate.subgroup], candidate);
    return true;
}

/* Only an unbroken run of finished trials counts, so that the effort reproduces the result. */
static bool run_round(search *state, bool *has_time, kl_error *error)
{
    const size_t count = KL_MIN(state->settings->effort - state->result->effort, TRIALS_PER_ROUND);
    kl_parallel_for(state->settings->jobs, count, run_trial, state);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        *has_time = *has_time && state->outcomes[i].finished;
        if (ok && *has_time) {
            state->result->effort++;
            ok = admit(state, state->outcomes[i].candidate, error);
        } else {
            kl_xor_network_free(&state->outcomes[i].candidate.network);
        }
    }
    return ok;
}

static bool check_request(const kl_bit_matrix *matrix, uint32_t depth_limit, kl_error *error)
{
    const uint32_t least = kl_bit_matrix_least_depth(matrix);
    if (depth_limit < least) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "no network has depth %u: a row sums more than %u inputs, so the least "
                       "depth is %u",
                       depth_limit, 1U << (least - 1), least);
    }
    const uint32_t naive = kl_bit_matrix_naive_xors(matrix);
    return naive <= MAX_NAIVE_XORS ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "the matrix takes %u XORs without sharing, and the limit is %d; optimise it in "
                   "blocks",
                   naive, MAX_NAIVE_XORS);
}

/* Every distinct row of two or more inputs needs a gate of its own. */
static bool is_surely_optimal(const kl_xor_candidate *best, const kl_bit_matrix *matrix)
{
    const kl_xor_network *network = &best->network;
    for (size_t gate = 0; gate < network->gates.count; gate++) {
        uint32_t output = 0;
        while (output < matrix->rows && network->outputs[output] != network->input_count + gate) {
            output++;
        }
        if (output == matrix->rows) {
            return false;
        }
    }
    return best->depth == kl_bit_matrix_least_depth(matrix);
}

bool kl_xor_search(const kl_bit_matrix *matrix, const kl_xor_settings *settings,
                   kl_xor_result *result, kl_error *error)
{
    *result = (kl_xor_result){0};
    if (!check_request(matrix, settings->depth_limit, error)) {
        return false;
    }
    search state = {
        .problem =
            kl_xor_problem_new(matrix, settings->depth_limit, kl_seconds_now() + settings->seconds),
        .settings = settings,
        .result = result,
    };
    const kl_xor_network *greedy = &state.problem.greedy;
    result->greedy_xors = (uint32_t)greedy->gates.count;
    result->symmetry_order = state.problem.symmetry.order;
    const kl_xor_candidate first = {
        .network = kl_xor_network_copy(greedy),
        .depth = kl_xor_network_depth(greedy),
        .start = "greedy",
        .start_order = 1,
    };
    bool ok = admit(&state, first, error);
    bool goes_on = true;
    while (ok && goes_on && result->effort < settings->effort) {
        ok = run_round(&state, &goes_on, error);
        goes_on = goes_on && !is_surely_optimal(&result->best, matrix);
    }
    for (size_t i = 0; i < KL_COUNT(state.pools); i++) {
        for (uint32_t member = 0; member < state.pools[i].count; member++) {
            kl_xor_network_free(&state.pools[i].members[member].network);
        }
    }
    kl_xor_problem_free(&state.problem);
    return ok;
}
