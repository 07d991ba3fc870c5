/* How a t-test cuts its traces into segments, whose moments are merged in order.
 *
 * The cuts follow from the number of traces alone. So whoever sums a segment, a thread or a shard,
 * every rounding is the same. */
#ifndef KL_ASSESS_TVLA_SEGMENTS_H
#define KL_ASSESS_TVLA_SEGMENTS_H

#include "shard/place.h"

enum {
    /* Sums about one trace lose at most about this many roundings, however odd that trace is. */
    KL_BLOCK_TRACES = 4096
};

/* 20, 30, 50, 70, 100, 200, ...: about evenly spaced on a logarithmic axis. */
bool kl_is_checkpoint(uint64_t traces);

/* Whole blocks: one, or as many as keep a test near a thousand segments, and its shards small. */
uint64_t kl_longest_segment(uint64_t trace_count);

/* The segment with this trace in it. Checkpoints and the middle of the set end one too. */
kl_work_range kl_segment_at(uint64_t trace_count, uint64_t trace);
uint64_t kl_segment_count(uint64_t trace_count);

/* The traces of a shard: whole segments, or none. */
kl_work_range kl_segments_of_shard(uint64_t trace_count, kl_shard_place place);

#endif
