#include "assess/cpa/attack.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "assess/cpa/choice.h"
#include "assess/cpa/match.h"
#include "assess/cpa/selection.h"

enum {
    /* Without carries a byte comes out right or one too high, which gives the next pass nearly all
     * its carries. The third pass has them all. */
    LEAST_PASSES = 3
};

typedef struct {
    const kl_cpa_request *request;
    kl_trace_source *source;
    kl_cpa_result *result;
} attack;

static bool check_set(const attack *self, kl_error *error)
{
    const kl_trace_set *set = kl_trace_source_set(self->source);
    const kl_model *algorithm = self->result->cipher->algorithm;
    for (kl_trace_field field = 0; field <= KL_TRACE_KEY; field++) {
        const size_t size = set->layout.field_sizes[field];
        const size_t wanted = field == KL_TRACE_KEY ? algorithm->key_bytes : algorithm->block_bytes;
        const char *name = kl_trace_field_name(field);
        if (size != 0 && size != wanted) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "the %s have %zu bytes, but those of %s have %zu; check --algorithm, or "
                           "give others with --%s, or --%s none",
                           name, size, algorithm->name, wanted, name, name);
        }
    }
    return set->trace_count >= KL_CPA_MIN_TRACES ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "an attack needs at least %d traces, and the set has %" PRIu64,
                   KL_CPA_MIN_TRACES, set->trace_count);
}

static bool choose_sides(const attack *self, kl_error *error)
{
    const size_t *sizes = kl_trace_source_set(self->source)->layout.field_sizes;
    const kl_cpa_model_list *models = self->request->models;
    const bool first = models[KL_CPA_FIRST].count > 0 && sizes[KL_TRACE_PLAINTEXT] > 0;
    const bool last = models[KL_CPA_LAST].count > 0 && sizes[KL_TRACE_CIPHERTEXT] > 0;
    for (size_t depth = 0; depth < kl_cpa_depth(self->result->cipher); depth++) {
        for (kl_cpa_side side = KL_CPA_FIRST; side <= KL_CPA_LAST; side++) {
            kl_cpa_stage *stage = &self->result->stages[side][depth];
            stage->round = (kl_cpa_round){self->result->cipher, side, .depth = depth};
            if (side == KL_CPA_FIRST ? first : last) {
                stage->models = models[side];
            }
        }
    }
    const bool wants_first = models[KL_CPA_FIRST].count > 0;
    return first || last ||
           kl_trace_source_require(self->source,
                                   wants_first ? KL_TRACE_PLAINTEXT : KL_TRACE_CIPHERTEXT, error);
}

static bool read_first_trace(const attack *self, kl_error *error)
{
    kl_cpa_result *result = self->result;
    const kl_model *algorithm = result->cipher->algorithm;
    kl_trace_chunk trace;
    kl_trace_source_rewind(self->source);
    if (!kl_trace_source_next(self->source, 1, &trace, error)) {
        return false;
    }
    result->has_pair = trace.fields[KL_TRACE_PLAINTEXT] && trace.fields[KL_TRACE_CIPHERTEXT];
    if (result->has_pair) {
        memcpy(result->plaintext, trace.fields[KL_TRACE_PLAINTEXT], algorithm->block_bytes);
        memcpy(result->ciphertext, trace.fields[KL_TRACE_CIPHERTEXT], algorithm->block_bytes);
    }
    const uint8_t *key =
        self->request->true_key ? self->request->true_key : trace.fields[KL_TRACE_KEY];
    if (key) {
        memcpy(result->true_key, key, algorithm->key_bytes);
        result->knows_key = true;
        result->given_key_fails_pair = result->has_pair && !kl_cpa_fits_pair(result, key);
    }
    return true;
}

static bool scan(const attack *self, const kl_cpa_scan_plan *plan, kl_cpa_scores *scores,
                 kl_error *error)
{
    const kl_cpa_request *request = self->request;
    if (request->profile) {
        return kl_cpa_match(plan, request->profile, scores, error);
    }
    const bool ok = request->ledger ? kl_cpa_ledger_scan(request->ledger, plan, scores, error)
                                    : kl_cpa_scan(plan, scores, error);
    self->result->waits |= !scores->peaks;
    return ok;
}

static bool depends_on_other_bytes(const kl_cpa_stage *stage)
{
    bool depends = !stage->round.cipher->is_aes;
    for (size_t m = 0; m < stage->models.count; m++) {
        depends |= stage->models.items[m]->distance == KL_CPA_FROM_EARLIER;
    }
    return depends;
}

/* Guesses that noise keeps changing are no reason for another pass. */
static bool needs_another_pass(const kl_cpa_stage *stage, size_t passes, uint64_t trace_count)
{
    const kl_cpa_finding *found = &stage->findings[stage->finding_count - 1];
    const size_t size = stage->round.cipher->block_size;
    bool needs = false;
    for (size_t i = 0; i < size; i++) {
        needs |= found->round_key[i] != stage->round.assumed_key[i] &&
                 (passes < LEAST_PASSES || kl_cpa_byte_stands_out(&found->bytes[i], trace_count));
    }
    return needs && passes < size + LEAST_PASSES && depends_on_other_bytes(stage);
}

static bool attack_stage(const attack *self, kl_cpa_stage *stage, kl_error *error)
{
    const kl_cpa_result *result = self->result;
    const kl_cpa_scan_plan plan = {
        self->source,        &result->points,      &stage->round,
        &stage->models,      &result->trace_count, 1,
        self->request->jobs,
    };
    for (size_t passes = 1;; passes++) {
        kl_cpa_scores_free(&stage->scores);
        const bool ok = scan(self, &plan, &stage->scores, error);
        if (!ok || !stage->scores.peaks) {
            return ok;
        }
        stage->finding_count =
            kl_cpa_list_findings(&stage->scores, &stage->models, stage->findings);
        if (!needs_another_pass(stage, passes, result->trace_count)) {
            return true;
        }
        memcpy(stage->round.assumed_key, stage->findings[stage->finding_count - 1].round_key,
               sizeof stage->round.assumed_key);
    }
}

