/* A t-test's segments, and those of its latencies, as a shard holds them. */
#ifndef KL_ASSESS_TVLA_STORED_SEGMENTS_H
#define KL_ASSESS_TVLA_STORED_SEGMENTS_H

#include "assess/tvla/latency.h"
#include "shard/reader.h"
#include "shard/writer.h"

/* From now on the intake's traces go to the shard, and `test` keeps nothing of them. */
void kl_begin_storing(kl_ttest *test, const kl_trace_intake *intake, kl_shard_writer *shard);
void kl_end_storing(const kl_trace_intake *intake, kl_shard_writer *shard);

/* Adds what the shard stored of the intake's traces to the test, and to the latencies. */
bool kl_take_stored(kl_ttest *test, const kl_trace_intake *intake, kl_shard_reader *shard,
                    kl_error *error);

#endif
