/* Correlation power analysis of a set of traces, from the models to a key.
 *
 * No guess ever draws on the true key. Where that is known, it only picks among the models'
 * guesses, as a plaintext and its ciphertext would for an attacker, and gives the ranks. */
#ifndef KL_ASSESS_CPA_ATTACK_H
#define KL_ASSESS_CPA_ATTACK_H

#include "assess/cpa/finding.h"
#include "assess/cpa/ledger.h"
#include "assess/cpa/points.h"
#include "assess/cpa/profile.h"

enum {
    KL_CPA_MIN_TRACES = 3,
    KL_CPA_MAX_CHECKPOINTS = 200
};

typedef struct {
    const kl_cpa_cipher *cipher;
    kl_cpa_model_list models[2];   /* by side; one whose texts the set lacks is left out */
    const kl_cpa_profile *profile; /* when the one model is the profiled one */
    uint32_t order;
    size_t window;           /* as for kl_cpa_points_init() */
    const uint8_t *true_key; /* NULL takes the set's own, if it has one */
    uint32_t jobs;
    kl_cpa_ledger *ledger; /* of the scans that shards make, or NULL */
} kl_cpa_request;

/* The attack on one round. */
typedef struct {
    kl_cpa_round round;
    kl_cpa_model_list models;
    kl_cpa_scores scores;
    kl_cpa_finding findings[KL_CPA_MAX_MODELS + 1];
    size_t finding_count;
    const kl_cpa_finding *best;
    /* Of the true bytes under `best`, on the best side only. */
    uint16_t ranks[KL_CPA_MAX_CHECKPOINTS][KL_MAX_BLOCK_BYTES];
} kl_cpa_stage;

typedef struct {
    const kl_cpa_cipher *cipher;
    uint64_t trace_count;
    kl_cpa_points points;
    kl_cpa_stage stages[2][KL_CPA_MAX_DEPTH]; /* by side and depth; without models, not attacked */
    kl_cpa_side side;                         /* the better one */
    uint8_t key[KL_MAX_KEY_BYTES];            /* AES's cipher key, or a round key of Kalyna */
    size_t key_size;

    bool has_pair; /* the first trace's plaintext and ciphertext */
    uint8_t plaintext[KL_MAX_BLOCK_BYTES];
    uint8_t ciphertext[KL_MAX_BLOCK_BYTES];
    bool is_confirmed; /* by that pair */
    bool knows_key;    /* it was given, or confirmed */
    bool given_key_fails_pair;
    uint8_t true_key[KL_MAX_KEY_BYTES];

    uint64_t checkpoints[KL_CPA_MAX_CHECKPOINTS]; /* none unless the key is known */
    size_t checkpoint_count;

    bool waits; /* for the rest of a scan that the ledger divides; then there is no result yet */
} kl_cpa_result;

kl_cpa_result *kl_cpa_attack(const kl_cpa_request *request, kl_trace_source *source,
                             kl_error *error);
void kl_cpa_result_free(kl_cpa_result *result);

/* Whether an attack that waits may need further scans once it has these. */
bool kl_cpa_may_scan_again(const kl_cpa_result *result);

#endif
