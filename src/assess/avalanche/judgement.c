#include "assess/avalanche/judgement.h"

#include <math.h>

#include "assess/tvla/threshold.h"
#include "base/student.h"

#define RISK (1 - KL_AVALANCHE_CONFIDENCE)

/* The mean number of bits that a flip changes. */
typedef struct {
    double mean;
    double variance; /* of the mean */
    double degrees;
} estimate;

static double row_total(const kl_avalanche_counts *counts, uint32_t round, size_t flipped)
{
    const uint32_t *row = kl_avalanche_matrix(counts, round) + flipped * counts->state_bits;
    uint64_t total = 0;
    for (uint32_t bit = 0; bit < counts->state_bits; bit++) {
        total += row[bit];
    }
    return (double)total;
}

static estimate estimate_from(double samples, double sum, double squares, double flips_a_sample)
{
    const double variance = fmax(0, (squares - sum * sum / samples) / (samples - 1));
    return (estimate){
        .mean = sum / samples / flips_a_sample,
        .variance = variance / samples / (flips_a_sample * flips_a_sample),
        .degrees = samples - 1,
    };
}

/* The flips of one trial share a key and a plaintext, so the trials are the samples. A lone trial
 * has only its flips to tell the spread. */
static estimate estimate_round(const kl_avalanche_counts *counts, uint32_t round)
{
    double sum = 0;
    double row_squares = 0;
    for (size_t flipped = 0; flipped < counts->flipped_bits; flipped++) {
        const double total = row_total(counts, round, flipped);
        sum += total;
        row_squares += total * total;
    }
    if (counts->plan.trials == 1) {
        return estimate_from(counts->flipped_bits, sum, row_squares, 1);
    }
    return estimate_from((double)counts->plan.trials, sum, (double)counts->trial_squares[round],
                         counts->flipped_bits);
}

static estimate final_percent(const kl_avalanche_counts *counts)
{
    const estimate bits = estimate_round(counts, counts->plan.model->rounds - 1);
    const double scale = 100.0 / counts->state_bits;
    return (estimate){bits.mean * scale, bits.variance * scale * scale, bits.degrees};
}

/* How far from one half an ideal cipher's worst cell may lie, in all its matrices together:
 * Hoeffding's bound on a fair coin, shared out among the cells. At one half or more, there are too
 * few trials to judge a matrix. */
static double chance_band(const kl_avalanche_counts *counts)
{
    const double cells =
        (double)counts->plan.model->rounds * counts->flipped_bits * counts->state_bits;
    return sqrt(log(2 * cells / RISK) / (2 * (double)counts->plan.trials));
}

static double worst_bias(const kl_avalanche_counts *counts, uint32_t round)
{
    const uint32_t *matrix = kl_avalanche_matrix(counts, round);
    double worst = 0;
    for (size_t cell = 0; cell < (size_t)counts->flipped_bits * counts->state_bits; cell++) {
        worst = fmax(worst, fabs(matrix[cell] / (double)counts->plan.trials - 0.5));
    }
    return worst;
}

static void add_mean(json_t *entry, const kl_avalanche_counts *counts, uint32_t round)
{
    const estimate bits = estimate_round(counts, round);
    const double margin = kl_student_quantile(RISK, bits.degrees) * sqrt(bits.variance);
    const double scale = 100.0 / counts->state_bits;
    json_object_set_new(entry, "mean_bits", json_real(bits.mean));
    json_object_set_new(entry, "margin_bits", json_real(margin));
    json_object_set_new(entry, "percent", json_real(bits.mean * scale));
    json_object_set_new(entry, "margin_percent", json_real(margin * scale));
}

