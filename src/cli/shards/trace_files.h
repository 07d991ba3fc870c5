/* What shards must know of measured traces, beside their sums. */
#ifndef KL_CLI_SHARDS_TRACE_FILES_H
#define KL_CLI_SHARDS_TRACE_FILES_H

#include "shard/reader.h"
#include "shard/writer.h"
#include "traces/source.h"

/* By the traces and their fields, so neither names nor the split into files count. Of a large set
 * it covers only a part, and one of the two checks below must do the rest. */
bool kl_identify_trace_files(kl_trace_source *source, json_t *run, kl_error *error);

/* For shards that each read all traces. */
bool kl_identify_every_trace(kl_trace_source *source, json_t *run, kl_error *error);

/* For shards that each read some. The second fails if those are no longer as they were. */
bool kl_store_checksum(kl_trace_source *source, kl_work_range traces, kl_shard_writer *shard,
                       kl_error *error);
bool kl_take_checksum(kl_trace_source *source, kl_work_range traces, kl_shard_reader *shard,
                      kl_error *error);

/* What the alignment did to the traces read so far. */
void kl_store_shifts(const kl_trace_source *source, kl_shard_writer *shard);
bool kl_take_shifts(kl_trace_source *source, kl_shard_reader *shard, kl_error *error);

#endif
