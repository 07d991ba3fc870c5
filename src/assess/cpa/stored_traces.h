/* Simulated traces of a design, as a shard holds them: an attack must read them all, many times. */
#ifndef KL_ASSESS_CPA_STORED_TRACES_H
#define KL_ASSESS_CPA_STORED_TRACES_H

#include "assess/cpa/simulate.h"
#include "shard/reader.h"
#include "shard/writer.h"
#include "traces/writer.h"

bool kl_cpa_store_traces(const kl_cpa_simulation *simulation, kl_shard_place place,
                         kl_shard_writer *shard, kl_error *error);
bool kl_cpa_take_traces(const kl_cpa_simulation *simulation, kl_trace_writer *writer,
                        kl_shard_reader *shard, kl_error *error);

#endif
