/* Keeps the shortest known sums of each row, and always adds the gate that shortens the most rows
 * among the nearest. Sums of up to five signals are found by meeting in the middle. */
#include "logic/xor/cover.h"

#include <stdlib.h>
#include <string.h>

#include "logic/xor/pairs.h"

enum {
    LONGEST_SEARCHED = 5,
    HASTY_SEARCHES = 1, /* rows at a time that get the costly search for sums of five */
    SUMS_KEPT = 12,
    DEEPEST_REUSED = 8, /* deeper gates serve only the rows that they were made for */
    CLASSES = 3,        /* of any four words, two have places that are equal modulo this */
};

typedef struct {
    uint32_t count;
    uint16_t signals[KL_XOR_COVER_MAX_COLUMNS + 2]; /* ascending */
} sum;

typedef struct {
    uint32_t value;
    uint32_t searched; /* sums of five are known among this many words */
    uint32_t sum_count;
    sum sums[SUMS_KEPT]; /* all equally long */
} row;

typedef struct {
    uint32_t value;
    uint32_t level;
} signal_facts;

typedef struct {
    uint32_t value;
    uint32_t row;
    kl_xor_gate gate;
} vote;

typedef struct {
    const kl_xor_cover_problem *problem;
    kl_xor_network network;
    KL_LIST(signal_facts) signals;
    kl_xor_pairs *pairs; /* the signals that are searched, after a zero */
    uint32_t signal_of_word[KL_XOR_PAIRS_MAX_WORDS];
    row *rows;
    KL_LIST(vote) votes;
} cover;

static uint32_t distance(const row *target)
{
    return target->sums[0].count;
}

static void toggle(sum *terms, uint32_t signal)
{
    if (signal == KL_NONE) {
        return;
    }
    uint32_t place = 0;
    while (place < terms->count && terms->signals[place] < signal) {
        place++;
    }
    uint16_t *at = terms->signals + place;
    if (place < terms->count && *at == signal) {
        terms->count--;
        memmove(at, at + 1, (terms->count - place) * sizeof *at);
    } else {
        memmove(at + 1, at, (terms->count - place) * sizeof *at);
        *at = (uint16_t)signal;
        terms->count++;
    }
}

static sum sum_of_inputs(uint32_t inputs)
{
    sum terms = {0};
    for (; inputs; inputs &= inputs - 1) {
        terms.signals[terms.count++] = (uint16_t)__builtin_ctz(inputs);
    }
    return terms;
}

static void offer(row *target, const sum *terms)
{
    if (terms->count < distance(target)) {
        target->sum_count = 0;
    } else if (terms->count > distance(target) || target->sum_count == SUMS_KEPT) {
        return;
    }
    for (uint32_t i = 0; i < target->sum_count; i++) {
        if (!memcmp(target->sums[i].signals, terms->signals, terms->count * sizeof(uint16_t))) {
            return;
        }
    }
    target->sums[target->sum_count++] = *terms;
}

static void offer_words(const cover *state, row *target, uint32_t inputs, const uint32_t *words,
                        size_t count)
{
    sum terms = sum_of_inputs(inputs);
    for (size_t i = 0; i < count; i++) {
        toggle(&terms, state->signal_of_word[words[i]]);
    }
    offer(target, &terms);
}

/* Sums with `word` and up to three others, or with one other and any number of inputs. */
static void search_short_sums(const cover *state, row *target, uint32_t word)
{
    const uint32_t *words = state->pairs->words;
    for (uint32_t other = 0; other < word; other++) {
        const uint32_t rest = target->value ^ words[word] ^ words[other];
        kl_xor_pair pair;
        if (kl_xor_pairs_find(state->pairs, rest, &pair)) {
            offer_words(state, target, 0, (uint32_t[]){word, other, pair.left, pair.right}, 4);
        } else if ((!rest || distance(target) > LONGEST_SEARCHED) &&
                   (uint32_t)__builtin_popcount(rest) + (other > 0) < distance(target)) {
            offer_words(state, target, rest, (uint32_t[]){word, other}, 2);
        }
    }
}

static void search_sums_of_five(const cover *state, row *target)
{
    const uint32_t *words = state->pairs->words;
    const uint32_t enough = LONGEST_SEARCHED - state->problem->thorough;
    for (; target->searched < state->pairs->count && distance(target) > enough;
         target->searched++) {
        const uint32_t last = target->searched;
        for (uint32_t first = 1; first < last; first++) {
            const uint32_t rest = target->value ^ words[last] ^ words[first];
            for (uint32_t second = first + CLASSES; second < last; second += CLASSES) {
                kl_xor_pair pair;
                if (kl_xor_pairs_find(state->pairs, rest ^ words[second], &pair)) {
                    const uint32_t found[] = {last, first, second, pair.left, pair.right};
                    offer_words(state, target, 0, found, KL_COUNT(found));
                }
            }
        }
    }
}

static uint32_t value_of(const cover *state, uint32_t signal)
{
    return state->signals.items[signal].value;
}

/* Puts `signal` in place of two terms with the same sum, in the first of the row's sums that has
 * them. */
static void substitute(const cover *state, row *target, uint32_t signal)
{
    for (uint32_t index = 0; index < target->sum_count; index++) {
        sum terms = target->sums[index];
        for (uint32_t i = 0; i < terms.count; i++) {
            for (uint32_t j = 0; j < i; j++) {
                if ((value_of(state, terms.signals[i]) ^ value_of(state, terms.signals[j])) ==
                    value_of(state, signal)) {
                    toggle(&terms, terms.signals[i]);
                    toggle(&terms, terms.signals[j]);
                    toggle(&terms, signal);
                    offer(target, &terms);
                    return;
                }
            }
        }
    }
}

