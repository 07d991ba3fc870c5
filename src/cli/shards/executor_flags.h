/* --executor and the flags that go with it. kl_shard_flags lists them. */
#ifndef KL_CLI_SHARDS_EXECUTOR_FLAGS_H
#define KL_CLI_SHARDS_EXECUTOR_FLAGS_H

#include "base/arena.h"
#include "cli/command.h"
#include "cluster/array.h"

typedef struct {
    kl_cluster_settings cluster;
    uint32_t shard_count; /* 0 unless the user chose one */
} kl_executor_settings;

bool kl_asks_for_slurm(const kl_arguments *arguments);

/* Also checks that Slurm's commands are there, so that a mistake shows before synthesis. */
bool kl_check_executor_flags(const kl_arguments *arguments, kl_error *error);

bool kl_read_executor_flags(const kl_arguments *arguments, kl_arena *arena,
                            kl_executor_settings *settings, kl_error *error);

#endif
