#include "logic/sbox/search.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/parallel.h"
#include "logic/sbox/anneal.h"
#include "logic/sbox/shape.h"

enum {
    HOT = 280,
    COLD = 60,
    /* A small circuit has few neighbours, and gets nowhere without larger steps uphill. */
    SMALL_CIRCUIT_GATES = 64,
    SMALL_CIRCUIT_HOT = 1200,
    SMALL_CIRCUIT_COLD = 400,
    SHUFFLED_TREES = 7,
    QUICK_MOVES_PER_BOX = 7000,
};

/* The widths of the first stages. The plain tree of 2:1 multiplexers is the largest, but leaves the
 * search the most to work with and mostly wins, so it is tried in further orders too. */
static const uint8_t shapes[][4] = {
    {1}, {2}, {3}, {1, 1, 2}, {2, 2}, {2, 2, 2, 2}, {3, 3, 2}, {4, 4}, {5},
};

/* The worse starts drop out after each round. */
static const struct {
    uint32_t spare_runs; /* beyond those that go on to the end */
    double share;        /* of the whole search */
} rounds[] = {{UINT16_MAX, 0.1}, {5, 0.1}, {2, 0.15}, {0, 0.65}};

typedef struct {
    kl_sbox_circuit circuit;
    kl_sbox_trial trial;
    kl_random random;
    double score;
    size_t number;
    uint64_t moves;
} contender;

typedef struct {
    const kl_sbox_settings *settings;
    KL_LIST(contender) contenders;
    kl_sbox_schedule schedule;
} contest;

static uint32_t input_count(const kl_sbox_set *set)
{
    return set->input_bits + kl_sbox_select_bits(set);
}

/* The select bits, then x from its top bit down. */
static kl_sbox_shape plain_tree(const kl_sbox_set *set)
{
    kl_sbox_shape shape = {0};
    for (uint32_t place = 0; place < input_count(set); place++) {
        shape.order[place] = (uint8_t)(input_count(set) - 1 - place);
    }
    return shape;
}

static void shuffle(uint8_t *items, uint32_t count, kl_random *random)
{
    for (uint32_t place = 1; place < count; place++) {
        const uint32_t other = kl_random_below(random, place + 1);
        const uint8_t item = items[place];
        items[place] = items[other];
        items[other] = item;
    }
}

/* Such as "4:1 2:1 2:1 on x7 x6 x5 x4". */
static void describe_shape(const kl_sbox_set *set, const kl_sbox_shape *shape, kl_text *label)
{
    const kl_sbox_circuit ports = kl_sbox_circuit_start(set);
    uint32_t left = input_count(set);
    uint32_t stage = 0;
    for (; left && shape->stage_bits[stage]; stage++) {
        const uint32_t bits = KL_MIN(shape->stage_bits[stage], left);
        kl_text_printf(label, "%u:1 ", 1U << bits);
        left -= bits;
    }
    kl_text_add(label, left ? "2:1... on" : "on");
    for (uint32_t place = 0; place < input_count(set); place++) {
        kl_text_printf(label, " %s", kl_sbox_signal_name(&ports, shape->order[place]).text);
    }
}

static void enter(contest *field, const char *label, kl_sbox_circuit circuit)
{
    contender entry = {
        .circuit = circuit,
        .trial.start_area_ge = kl_sbox_circuit_area(&circuit, &field->settings->costs),
        .random = kl_random_start(field->settings->seed, field->contenders.count + 1),
        .number = field->contenders.count,
    };
    snprintf(entry.trial.label, sizeof entry.trial.label, "%s", label);
    KL_PUSH(field->contenders, entry);
}

static void enter_starts(contest *field, const kl_sbox_set *set)
{
    const kl_sbox_settings *settings = field->settings;
    kl_random random = kl_random_start(settings->seed, 0);
    for (size_t index = 0; index < KL_COUNT(shapes) + SHUFFLED_TREES + settings->runs - 1;
         index++) {
        kl_sbox_shape shape = plain_tree(set);
        if (index >= KL_COUNT(shapes)) {
            shuffle(shape.order, input_count(set), &random);
        } else if (index > 0) {
            memcpy(shape.stage_bits, shapes[index], sizeof shapes[index]);
        }
        kl_text label = {0};
        describe_shape(set, &shape, &label);
        enter(field, kl_text_string(&label),
              kl_sbox_circuit_of_shape(set, &shape, &settings->costs));
        kl_text_free(&label);
    }
    for (size_t index = 0; index < settings->given_start_count; index++) {
        const kl_sbox_start *start = &settings->given_starts[index];
        enter(field, start->label, kl_sbox_circuit_copy(&start->circuit));
    }
}

