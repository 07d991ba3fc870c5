/* Apart from XORs and multiplexers, every gate is an OR of one or two AND terms, with its inputs or
 * its output inverted. So the terms must together cover the rows of one value, and each must avoid
 * the rows of the other. */
#include "logic/sbox/match.h"

#include <stdlib.h>

#include "base/name_map.h"

#define ALL UINT64_MAX

/* How widely each choice is sampled. Wider samples find more, but leave time for fewer moves. */
enum {
    LONE_TERMS = 3,
    PARTNERS_OF_ANCHOR = 2,
    FIRST_FACTORS = 6,
    LAST_FACTORS = 64,
    MOVES_PER_RARE_KIND = 4,
};

typedef struct {
    uint64_t inversion; /* of every input */
    bool covered_value;
    uint8_t kinds[3][4]; /* by the pins of the first term, then those of the last */
} gate_family;

#define NONE KL_SBOX_NO_GATE

static const gate_family inverting_families[2] = {
    {0,
     false,
     {{NONE, KL_SBOX_INV, KL_SBOX_NAND2, KL_SBOX_NAND3},
      {NONE, KL_SBOX_NOR2, KL_SBOX_AOI21, NONE},
      {NONE, KL_SBOX_AOI21, KL_SBOX_AOI22, NONE}}},
    {ALL,
     true,
     {{NONE, KL_SBOX_INV, KL_SBOX_NOR2, KL_SBOX_NOR3},
      {NONE, KL_SBOX_NAND2, KL_SBOX_OAI21, NONE},
      {NONE, KL_SBOX_OAI21, KL_SBOX_OAI22, NONE}}},
};

/* These have one term. */
static const gate_family plain_families[2] = {
    {0, true, {{NONE, KL_SBOX_WIRE, KL_SBOX_AND2, NONE}}},
    {ALL, false, {{NONE, KL_SBOX_WIRE, KL_SBOX_OR2, NONE}}},
};

typedef struct {
    const gate_family *family;
    const kl_bits *cover;
    const kl_bits *avoid;
} covering;

typedef struct {
    uint16_t *items;
    uint32_t count;
} signal_list;

kl_sbox_matcher *kl_sbox_matcher_new(const kl_sbox_network *network, uint64_t seed)
{
    kl_sbox_matcher *matcher = kl_alloc_aligned(1, sizeof *matcher);
    kl_sbox_judge_start(&matcher->judge, network, seed);
    matcher->usable = kl_alloc_aligned(network->index.signal_blocks, sizeof(kl_bits));
    for (size_t list = 0; list < KL_COUNT(matcher->lists); list++) {
        matcher->lists[list] = kl_alloc(network->capacity, sizeof(uint16_t));
    }
    return matcher;
}

void kl_sbox_matcher_free(kl_sbox_matcher *matcher)
{
    kl_sbox_judge_free(&matcher->judge);
    free(matcher->usable);
    for (size_t list = 0; list < KL_COUNT(matcher->lists); list++) {
        free(matcher->lists[list]);
    }
    free(matcher);
}

KL_BITS_INLINE const kl_sbox_index *index_of(const kl_sbox_matcher *matcher)
{
    return &matcher->judge.network->index;
}

KL_BITS_INLINE signal_list find(const kl_sbox_matcher *matcher, const kl_bits *rows, uint64_t value,
                                uint32_t list)
{
    uint16_t *items = matcher->lists[list];
    return (signal_list){
        items, kl_sbox_index_find(index_of(matcher), matcher->usable, rows, value, items)};
}

/* Takes a random signal off the list. It stays in memory, behind the others. */
KL_BITS_INLINE uint32_t draw(kl_sbox_matcher *matcher, signal_list *list)
{
    const uint32_t place = kl_sbox_judge_random(&matcher->judge, list->count);
    const uint16_t signal = list->items[place];
    list->items[place] = list->items[--list->count];
    list->items[list->count] = signal;
    return signal;
}

