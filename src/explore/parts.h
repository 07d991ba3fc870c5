/* A sweep in shards. Shard I of N has every Nth point from the Ith, which spreads the costly ones.
 */
#ifndef KL_EXPLORE_PARTS_H
#define KL_EXPLORE_PARTS_H

#include "explore/run.h"
#include "shard/reader.h"
#include "shard/writer.h"

/* Adds what the outcomes depend on to the identity of a run. */
bool kl_identify_sweep(const kl_sweep_run *run, json_t *identity, kl_error *error);

/* The payload is one JSON list: {status, reason, measurement} for each of the shard's points. */
void kl_write_sweep_part(const kl_sweep_run *run, kl_shard_place place, kl_shard_writer *shard);
bool kl_read_sweep_part(kl_sweep_run *run, kl_shard_reader *shard, kl_error *error);

/* Whether all the shard's points are measured, and none failed. */
bool kl_sweep_part_is_sound(const kl_sweep_run *run, kl_shard_place place);
/* Fails the shard's points that have no measurement. */
void kl_lose_sweep_part(kl_sweep_run *run, kl_shard_place place, const kl_error *cause);

#endif
