/* Paar's greedy pair sharing, under a depth limit. Declared in network.h. */
#include "logic/xor/network.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t level;
    uint32_t user_count;
    uint64_t *users; /* a bit for each row that still has this signal as a term */
} term;

typedef struct {
    kl_xor_network network;
    KL_LIST(term) terms; /* one a signal */
    uint32_t words;      /* in a set of rows */
    /* Terms of levels l_i sum within depth d exactly when the sum of 2^l_i is at most 2^d.
     * This is what each row has to spare, or NULL without a limit. */
    uint64_t *slack;
    uint64_t *common; /* scratch: the rows that can share a pair */
} builder;

static uint32_t count_rows(const uint64_t *rows, uint32_t words)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < words; i++) {
        count += rows[i] ? (uint32_t)__builtin_popcountll(rows[i]) : 0;
    }
    return count;
}

static void add_term(builder *build, uint32_t level, const uint64_t *users)
{
    KL_PUSH(build->terms, (term){level, count_rows(users, build->words),
                                 kl_duplicate(users, build->words, sizeof *users)});
}

static builder start(const kl_bit_matrix *matrix, uint32_t depth_limit)
{
    kl_bit_matrix columns = kl_bit_matrix_transpose(matrix);
    builder build = {.network = kl_xor_network_new(matrix->columns, matrix->rows),
                     .words = columns.row_words,
                     .common = kl_alloc(columns.row_words, sizeof(uint64_t))};
    for (uint32_t i = 0; i < columns.rows; i++) {
        add_term(&build, 0, kl_bit_matrix_row(&columns, i));
    }
    kl_bit_matrix_free(&columns);
    if (depth_limit <= KL_XOR_MAX_DEPTH) {
        build.slack = kl_alloc(matrix->rows, sizeof *build.slack);
        for (uint32_t row = 0; row < matrix->rows; row++) {
            build.slack[row] = ((uint64_t)1 << depth_limit) - kl_bit_matrix_row_weight(matrix, row);
        }
    }
    return build;
}

static uint64_t slack_needed(const term *a, const term *b)
{
    return ((uint64_t)1 << KL_MAX(a->level, b->level)) -
           ((uint64_t)1 << KL_MIN(a->level, b->level));
}

/* Finds the rows that can use a ^ b, and says whether there are `wanted` of them. */
static bool find_common(builder *build, const term *a, const term *b, uint32_t wanted)
{
    for (uint32_t i = 0; i < build->words; i++) {
        build->common[i] = a->users[i] & b->users[i];
    }
    uint32_t count = count_rows(build->common, build->words);
    for (uint32_t i = 0; build->slack && count >= wanted && i < build->words; i++) {
        for (uint64_t rest = build->common[i]; rest; rest &= rest - 1) {
            if (build->slack[64 * i + (uint32_t)__builtin_ctzll(rest)] < slack_needed(a, b)) {
                build->common[i] ^= rest & -rest;
                count--;
            }
        }
    }
    return count >= wanted;
}

static void share_pair(builder *build, uint32_t left, uint32_t right)
{
    term *a = &build->terms.items[left];
    term *b = &build->terms.items[right];
    for (uint32_t i = 0; i < build->words; i++) {
        a->users[i] ^= build->common[i];
        b->users[i] ^= build->common[i];
        for (uint64_t rest = build->common[i]; build->slack && rest; rest &= rest - 1) {
            build->slack[64 * i + (uint32_t)__builtin_ctzll(rest)] -= slack_needed(a, b);
        }
    }
    a->user_count = count_rows(a->users, build->words);
    b->user_count = count_rows(b->users, build->words);
    kl_xor_network_add(&build->network, left, right);
    add_term(build, 1 + KL_MAX(a->level, b->level), build->common);
}

/* Sharing never makes a pair more common, so one pass for each count takes the best pairs first. */
static void share_pairs(builder *build, uint32_t wanted)
{
    for (uint32_t right = 1; right < build->terms.count; right++) {
        for (uint32_t left = 0; left < right && build->terms.items[right].user_count >= wanted;
             left++) {
            const term *terms = build->terms.items;
            if (terms[left].user_count >= wanted &&
                find_common(build, &terms[left], &terms[right], wanted)) {
                share_pair(build, left, right);
            }
        }
    }
}

typedef struct {
    uint32_t level;
    uint32_t signal;
} operand;

static int deepest_first(const void *left, const void *right)
{
    const operand *a = left;
    const operand *b = right;
    if (a->level != b->level) {
        return a->level > b->level ? -1 : 1;
    }
    return a->signal > b->signal ? -1 : 1;
}

/* Always joining the two shallowest operands gives the least depth. */
static uint32_t sum_operands(kl_xor_network *network, operand *operands, size_t count)
{
    qsort(operands, count, sizeof *operands, deepest_first);
    for (; count > 1; count--) {
        size_t place = count - 2;
        const operand sum = {
            operands[place].level + 1,
            kl_xor_network_add(network, operands[count - 1].signal, operands[place].signal)};
        for (; place > 0 && operands[place - 1].level <= sum.level; place--) {
            operands[place] = operands[place - 1];
        }
        operands[place] = sum;
    }
    return count ? operands[0].signal : KL_NONE;
}

static kl_xor_network finish(builder *build)
{
    operand *operands = kl_alloc(build->terms.count, sizeof *operands);
    for (uint32_t row = 0; row < build->network.output_count; row++) {
        size_t count = 0;
        for (uint32_t i = 0; i < build->terms.count; i++) {
            if (build->terms.items[i].users[row / 64] >> (row % 64) & 1) {
                operands[count++] = (operand){build->terms.items[i].level, i};
            }
        }
        build->network.outputs[row] = sum_operands(&build->network, operands, count);
    }
    for (size_t i = 0; i < build->terms.count; i++) {
        free(build->terms.items[i].users);
    }
    free(operands);
    free(build->terms.items);
    free(build->slack);
    free(build->common);
    return build->network;
}

kl_xor_network kl_xor_network_naive(const kl_bit_matrix *matrix)
{
    builder build = start(matrix, KL_XOR_ANY_DEPTH);
    return finish(&build);
}

kl_xor_network kl_xor_network_greedy(const kl_bit_matrix *matrix, uint32_t depth_limit)
{
    builder build = start(matrix, depth_limit);
    for (uint32_t wanted = matrix->rows; wanted >= 2; wanted--) {
        share_pairs(&build, wanted);
    }
    return finish(&build);
}