static bool is_open(const cover *state, const row *target)
{
    return distance(target) > state->problem->terms;
}

static void add_word(cover *state, uint32_t signal)
{
    state->signal_of_word[state->pairs->count] = signal;
    kl_xor_pairs_add(state->pairs, signal == KL_NONE ? 0 : value_of(state, signal));
}

static uint32_t level_of(const cover *state, kl_xor_gate gate)
{
    return 1 +
           KL_MAX(state->signals.items[gate.left].level, state->signals.items[gate.right].level);
}

static void add_gate(cover *state, const vote *chosen)
{
    const uint32_t signal =
        kl_xor_network_add(&state->network, chosen->gate.left, chosen->gate.right);
    const uint32_t level = level_of(state, chosen->gate);
    KL_PUSH(state->signals, (signal_facts){chosen->value, level});
    const bool reused = level <= DEEPEST_REUSED && state->pairs->count < KL_XOR_PAIRS_MAX_WORDS;
    if (reused) {
        add_word(state, signal);
    }
    uint32_t searches_left = state->problem->thorough ? UINT32_MAX : HASTY_SEARCHES;
    for (row *target = state->rows; target < state->rows + state->problem->row_count; target++) {
        if (!is_open(state, target)) {
            continue;
        }
        substitute(state, target, signal);
        if (reused) {
            search_short_sums(state, target, state->pairs->count - 1);
        }
        if (distance(target) >= LONGEST_SEARCHED && searches_left > 0) {
            search_sums_of_five(state, target);
            searches_left--;
        }
    }
}

static void vote_for_pairs(cover *state, uint32_t row_number, const sum *terms)
{
    for (uint32_t i = 0; i < terms->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const kl_xor_gate gate = {terms->signals[j], terms->signals[i]};
            const uint32_t value = value_of(state, gate.left) ^ value_of(state, gate.right);
            KL_PUSH(state->votes, (vote){value, row_number, gate});
        }
    }
}

/* A total order, so that every C library sorts alike. */
static int compare_votes(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(vote));
}

/* The open rows with the shortest sums vote. False when no row is open. */
static bool collect_votes(cover *state)
{
    uint32_t nearest = UINT32_MAX;
    for (uint32_t i = 0; i < state->problem->row_count; i++) {
        if (is_open(state, &state->rows[i])) {
            nearest = KL_MIN(nearest, distance(&state->rows[i]));
        }
    }
    state->votes.count = 0;
    for (uint32_t i = 0; i < state->problem->row_count; i++) {
        const row *target = &state->rows[i];
        for (uint32_t j = 0; j < target->sum_count && distance(target) == nearest; j++) {
            vote_for_pairs(state, i, &target->sums[j]);
        }
    }
    if (state->votes.count == 0) {
        return false;
    }
    qsort(state->votes.items, state->votes.count, sizeof(vote), compare_votes);
    return true;
}

/* The gate with the votes of the most rows; then the shallowest; then any. */
static vote elect(const cover *state, kl_random *random)
{
    const vote *votes = state->votes.items;
    /* Among shallow gates alone, many sums coincide, and so fewer rows have a short one. */
    const uint32_t free_levels = state->problem->terms > 1 ? DEEPEST_REUSED - 2 : 0;
    vote best = votes[0];
    uint64_t best_score = 0;
    uint64_t voters = 0;
    for (size_t i = 0; i < state->votes.count; i++) {
        const bool same_gate = i > 0 && votes[i].value == votes[i - 1].value;
        voters = same_gate ? voters + (votes[i].row != votes[i - 1].row) : 1;
        const uint32_t level = level_of(state, votes[i].gate);
        const uint64_t shallowness = UINT16_MAX - KL_MAX(level, free_levels);
        const uint64_t score = voters << 32 | shallowness << 16 | kl_random_next(random) >> 48;
        if (score > best_score) {
            best = votes[i];
            best_score = score;
        }
    }
    return best;
}

kl_xor_network kl_xor_cover(const kl_xor_cover_problem *problem, kl_random *random)
{
    cover state = {
        .problem = problem,
        .network = kl_xor_network_new(problem->columns, problem->row_count * problem->terms),
        .pairs = kl_alloc(1, sizeof *state.pairs),
        .rows = kl_alloc(problem->row_count, sizeof *state.rows),
    };
    add_word(&state, KL_NONE);
    for (uint32_t input = 0; input < problem->columns; input++) {
        KL_PUSH(state.signals, (signal_facts){1U << input, 0});
        add_word(&state, input);
    }
    for (uint32_t i = 0; i < problem->row_count; i++) {
        state.rows[i] = (row){
            .value = problem->rows[i], .sum_count = 1, .sums = {sum_of_inputs(problem->rows[i])}};
    }
    while (collect_votes(&state)) {
        const vote chosen = elect(&state, random);
        add_gate(&state, &chosen);
    }
    for (uint32_t i = 0; i < problem->row_count; i++) {
        for (uint32_t term = 0; term < distance(&state.rows[i]); term++) {
            state.network.outputs[i * problem->terms + term] = state.rows[i].sums[0].signals[term];
        }
    }
    free(state.signals.items);
    free(state.votes.items);
    free(state.pairs);
    free(state.rows);
    return state.network;
}
