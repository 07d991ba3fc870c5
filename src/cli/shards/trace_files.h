/* What shards must know of measured traces, beside their sums. */
#ifndef KL_CLI_SHARDS_TRACE_FILES_H
#define KL_CLI_SHARDS_TRACE_FILES_H

#include "shard/reader.h"
#include "shard/writer.h"
#include "traces/source.h"

/* By the traces and their fields, so neither names nor the split into files count. */
bool kl_identify_trace_files(kl_trace_source *source, json_t *run, kl_error *error);

/* What the alignment did to the traces read so far. */
void kl_store_shifts(const kl_trace_source *source, kl_shard_writer *shard);
bool kl_take_shifts(kl_trace_source *source, kl_shard_reader *shard, kl_error *error);

#endif