static bool attack_side(const attack *self, kl_cpa_stage *stages, kl_error *error)
{
    const size_t depth_count = kl_cpa_depth(self->result->cipher);
    for (size_t depth = 0; depth < depth_count && stages[0].models.count > 0; depth++) {
        if (depth > 0) {
            kl_cpa_choose_finding(self->result, &stages[0]);
            memcpy(stages[depth].round.outer_key, stages[0].best->round_key, KL_MAX_BLOCK_BYTES);
        }
        const bool ok = attack_stage(self, &stages[depth], error);
        if (!ok || !stages[depth].scores.peaks) {
            return ok;
        }
    }
    kl_cpa_try_to_confirm(self->result, &stages[depth_count - 1]);
    return true;
}

/* Ten round numbers in each decade, and the whole set. */
static void choose_checkpoints(kl_cpa_result *result)
{
    static const uint64_t steps[] = {10, 12, 15, 20, 25, 30, 40, 50, 60, 80};
    uint64_t scale = 1;
    for (size_t i = 0; steps[i % KL_COUNT(steps)] * scale < result->trace_count; i++) {
        result->checkpoints[result->checkpoint_count++] = steps[i % KL_COUNT(steps)] * scale;
        scale *= (i + 1) % KL_COUNT(steps) == 0 ? 10 : 1;
    }
    result->checkpoints[result->checkpoint_count++] = result->trace_count;
}

static bool rank_stage(const attack *self, kl_cpa_stage *stage, kl_error *error)
{
    const kl_cpa_result *result = self->result;
    const size_t size = result->cipher->block_size;
    kl_cpa_model_list used = {0};
    for (size_t i = 0; i < size; i++) {
        if (!kl_cpa_list_has(&used, stage->best->bytes[i].model)) {
            used.items[used.count++] = stage->best->bytes[i].model;
        }
    }
    const kl_cpa_scan_plan plan = {
        self->source,        &result->points,          &stage->round,       &used,
        result->checkpoints, result->checkpoint_count, self->request->jobs,
    };
    uint8_t truth[KL_MAX_BLOCK_BYTES];
    kl_cpa_true_round_key(result->cipher, result->true_key, stage->round.side, stage->round.depth,
                          truth);
    kl_cpa_scores scores;
    const bool ok = scan(self, &plan, &scores, error);
    const bool has_scores = ok && scores.peaks;
    for (size_t checkpoint = 0; has_scores && checkpoint < result->checkpoint_count; checkpoint++) {
        for (size_t i = 0; i < size; i++) {
            const size_t model = kl_cpa_place_in(&used, stage->best->bytes[i].model);
            stage->ranks[checkpoint][i] =
                (uint16_t)kl_cpa_rank(kl_cpa_peaks_at(&scores, checkpoint, model, i), truth[i]);
        }
    }
    kl_cpa_scores_free(&scores);
    return ok;
}

static bool run_attack(const attack *self, kl_error *error)
{
    kl_cpa_result *result = self->result;
    const kl_cpa_request *request = self->request;
    if (!check_set(self, error) || !choose_sides(self, error) || !read_first_trace(self, error) ||
        !kl_cpa_points_init(&result->points, self->source, request->order, request->window,
                            error) ||
        !attack_side(self, result->stages[KL_CPA_FIRST], error) ||
        !attack_side(self, result->stages[KL_CPA_LAST], error)) {
        return false;
    }
    if (result->waits) {
        return true;
    }
    kl_cpa_choose_key(result);
    if (!result->knows_key) {
        return true;
    }
    choose_checkpoints(result);
    bool ok = true;
    for (size_t depth = 0; ok && depth < kl_cpa_depth(result->cipher); depth++) {
        ok = rank_stage(self, &result->stages[result->side][depth], error);
    }
    return ok;
}

kl_cpa_result *kl_cpa_attack(const kl_cpa_request *request, kl_trace_source *source,
                             kl_error *error)
{
    kl_cpa_result *result = kl_alloc(1, sizeof *result);
    result->cipher = request->cipher;
    result->trace_count = kl_trace_source_set(source)->trace_count;
    if (!run_attack(&(attack){request, source, result}, error)) {
        kl_cpa_result_free(result);
        return NULL;
    }
    return result;
}

bool kl_cpa_may_scan_again(const kl_cpa_result *result)
{
    const bool is_ranking = result->checkpoint_count > 0;
    const bool may_rank = result->knows_key || (result->has_pair && result->cipher->is_aes);
    return result->waits && !is_ranking &&
           (may_rank || kl_cpa_depth(result->cipher) > 1 ||
            depends_on_other_bytes(&result->stages[KL_CPA_FIRST][0]) ||
            depends_on_other_bytes(&result->stages[KL_CPA_LAST][0]));
}

void kl_cpa_result_free(kl_cpa_result *result)
{
    if (!result) {
        return;
    }
    for (size_t depth = 0; depth < KL_CPA_MAX_DEPTH; depth++) {
        kl_cpa_scores_free(&result->stages[KL_CPA_FIRST][depth].scores);
        kl_cpa_scores_free(&result->stages[KL_CPA_LAST][depth].scores);
    }
    kl_cpa_points_free(&result->points);
    free(result);
}
