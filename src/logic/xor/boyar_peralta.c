/* Declared in construct.h. */
#include "logic/xor/construct.h"

#include <stdlib.h>

enum {
    MAX_INPUTS = 16,   /* for the table of distances */
    MAX_OUTPUTS = 128, /* the time grows with their fourth power */
};

typedef struct {
    kl_xor_network network;
    KL_LIST(uint32_t) values;  /* each signal's, as a set of inputs */
    KL_LIST(uint32_t) targets; /* the rows that are no signal yet */
    uint32_t value_count;
    uint8_t *distances; /* by value: the fewest signals that sum to it */
    uint32_t *signals;  /* by value, where the distance is 1 */
} builder;

static void add_signal(builder *build, uint32_t value)
{
    build->signals[value] = (uint32_t)build->values.count;
    KL_PUSH(build->values, value);
    uint8_t *distances = build->distances;
    for (uint32_t other = 0; other < build->value_count; other++) {
        distances[other] = (uint8_t)KL_MIN(distances[other], distances[other ^ value] + 1);
    }
    size_t kept = 0;
    for (size_t i = 0; i < build->targets.count; i++) {
        if (distances[build->targets.items[i]] > 1) {
            build->targets.items[kept++] = build->targets.items[i];
        }
    }
    build->targets.count = kept;
}

/* Higher is better: finishing a row, then the rows brought nearer, then their being near already.
 */
static uint64_t merit(const builder *build, uint32_t value)
{
    const uint64_t finishes = (uint64_t)1 << 60;
    const uint64_t nears = (uint64_t)1 << 30;
    uint64_t sum = 0;
    for (size_t i = 0; i < build->targets.count; i++) {
        const uint32_t target = build->targets.items[i];
        if (target == value) {
            return finishes;
        }
        if (build->distances[target ^ value] + 1 < build->distances[target]) {
            sum += nears - build->distances[target];
        }
    }
    return sum;
}

static kl_xor_gate best_gate(const builder *build, kl_random *random)
{
    kl_xor_gate best = {0};
    uint64_t best_merit = 1;
    uint32_t ties = 0;
    for (uint32_t right = 1; right < build->values.count; right++) {
        for (uint32_t left = 0; left < right; left++) {
            const uint64_t own =
                merit(build, build->values.items[left] ^ build->values.items[right]);
            if (own > best_merit) {
                best_merit = own;
                ties = 0;
            }
            if (own == best_merit && kl_random_below(random, ++ties) == 0) {
                best = (kl_xor_gate){left, right};
            }
        }
    }
    return best;
}

bool kl_xor_boyar_peralta_applies(const kl_bit_matrix *matrix)
{
    return matrix->columns <= MAX_INPUTS && matrix->rows <= MAX_OUTPUTS;
}

kl_xor_network kl_xor_boyar_peralta(const kl_bit_matrix *matrix, kl_random *random)
{
    builder build = {.network = kl_xor_network_new(matrix->columns, matrix->rows),
                     .value_count = 1U << matrix->columns};
    build.distances = kl_alloc(build.value_count, sizeof *build.distances);
    build.signals = kl_alloc(build.value_count, sizeof *build.signals);
    build.signals[0] = KL_NONE;
    for (uint32_t value = 0; value < build.value_count; value++) {
        build.distances[value] = (uint8_t)__builtin_popcount(value);
    }
    for (uint32_t row = 0; row < matrix->rows; row++) {
        KL_PUSH(build.targets, (uint32_t)*kl_bit_matrix_row(matrix, row));
    }
    for (uint32_t input = 0; input < matrix->columns; input++) {
        add_signal(&build, 1U << input);
    }
    while (build.targets.count > 0) {
        const kl_xor_gate gate = best_gate(&build, random);
        kl_xor_network_add(&build.network, gate.left, gate.right);
        add_signal(&build, build.values.items[gate.left] ^ build.values.items[gate.right]);
    }
    for (uint32_t row = 0; row < matrix->rows; row++) {
        build.network.outputs[row] = build.signals[*kl_bit_matrix_row(matrix, row)];
    }
    free(build.values.items);
    free(build.targets.items);
    free(build.distances);
    free(build.signals);
    return build.network;
}