/* Notes a draft whose last pin could be a new gate that covers and avoids these rows. */
KL_BITS_INLINE void note_opening(kl_sbox_matcher *matcher, const covering *goal,
                                 kl_sbox_draft draft, uint8_t kind)
{
    kl_sbox_judge *judge = &matcher->judge;
    draft.kind = kind;
    draft.cost += judge->area[kind];
    if (judge->outer.kind != NONE || kind == KL_SBOX_WIRE ||
        !kl_sbox_judge_affords(judge, &draft, KL_SBOX_INV) ||
        kl_sbox_judge_random(judge, ++matcher->openings_met) != 0) {
        return;
    }
    const bool inverted = goal->family->inversion != 0;
    matcher->opening = draft;
    for (size_t block = 0; block < index_of(matcher)->row_blocks; block++) {
        matcher->opening_demand.rows[!inverted][block] = goal->cover[block];
        matcher->opening_demand.rows[inverted][block] = goal->avoid[block];
    }
}

/* Completes the draft with each of `factors`, which all cover, that also avoids. */
KL_BITS_INLINE void choose_last_pin(kl_sbox_matcher *matcher, const covering *goal,
                                    const kl_sbox_draft *draft, uint8_t kind, signal_list factors)
{
    const kl_sbox_index index = *index_of(matcher);
    const uint64_t inversion = goal->family->inversion;
    note_opening(matcher, goal, *draft, kind);
    for (uint32_t place = 0; place < KL_MIN(factors.count, LAST_FACTORS); place++) {
        const uint32_t factor = factors.items[place];
        if (!kl_bits_meet(goal->avoid, kl_sbox_index_table(&index, factor), inversion,
                          index.row_blocks)) {
            kl_sbox_judge_offer(&matcher->judge,
                                kl_sbox_draft_with(&matcher->judge, *draft, factor), kind);
        }
    }
}

/* Sets `rest` to the rows that the factor does not avoid, and returns whether there are any. */
KL_BITS_INLINE bool left_to_avoid(const kl_sbox_matcher *matcher, const covering *goal,
                                  uint32_t factor, kl_bits *rest)
{
    return kl_bits_restrict(rest, goal->avoid, kl_sbox_index_table(index_of(matcher), factor),
                            goal->family->inversion, index_of(matcher)->row_blocks);
}

/* Completes the draft with a term of one to three `factors`. */
KL_BITS_LOOP static void choose_last_term(kl_sbox_matcher *matcher, const covering *goal,
                                          const kl_sbox_draft *draft, signal_list factors)
{
    kl_sbox_judge *judge = &matcher->judge;
    const uint8_t *kinds = goal->family->kinds[draft->count];
    kl_bits rest[KL_SBOX_MAX_ROW_BLOCKS];
    const covering narrowed = {goal->family, goal->cover, rest};
    note_opening(matcher, goal, *draft, kinds[1]);
    for (uint32_t tries = 0; tries < FIRST_FACTORS && factors.count; tries++) {
        const uint32_t first = draw(matcher, &factors);
        const kl_sbox_draft one = kl_sbox_draft_with(judge, *draft, first);
        if (!left_to_avoid(matcher, goal, first, rest)) {
            kl_sbox_judge_offer(judge, one, kinds[1]);
            continue;
        }
        if (kl_sbox_judge_affords(judge, &one, kinds[2])) {
            choose_last_pin(matcher, &narrowed, &one, kinds[2], factors);
        }
        if (factors.count && kl_sbox_judge_affords(judge, &one, kinds[3])) {
            signal_list others = factors;
            const uint32_t second = draw(matcher, &others);
            if (left_to_avoid(matcher, &narrowed, second, rest)) {
                const kl_sbox_draft two = kl_sbox_draft_with(judge, one, second);
                choose_last_pin(matcher, &narrowed, &two, kinds[3], others);
            }
        }
    }
}

/* Ends the first term with some of `factors`, each of which makes it avoid, then goes on to the
 * last term. `reach` is what the term covers so far. */