static void run_contender(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const contest *field = context;
    const kl_sbox_costs *costs = &field->settings->costs;
    contender *entry = &field->contenders.items[index];
    kl_sbox_schedule schedule = field->schedule;
    if (entry->circuit.gates.count < SMALL_CIRCUIT_GATES) {
        schedule.first_temperature = SMALL_CIRCUIT_HOT;
        schedule.last_temperature = SMALL_CIRCUIT_COLD;
    }
    entry->moves += kl_sbox_anneal(&entry->circuit, costs, &schedule, &entry->random);
    entry->score = kl_sbox_circuit_score(&entry->circuit, costs);
    entry->trial.area_ge = kl_sbox_circuit_area(&entry->circuit, costs);
    entry->trial.depth = kl_sbox_circuit_depth(&entry->circuit);
    entry->trial.rounds++;
}

static int compare_contenders(const void *left, const void *right)
{
    const contender *a = left;
    const contender *b = right;
    if (a->score != b->score) {
        return a->score < b->score ? -1 : 1;
    }
    return (a->number > b->number) - (a->number < b->number);
}

static void run_round(contest *field, size_t round)
{
    const kl_sbox_settings *settings = field->settings;
    const size_t count = KL_MIN(field->contenders.count, settings->runs + rounds[round].spare_runs);
    const size_t batches = (count + settings->jobs - 1) / settings->jobs;
    const double moves = (double)settings->effort * KL_SBOX_MOVES_PER_EFFORT * rounds[round].share;
    field->schedule = (kl_sbox_schedule){
        .first_temperature = HOT,
        .last_temperature = round + 1 < KL_COUNT(rounds) ? HOT : COLD,
        .moves = (uint64_t)(moves / (double)count),
        .seconds = settings->seconds * rounds[round].share / (double)batches,
    };
    kl_parallel_for(settings->jobs, count, run_contender, field);
    qsort(field->contenders.items, count, sizeof(contender), compare_contenders);
}

bool kl_sbox_search(const kl_sbox_set *set, const kl_sbox_settings *settings,
                    kl_sbox_result *result, kl_error *error)
{
    contest field = {.settings = settings};
    enter_starts(&field, set);
    for (size_t round = 0; round < KL_COUNT(rounds); round++) {
        run_round(&field, round);
    }
    *result = (kl_sbox_result){.circuit = kl_sbox_circuit_copy(&field.contenders.items[0].circuit)};
    for (size_t index = 0; index < field.contenders.count; index++) {
        contender *entry = &field.contenders.items[index];
        KL_PUSH(result->trials, entry->trial);
        result->moves += entry->moves;
        kl_sbox_circuit_free(&entry->circuit);
    }
    free(field.contenders.items);
    const uint32_t depth = kl_sbox_circuit_depth(&result->circuit);
    if (depth > settings->costs.depth_limit) {
        return KL_FAIL(
            error, KL_CHECK_FAILED,
            "found no circuit of depth %u; the shallowest has depth %u, so raise --depth "
            "or search for longer",
            settings->costs.depth_limit, depth);
    }
    return kl_sbox_circuit_check(&result->circuit, set, error);
}

void kl_sbox_result_free(kl_sbox_result *result)
{
    kl_sbox_circuit_free(&result->circuit);
    free(result->trials.items);
    *result = (kl_sbox_result){0};
}

kl_sbox_circuit kl_sbox_quick_circuit(const kl_sbox_set *set)
{
    const kl_sbox_costs costs = kl_sbox_portable_costs();
    const kl_sbox_shape shape = plain_tree(set);
    const kl_sbox_schedule schedule = {HOT, COLD, .moves = QUICK_MOVES_PER_BOX};
    kl_random random = kl_random_start(1, 0);
    kl_sbox_circuit circuit = kl_sbox_circuit_of_shape(set, &shape, &costs);
    kl_sbox_anneal(&circuit, &costs, &schedule, &random);
    return circuit;
}