static void add_rounds(json_t *cipher, const kl_avalanche_counts *counts)
{
    const uint32_t round_count = counts->plan.model->rounds;
    const double band = chance_band(counts);
    const bool can_judge = band < 0.5;
    json_t *rounds = json_array();
    uint32_t ideal_from = 1;
    for (uint32_t round = 0; round < round_count; round++) {
        const double bias = worst_bias(counts, round);
        json_t *entry = json_pack("{s:i}", "round", (int)round + 1);
        add_mean(entry, counts, round);
        json_object_set_new(entry, "worst_bias", json_real(bias));
        json_object_set_new(entry, "biased", can_judge ? json_boolean(bias > band) : json_null());
        json_array_append_new(rounds, entry);
        ideal_from = bias > band ? round + 2 : ideal_from;
    }
    json_object_set_new(cipher, "bias_limit", can_judge ? json_real(band) : json_null());
    json_object_set_new(cipher, "unbiased_from_round",
                        can_judge && ideal_from <= round_count ? json_integer(ideal_from)
                                                               : json_null());
    json_object_set_new(cipher, "rounds", rounds);
}

static json_t *cipher_json(const kl_avalanche_counts *counts)
{
    const uint32_t last = counts->plan.model->rounds - 1;
    json_t *cipher =
        json_pack("{s:s, s:i, s:i}", "algorithm", counts->plan.model->name, "block_bits",
                  (int)counts->state_bits, "flipped_bits", (int)counts->flipped_bits);
    add_mean(cipher, counts, last);
    json_object_set_new(cipher, "unchanged", json_integer((json_int_t)counts->unchanged));
    add_rounds(cipher, counts);
    json_t *by_bit = json_array();
    for (size_t flipped = 0; flipped < counts->flipped_bits; flipped++) {
        json_array_append_new(
            by_bit, json_real(row_total(counts, last, flipped) / (double)counts->plan.trials));
    }
    json_object_set_new(cipher, "mean_bits_by_flipped_bit", by_bit);
    return cipher;
}

/* Welch's test. A claim of a difference must clear the same bar as one of leakage. */
static json_t *comparison_json(const kl_avalanche_counts *first, const kl_avalanche_counts *second,
                               size_t pairs)
{
    const estimate left = final_percent(first);
    const estimate right = final_percent(second);
    const double difference = right.mean - left.mean;
    const double margin = kl_t_threshold(pairs, (uint64_t)fmin(left.degrees, right.degrees) + 1) *
                          sqrt(left.variance + right.variance);
    const bool differ = fabs(difference) > margin;
    const char *first_name = first->plan.model->name;
    const char *second_name = second->plan.model->name;
    json_t *statement = json_sprintf(
        "%s and %s %s: the gap of %.3f percentage points is %s the %.3f that noise can make.",
        first_name, second_name, differ ? "really differ" : "do not differ measurably",
        fabs(difference), differ ? "beyond" : "within", margin);
    return json_pack("{s:s, s:s, s:f, s:f, s:b, s:o}", "first", first_name, "second", second_name,
                     "difference_percent", difference, "margin_percent", margin, "differ", differ,
                     "statement", statement);
}

static json_t *verdict_of(size_t differing, size_t pairs)
{
    if (differing > 0) {
        return json_sprintf("In %zu of %zu pairs, the mean avalanche really differs.", differing,
                            pairs);
    }
    return json_string("The differences in mean avalanche are within the noise.");
}

void kl_avalanche_judge(const kl_avalanche_counts *ciphers, size_t cipher_count, json_t *document)
{
    const size_t pairs = cipher_count * (cipher_count - 1) / 2;
    json_t *entries = json_array();
    json_t *comparisons = json_array();
    size_t differing = 0;
    for (size_t first = 0; first < cipher_count; first++) {
        json_array_append_new(entries, cipher_json(&ciphers[first]));
        for (size_t second = first + 1; second < cipher_count; second++) {
            json_t *comparison = comparison_json(&ciphers[first], &ciphers[second], pairs);
            differing += json_is_true(json_object_get(comparison, "differ"));
            json_array_append_new(comparisons, comparison);
        }
    }
    json_object_set_new(document, "ciphers", entries);
    json_object_set_new(document, "comparisons", comparisons);
    if (pairs > 0) {
        json_object_set_new(document, "verdict", verdict_of(differing, pairs));
    }
}