KL_BITS_LOOP static void choose_first_term(kl_sbox_matcher *matcher, const covering *goal,
                                           const kl_sbox_draft *draft, const kl_bits *reach,
                                           signal_list factors)
{
    const kl_sbox_index index = *index_of(matcher);
    const uint64_t inversion = goal->family->inversion;
    signal_list useful = {factors.items, 0};
    for (uint32_t place = 0; place < factors.count; place++) {
        const uint16_t factor = factors.items[place];
        useful.items[useful.count] = factor;
        useful.count +=
            kl_bits_meet(reach, kl_sbox_index_table(&index, factor), inversion, index.row_blocks);
    }
    const uint32_t most_tries = draft->count ? PARTNERS_OF_ANCHOR : LONE_TERMS;
    for (uint32_t tries = 0; tries < most_tries && useful.count; tries++) {
        const uint32_t factor = draw(matcher, &useful);
        kl_sbox_draft term = kl_sbox_draft_with(&matcher->judge, *draft, factor);
        term.lone_pin_first = term.count == 1;
        kl_bits rest[KL_SBOX_MAX_ROW_BLOCKS];
        kl_bits_restrict(rest, reach, kl_sbox_index_table(&index, factor), inversion,
                         index.row_blocks);
        if (kl_sbox_judge_affords(&matcher->judge, &term, goal->family->kinds[term.count][1]) &&
            kl_bits_restrict(rest, goal->cover, rest, ALL, index.row_blocks)) {
            const covering narrowed = {goal->family, rest, goal->avoid};
            choose_last_term(matcher, &narrowed, &term, find(matcher, rest, ~inversion, 3));
        }
    }
}

/* A signal for a pin that nothing narrows down: any, or one that a freed gate reads. KL_NONE if the
 * choice is not usable. */
static uint32_t choose_anchor(kl_sbox_matcher *matcher, bool near)
{
    kl_sbox_judge *judge = &matcher->judge;
    uint32_t signal = kl_sbox_judge_random(judge, judge->network->capacity);
    if (near) {
        const uint32_t place = kl_sbox_judge_random(judge, KL_MIN(judge->freed_count + 1, 4));
        const kl_sbox_node *reader = &judge->network->nodes[judge->freed[place ? place - 1 : 0]];
        signal = reader->gate.inputs[kl_sbox_judge_random(judge, reader->pins)];
    }
    return kl_bits_word(matcher->usable, signal / 64) >> signal % 64 & 1 ? signal : KL_NONE;
}

KL_BITS_LOOP static void match_paired_term(kl_sbox_matcher *matcher, const covering *goal,
                                           const kl_sbox_draft *start, uint32_t anchor)
{
    kl_bits rest[KL_SBOX_MAX_ROW_BLOCKS];
    if (anchor == KL_NONE || !left_to_avoid(matcher, goal, anchor, rest)) {
        return;
    }
    const uint64_t inversion = goal->family->inversion;
    const signal_list partners = find(matcher, rest, inversion, 2);
    const kl_sbox_draft half = kl_sbox_draft_with(&matcher->judge, *start, anchor);
    kl_bits_restrict(rest, goal->cover, kl_sbox_index_table(index_of(matcher), anchor), inversion,
                     index_of(matcher)->row_blocks);
    choose_first_term(matcher, goal, &half, rest, partners);
}

KL_BITS_LOOP static void match_xor(kl_sbox_matcher *matcher, const kl_sbox_demand *demand,
                                   const kl_sbox_draft *start, bool inverted)
{
    const uint8_t kind = inverted ? KL_SBOX_XNOR2 : KL_SBOX_XOR2;
    const uint32_t anchor = choose_anchor(matcher, kl_sbox_judge_random(&matcher->judge, 4) != 0);
    if (anchor == KL_NONE || !kl_sbox_judge_affords(&matcher->judge, start, kind)) {
        return;
    }
    const kl_bits *table = kl_sbox_index_table(index_of(matcher), anchor);
    kl_sbox_demand other;
    for (size_t block = 0; block < index_of(matcher)->row_blocks; block++) {
        const kl_bits swap = (demand->rows[0][block] | demand->rows[1][block]) & table[block];
        other.rows[0][block] = demand->rows[inverted][block] ^ swap;
        other.rows[1][block] = demand->rows[!inverted][block] ^ swap;
    }
    const covering goal = {&plain_families[0], other.rows[1], other.rows[0]};
    const kl_sbox_draft half = kl_sbox_draft_with(&matcher->judge, *start, anchor);
    choose_last_pin(matcher, &goal, &half, kind, find(matcher, goal.cover, ALL, 2));
}

