#include "logic/sbox/anneal.h"

#include "base/clock.h"
#include "logic/sbox/match.h"

enum {
    MOVES_PER_TIMING = 32,
    /* The network is rebuilt this often, to fit its tables to the circuit as that shrinks. */
    SWEEPS_PER_NETWORK = 64,
    /* A gate with more readers than this is costly to move and seldom can be, so it is tried less.
     */
    FEW_READERS = 3,
};

typedef struct {
    const kl_sbox_costs *costs;
    const kl_sbox_schedule *schedule;
    double start_time;
    uint64_t moves;
    kl_sbox_network network;
    kl_sbox_matcher *matcher;
    kl_sbox_circuit *best;
    double best_score;
} annealer;

static void apply_best_offer(annealer *run)
{
    kl_sbox_judge *judge = &run->matcher->judge;
    if (judge->best.kind == KL_SBOX_WIRE) {
        kl_sbox_network_bypass(&run->network, judge->best.pins[0]);
        return;
    }
    kl_sbox_gate gate = kl_sbox_draft_gate(&judge->best);
    const bool two_gates = judge->best_outer.kind != KL_SBOX_NO_GATE;
    if (two_gates) {
        kl_sbox_draft outer = judge->best_outer;
        outer.pins[outer.count++] = (uint16_t)kl_sbox_network_add(&run->network, &gate);
        gate = kl_sbox_draft_gate(&outer);
    }
    kl_sbox_network_change(&run->network, &gate);
    if (two_gates) {
        kl_sbox_timing_update(&judge->timing, &run->network);
    } else {
        kl_sbox_timing_update_arrival(&judge->timing, &run->network, judge->focus);
    }
}

static void offer_two_gates(annealer *run)
{
    kl_sbox_matcher *matcher = run->matcher;
    kl_sbox_judge *judge = &matcher->judge;
    if (matcher->openings_met == 0 || run->network.unused_count == 0 || judge->level_limit < 2) {
        return;
    }
    judge->outer = matcher->opening;
    kl_sbox_network_usable(&run->network, judge->level_limit - 2, matcher->usable);
    const kl_sbox_draft spent = {.cost = judge->outer.cost, .kept = judge->outer.kept};
    kl_sbox_match(matcher, &matcher->opening_demand, &spent);
}

static void move(annealer *run, uint32_t signal, int32_t allowance)
{
    kl_sbox_matcher *matcher = run->matcher;
    kl_sbox_judge *judge = &matcher->judge;
    const kl_sbox_index *index = &run->network.index;
    const kl_bits *table = kl_sbox_index_table(index, signal);
    kl_bits care[KL_SBOX_MAX_ROW_BLOCKS];
    kl_sbox_demand demand;
    kl_sbox_network_focus(&run->network, signal, care);
    /* A gate that could be a constant is left for its readers to drop. */
    if (!kl_bits_restrict(demand.rows[0], care, table, UINT64_MAX, index->row_blocks) ||
        !kl_bits_restrict(demand.rows[1], care, table, 0, index->row_blocks)) {
        return;
    }
    kl_sbox_judge_open(judge, signal, allowance);
    kl_sbox_network_usable(&run->network, judge->level_limit, matcher->usable);
    matcher->openings_met = 0;
    kl_sbox_match(matcher, &demand, &(kl_sbox_draft){0});
    if (kl_sbox_judge_random(judge, 2)) {
        offer_two_gates(run);
    }
    kl_sbox_judge_close(judge);
    if (judge->best.kind != KL_SBOX_NO_GATE) {
        apply_best_offer(run);
    }
}

/* Close to temperature * -ln(u) for a uniform u, in whole numbers: a straight line stands for the
 * logarithm between powers of two. */
static int32_t draw_allowance(kl_sbox_judge *judge, int32_t temperature)
{
    const uint32_t uniform = kl_sbox_judge_random(judge, UINT32_MAX) | 1;
    const uint32_t halvings = (uint32_t)__builtin_clz(uniform);
    const int64_t log2_in_256ths = 256 * halvings + (~(uniform << halvings) >> 23);
    const int64_t ln2_in_256ths = 177;
    return (int32_t)(temperature * log2_in_256ths * ln2_in_256ths >> 16);
}

static void sweep(annealer *run, int32_t temperature)
{
    kl_sbox_judge *judge = &run->matcher->judge;
    const uint64_t moves_before = run->moves;
    for (uint32_t signal = 0; signal < run->network.capacity; signal++) {
        const kl_sbox_node *node = &run->network.nodes[signal];
        if (node->pins == 0 ||
            kl_sbox_judge_random(judge, node->loads * node->loads) >= FEW_READERS * FEW_READERS) {
            continue;
        }
        if (run->moves++ % MOVES_PER_TIMING == 0) {
            kl_sbox_timing_update(&judge->timing, &run->network);
        }
        move(run, signal, draw_allowance(judge, temperature));
    }
    /* A circuit without gates must come to an end too. */
    run->moves += run->moves == moves_before;
}

/* From 0 at the start to 1 at the end. */
static double progress(const annealer *run)
{
    if (run->schedule->seconds > 0) {
        return (kl_seconds_now() - run->start_time) / run->schedule->seconds;
    }
    return (double)run->moves / (double)KL_MAX(run->schedule->moves, 1);
}

static void keep_if_best(annealer *run)
{
    kl_sbox_circuit circuit = kl_sbox_network_circuit(&run->network);
    const double score = kl_sbox_circuit_score(&circuit, run->costs);
    if (score < run->best_score) {
        kl_sbox_circuit_free(run->best);
        *run->best = circuit;
        run->best_score = score;
    } else {
        kl_sbox_circuit_free(&circuit);
    }
}

/* Makes some sweeps over a network of the circuit, and leaves their outcome in the circuit. */
static void anneal_network(annealer *run, kl_sbox_circuit *circuit, kl_random *random)
{
    const kl_sbox_schedule *schedule = run->schedule;
    const int32_t cooling = schedule->first_temperature - schedule->last_temperature;
    run->network = kl_sbox_network_of(circuit, run->costs, random);
    run->matcher = kl_sbox_matcher_new(&run->network, kl_random_next(random));
    kl_sbox_timing_update(&run->matcher->judge.timing, &run->network);
    for (uint32_t count = 0; count < SWEEPS_PER_NETWORK && progress(run) < 1; count++) {
        sweep(run, schedule->first_temperature - (int32_t)(KL_MIN(progress(run), 1) * cooling));
        keep_if_best(run);
    }
    kl_sbox_circuit_free(circuit);
    *circuit = kl_sbox_network_circuit(&run->network);
    kl_sbox_circuit_tidy(circuit);
    kl_sbox_matcher_free(run->matcher);
    kl_sbox_network_free(&run->network);
}

uint64_t kl_sbox_anneal(kl_sbox_circuit *circuit, const kl_sbox_costs *costs,
                        const kl_sbox_schedule *schedule, kl_random *random)
{
    annealer run = {
        .costs = costs,
        .schedule = schedule,
        .start_time = kl_seconds_now(),
        .best = circuit,
        .best_score = kl_sbox_circuit_score(circuit, costs),
    };
    kl_sbox_circuit current = kl_sbox_circuit_copy(circuit);
    while (progress(&run) < 1) {
        anneal_network(&run, &current, random);
    }
    kl_sbox_circuit_free(&current);
    kl_sbox_circuit_tidy(circuit);
    return run.moves;
}
