/* A sweep as divisible work. */
#ifndef KL_CLI_EXPLORE_WORK_H
#define KL_CLI_EXPLORE_WORK_H

#include "cli/command.h"
#include "explore/run.h"

/* Afterwards the run has every point's outcome, unless it was stopped or kl_is_one_shard(). */
bool kl_do_sweep_work(const kl_arguments *arguments, kl_sweep_run *run, kl_error *error);

#endif
