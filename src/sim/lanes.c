#include "sim/lanes.h"

/* Swaps the two off-diagonal quarters of every square of side 2 * `half`. */
static void swap_quarters(kl_lanes rows[64], uint32_t half, uint64_t low_columns)
{
    for (uint32_t square = 0; square < 64; square += 2 * half) {
        for (uint32_t row = square; row < square + half; row++) {
            kl_lanes upper = rows[row];
            kl_lanes lower = rows[row + half];
            for (uint32_t word = 0; word < KL_LANE_WORDS; word++) {
                const uint64_t change =
                    ((upper.words[word] >> half) ^ lower.words[word]) & low_columns;
                upper.words[word] ^= change << half;
                lower.words[word] ^= change;
            }
            rows[row] = upper;
            rows[row + half] = lower;
        }
    }
}

void kl_lanes_to_numbers(kl_lanes planes[64], uint64_t numbers[KL_LANE_COUNT])
{
    uint64_t low_columns = UINT32_MAX;
    for (uint32_t half = 32; half > 0; half /= 2) {
        swap_quarters(planes, half, low_columns);
        low_columns ^= low_columns << (half / 2);
    }
    for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
        numbers[lane] = planes[lane % 64].words[lane / 64];
    }
}
