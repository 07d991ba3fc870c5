/* A fault campaign as work that shards can divide, for gates and for firmware alike. */
#ifndef KL_CLI_FAULT_WORK_H
#define KL_CLI_FAULT_WORK_H

#include "assess/fault/outcome_codes.h"
#include "cli/shards/identity.h"
#include "cli/shards/work.h"

typedef bool kl_fault_injector(void *campaign, kl_work_range faults, kl_outcome_sink *sink,
                               void *context, kl_error *error);

typedef struct {
    kl_assessed assessed;
    void *campaign;
    uint64_t fault_count;
    uint64_t batch_size; /* ranges begin at multiples of this */
    kl_fault_injector *inject;
    kl_outcome_sink *count;
    void *tally; /* which `count` takes */
} kl_fault_work;

/* Afterwards the tally has every fault, unless kl_is_one_shard(). */
bool kl_do_fault_work(const kl_arguments *arguments, kl_fault_work *faults, kl_error *error);

#endif
