/* --executor slurm: has each shard made by a task that runs the user's command with --shard. */
#ifndef KL_CLI_SHARDS_ON_SLURM_H
#define KL_CLI_SHARDS_ON_SLURM_H

#include "cli/shards/work.h"

/* Leaves the work's context as do_whole would. `run` is the identity that the shards must have.
 * A stop signal ends the process, unless the work has separate parts. */
bool kl_do_work_on_slurm(const kl_arguments *arguments, const kl_divisible_work *work, json_t *run,
                         kl_error *error);

#endif
