/* Which of a run's shards this is, and which part of the work that means. */
#ifndef KL_SHARD_PLACE_H
#define KL_SHARD_PLACE_H

#include "base/memory.h"

enum {
    KL_MAX_SHARDS = 100 * 1000
};

#define KL_SHARD_ENDING ".shard"

typedef struct {
    uint32_t number; /* from 1 */
    uint32_t count;
} kl_shard_place;

/* The items from `first` up to `end`, which is left out. */
typedef struct {
    uint64_t first;
    uint64_t end;
} kl_work_range;

/* Reads the value of --shard, such as "3/8". */
bool kl_shard_place_parse(const char *text, kl_shard_place *place, kl_error *error);

/* The shard's even part of `total` items, cut at multiples of `step`. It may be empty. */
kl_work_range kl_shard_range(kl_shard_place place, uint64_t total, uint64_t step);

/* FOLDER/COMMAND-I-of-N.shard, to free(). */
char *kl_shard_path(const char *folder, const char *command, kl_shard_place place) KL_NEVER_NULL;

#endif
