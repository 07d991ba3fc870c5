/* The functions are real, so the Fourier transform carries two samples in each complex number: the
 * first half of a row is the real parts, and the second half the imaginary ones. */
#include "assess/cpa/transform.h"

#include <math.h>
#include <stdlib.h>

#include "base/vector_loop.h"

enum {
    HALF = KL_CPA_TILE_VECTORS / 2
};

void kl_cpa_transform_init(kl_cpa_transform *transform, bool is_cyclic)
{
    transform->is_cyclic = is_cyclic;
    for (size_t i = 0; i < KL_BYTE_VALUES / 2; i++) {
        const double angle = 2 * M_PI * (double)i / KL_BYTE_VALUES;
        transform->cosines[i] = cos(angle);
        transform->sines[i] = sin(angle);
    }
}

/* Two steps at a time, which halves the traffic to the cache. */
KL_VECTOR_LOOP static void walsh_hadamard(kl_cpa_table *table)
{
    for (size_t span = 1; span < KL_BYTE_VALUES; span *= 4) {
        for (size_t i = 0; i < KL_BYTE_VALUES / 4; i++) {
            kl_cpa_row *rows = table->rows + (i & -span) * 4 + (i & (span - 1));
#pragma GCC unroll 4
            for (size_t v = 0; v < KL_CPA_TILE_VECTORS; v++) {
                const kl_cpa_vector low_sum = rows[0].vectors[v] + rows[span].vectors[v];
                const kl_cpa_vector low_gap = rows[0].vectors[v] - rows[span].vectors[v];
                const kl_cpa_vector high_sum =
                    rows[2 * span].vectors[v] + rows[3 * span].vectors[v];
                const kl_cpa_vector high_gap =
                    rows[2 * span].vectors[v] - rows[3 * span].vectors[v];
                rows[0].vectors[v] = low_sum + high_sum;
                rows[span].vectors[v] = low_gap + high_gap;
                rows[2 * span].vectors[v] = low_sum - high_sum;
                rows[3 * span].vectors[v] = low_gap - high_gap;
            }
        }
    }
}

/* Leaves the frequencies in bit-reversed order, which is the order that the way back takes. */
KL_VECTOR_LOOP static void fourier(const kl_cpa_transform *transform, kl_cpa_table *table)
{
    for (size_t span = KL_BYTE_VALUES / 2, step = 1; span > 0; span /= 2, step *= 2) {
        for (size_t i = 0; i < KL_BYTE_VALUES / 2; i++) {
            const size_t offset = i & (span - 1);
            const double cosine = transform->cosines[offset * step];
            const double sine = transform->sines[offset * step];
            kl_cpa_vector *low = table->rows[2 * i - offset].vectors;
            kl_cpa_vector *high = table->rows[2 * i - offset + span].vectors;
#pragma GCC unroll 2
            for (size_t v = 0; v < HALF; v++) {
                const kl_cpa_vector real = low[v] - high[v];
                const kl_cpa_vector imaginary = low[HALF + v] - high[HALF + v];
                low[v] += high[v];
                low[HALF + v] += high[HALF + v];
                high[v] = real * cosine + imaginary * sine;
                high[HALF + v] = imaginary * cosine - real * sine;
            }
        }
    }
}

KL_VECTOR_LOOP static void inverse_fourier(const kl_cpa_transform *transform, kl_cpa_table *table)
{
    for (size_t span = 1, step = KL_BYTE_VALUES / 2; step > 0; span *= 2, step /= 2) {
        for (size_t i = 0; i < KL_BYTE_VALUES / 2; i++) {
            const size_t offset = i & (span - 1);
            const double cosine = transform->cosines[offset * step];
            const double sine = transform->sines[offset * step];
            kl_cpa_vector *low = table->rows[2 * i - offset].vectors;
            kl_cpa_vector *high = table->rows[2 * i - offset + span].vectors;
#pragma GCC unroll 2
            for (size_t v = 0; v < HALF; v++) {
                const kl_cpa_vector real = high[v] * cosine - high[HALF + v] * sine;
                const kl_cpa_vector imaginary = high[HALF + v] * cosine + high[v] * sine;
                high[v] = low[v] - real;
                high[HALF + v] = low[HALF + v] - imaginary;
                low[v] += real;
                low[HALF + v] += imaginary;
            }
        }
    }
}

void kl_cpa_forward(const kl_cpa_transform *transform, kl_cpa_table *table)
{
    if (transform->is_cyclic) {
        fourier(transform, table);
    } else {
        walsh_hadamard(table);
    }
}

void kl_cpa_backward(const kl_cpa_transform *transform, kl_cpa_table *table)
{
    if (transform->is_cyclic) {
        inverse_fourier(transform, table);
    } else {
        walsh_hadamard(table);
    }
}

KL_VECTOR_LOOP static void multiply_rows(kl_cpa_table *product, const kl_cpa_table *table,
                                         const kl_cpa_spectrum *spectrum, bool adds_to_product)
{
    for (size_t i = 0; i < KL_BYTE_VALUES; i++) {
        const kl_cpa_vector *in = table->rows[i].vectors;
        kl_cpa_vector *out = product->rows[i].vectors;
        const double real = spectrum->real[i];
        const double imaginary = spectrum->imaginary[i];
#pragma GCC unroll 2
        for (size_t v = 0; v < HALF; v++) {
            kl_cpa_vector first = in[v] * real - in[HALF + v] * imaginary;
            kl_cpa_vector second = in[HALF + v] * real + in[v] * imaginary;
            if (adds_to_product) {
                first += out[v];
                second += out[HALF + v];
            }
            out[v] = first;
            out[HALF + v] = second;
        }
    }
}

void kl_cpa_multiply(kl_cpa_table *product, const kl_cpa_table *table,
                     const kl_cpa_spectrum *spectrum, bool adds_to_product)
{
    multiply_rows(product, table, spectrum, adds_to_product);
}

/* The spectrum takes the factor of 1/256 that the way back leaves out. */
void kl_cpa_spectrum_of(const kl_cpa_transform *transform, const double *function,
                        kl_cpa_spectrum *spectrum)
{
    kl_cpa_table *table = kl_alloc_aligned(1, sizeof *table);
    for (size_t i = 0; i < KL_BYTE_VALUES; i++) {
        table->rows[i].lanes[0] = function[i] / KL_BYTE_VALUES;
    }
    kl_cpa_forward(transform, table);
    for (size_t i = 0; i < KL_BYTE_VALUES; i++) {
        spectrum->real[i] = table->rows[i].lanes[0];
        spectrum->imaginary[i] = table->rows[i].lanes[KL_CPA_TILE / 2];
    }
    free(table);
}
