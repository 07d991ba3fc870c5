/* The scores of a scan over some points, as a shard holds them. */
#ifndef KL_ASSESS_CPA_STORED_SCORES_H
#define KL_ASSESS_CPA_STORED_SCORES_H

#include "assess/cpa/scores.h"
#include "shard/reader.h"
#include "shard/writer.h"
#include "traces/range.h"

void kl_cpa_store_scores(const kl_cpa_scores *scores, size_t checkpoint_count,
                         kl_index_range points, kl_shard_writer *shard);

/* Adds them to `scores`, which has those of all earlier points, as a single scan would. */
bool kl_cpa_take_scores(kl_cpa_scores *scores, size_t checkpoint_count, kl_index_range points,
                        kl_shard_reader *shard, kl_error *error);

#endif