KL_BITS_LOOP static void match_multiplexer(kl_sbox_matcher *matcher, const kl_sbox_demand *demand,
                                           const kl_sbox_draft *start)
{
    const kl_sbox_index *index = index_of(matcher);
    const uint32_t select = choose_anchor(matcher, true);
    if (select == KL_NONE || !kl_sbox_judge_affords(&matcher->judge, start, KL_SBOX_MUXI)) {
        return;
    }
    kl_sbox_demand sides[2];
    for (uint32_t part = 0; part < 4; part++) {
        kl_bits_restrict(sides[part / 2].rows[part % 2], demand->rows[!(part % 2)],
                         kl_sbox_index_table(index, select), part / 2 ? 0 : ALL, index->row_blocks);
    }
    for (signal_list ones = find(matcher, sides[1].rows[1], ALL, 2); ones.count;) {
        const uint32_t when_one = draw(matcher, &ones);
        if (!kl_bits_meet(sides[1].rows[0], kl_sbox_index_table(index, when_one), 0,
                          index->row_blocks)) {
            kl_sbox_draft draft = kl_sbox_draft_with(&matcher->judge, *start, select);
            draft = kl_sbox_draft_with(&matcher->judge, draft, when_one);
            draft.lone_pin_first = true;
            const covering goal = {&plain_families[0], sides[0].rows[1], sides[0].rows[0]};
            choose_last_pin(matcher, &goal, &draft, KL_SBOX_MUXI,
                            find(matcher, goal.cover, ALL, 3));
            return;
        }
    }
}

static covering covering_for(const gate_family *family, const kl_sbox_demand *demand)
{
    return (covering){family, demand->rows[family->covered_value],
                      demand->rows[!family->covered_value]};
}

/* Returns the signals that cover, in list number `list`. */
static signal_list match_one_term(kl_sbox_matcher *matcher, const covering *goal,
                                  const kl_sbox_draft *start, uint32_t list)
{
    const signal_list factors = find(matcher, goal->cover, ~goal->family->inversion, list);
    choose_last_term(matcher, goal, start, factors);
    return factors;
}

void kl_sbox_match(kl_sbox_matcher *matcher, const kl_sbox_demand *demand,
                   const kl_sbox_draft *start)
{
    kl_sbox_judge *judge = &matcher->judge;
    covering goals[2];
    signal_list factors[2];
    for (uint32_t side = 0; side < 2; side++) {
        goals[side] = covering_for(&inverting_families[side], demand);
        factors[side] = match_one_term(matcher, &goals[side], start, side);
    }
    for (uint32_t side = 0; side < 2; side++) {
        const covering *goal = &goals[side];
        if (kl_sbox_judge_affords(judge, start, goal->family->kinds[1][2])) {
            /* What covers for one family avoids for the other. */
            choose_first_term(matcher, goal, start, goal->cover, factors[!side]);
            match_paired_term(matcher, goal, start, choose_anchor(matcher, true));
        }
        if (kl_sbox_judge_affords(judge, start, goal->family->kinds[2][2])) {
            match_paired_term(matcher, goal, start, choose_anchor(matcher, false));
        }
    }
    if (kl_sbox_judge_random(judge, MOVES_PER_RARE_KIND) == 0) {
        const uint32_t side = kl_sbox_judge_random(judge, 2);
        const covering goal = covering_for(&plain_families[side], demand);
        match_one_term(matcher, &goal, start, 2);
        match_xor(matcher, demand, start, side);
        match_multiplexer(matcher, demand, start);
    }
}
