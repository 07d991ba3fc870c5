#include "assess/cpa/ledger.h"

#include <stdlib.h>
#include <string.h>

#include "assess/cpa/attack.h"
#include "assess/cpa/stored_scores.h"

enum {
    MOST_SCANS = 512 /* no attack makes half as many */
};

typedef struct {
    kl_digest name;
    size_t checkpoint_count;
    kl_cpa_scores scores;
} entry;

typedef KL_LIST(entry) entry_list;

struct kl_cpa_ledger {
    size_t byte_count;
    size_t point_count;
    entry_list whole;
    entry_list partial;
    kl_shard_place place; /* all zero unless it divides */
};

kl_cpa_ledger *kl_cpa_ledger_new(size_t byte_count, size_t point_count)
{
    kl_cpa_ledger *ledger = kl_alloc(1, sizeof *ledger);
    ledger->byte_count = byte_count;
    ledger->point_count = point_count;
    return ledger;
}

static void free_entries(entry_list *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        kl_cpa_scores_free(&entries->items[i].scores);
    }
    free(entries->items);
}

void kl_cpa_ledger_free(kl_cpa_ledger *ledger)
{
    free_entries(&ledger->whole);
    free_entries(&ledger->partial);
    free(ledger);
}

static kl_index_range points_of(const kl_cpa_ledger *ledger, kl_shard_place place)
{
    const kl_work_range range = kl_shard_range(place, ledger->point_count, KL_CPA_TILE);
    return (kl_index_range){(size_t)range.first, (size_t)range.end};
}

static kl_digest name_of(const kl_cpa_scan_plan *plan)
{
    const kl_cpa_round *round = plan->round;
    kl_text text = {0};
    kl_text_printf(&text, "%d %zu ", (int)round->side, round->depth);
    kl_text_add_hex(&text, round->outer_key, round->cipher->block_size);
    kl_text_add_hex(&text, round->assumed_key, round->cipher->block_size);
    for (size_t i = 0; i < plan->models->count; i++) {
        kl_text_printf(&text, " %s", plan->models->items[i]->name);
    }
    for (size_t i = 0; i < plan->checkpoint_count; i++) {
        kl_text_printf(&text, " %llu", (unsigned long long)plan->checkpoints[i]);
    }
    const kl_digest name = kl_digest_of(text.bytes, text.length);
    kl_text_free(&text);
    return name;
}

static bool is_entry(const entry *each, const kl_digest *name, uint64_t checkpoint_count,
                     uint64_t model_count)
{
    return strcmp(each->name.hex, name->hex) == 0 && each->checkpoint_count == checkpoint_count &&
           each->scores.model_count == model_count;
}

bool kl_cpa_ledger_scan(kl_cpa_ledger *ledger, const kl_cpa_scan_plan *plan, kl_cpa_scores *scores,
                        kl_error *error)
{
    entry made = {name_of(plan), plan->checkpoint_count, {0}};
    for (size_t i = 0; i < ledger->whole.count; i++) {
        const entry *each = &ledger->whole.items[i];
        if (is_entry(each, &made.name, plan->checkpoint_count, plan->models->count)) {
            *scores = kl_cpa_scores_copy(&each->scores, each->checkpoint_count);
            return true;
        }
    }
    if (ledger->place.count == 0) {
        return kl_cpa_scan(plan, scores, error);
    }
    *scores = (kl_cpa_scores){0};
    const bool ok = kl_cpa_scan_points(plan, points_of(ledger, ledger->place), &made.scores, error);
    KL_PUSH(ledger->partial, made);
    return ok;
}

void kl_cpa_ledger_divide(kl_cpa_ledger *ledger, kl_shard_place place)
{
    ledger->place = place;
}

void kl_cpa_ledger_write(const kl_cpa_ledger *ledger, kl_shard_writer *shard)
{
    for (size_t i = 0; i < ledger->partial.count; i++) {
        const entry *each = &ledger->partial.items[i];
        kl_shard_put(shard, each->name.hex, sizeof each->name.hex - 1, 1);
        kl_shard_put_u64(shard, each->checkpoint_count);
        kl_shard_put_u64(shard, each->scores.model_count);
        kl_cpa_store_scores(&each->scores, each->checkpoint_count, points_of(ledger, ledger->place),
                            shard);
    }
}

/* Shard 1 says which scans there are, and the others must have the same. */
static bool read_entry(kl_cpa_ledger *ledger, size_t index, kl_shard_reader *shard, kl_error *error)
{
    const kl_shard_place place = kl_shard_reader_header(shard)->place;
    kl_digest name = {0};
    uint64_t checkpoints = 0;
    uint64_t models = 0;
    if (!kl_shard_get(shard, name.hex, sizeof name.hex - 1, 1, error) ||
        !kl_shard_get_u64(shard, &checkpoints, error) || !kl_shard_get_u64(shard, &models, error)) {
        return false;
    }
    if (checkpoints > KL_CPA_MAX_CHECKPOINTS || models > KL_CPA_MAX_MODELS || index >= MOST_SCANS) {
        return kl_shard_refuse(shard, "it has more scans, or larger ones, than any attack", error);
    }
    if (place.number == 1) {
        entry first = {name, checkpoints, {0}};
        kl_cpa_scores_init(&first.scores, checkpoints, models, ledger->byte_count,
                           ledger->point_count);
        KL_PUSH(ledger->whole, first);
    }
    if (index >= ledger->whole.count ||
        !is_entry(&ledger->whole.items[index], &name, checkpoints, models)) {
        return kl_shard_refuse(shard, "it has another scan than shard 1", error);
    }
    return kl_cpa_take_scores(&ledger->whole.items[index].scores, checkpoints,
                              points_of(ledger, place), shard, error);
}

bool kl_cpa_ledger_read(kl_cpa_ledger *ledger, kl_shard_reader *shard, kl_error *error)
{
    size_t count = 0;
    for (; kl_shard_bytes_left(shard) > 0; count++) {
        if (!read_entry(ledger, count, shard, error)) {
            return false;
        }
    }
    return count == ledger->whole.count ||
           kl_shard_refuse(shard, "it has fewer scans than shard 1", error);
}
