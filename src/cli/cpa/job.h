/* What cpa's ways in, trace files, hardware and firmware, share. */
#ifndef KL_CLI_CPA_JOB_H
#define KL_CLI_CPA_JOB_H

#include "assess/cpa/describe.h"
#include "assess/cpa/simulate.h"
#include "assess/firmware/attack_traces.h"
#include "cli/flags/analysis.h"
#include "cli/shards/identity.h"

typedef struct {
    const kl_arguments *arguments;
    kl_analysis_settings analysis;
    uint64_t count; /* 0 when not given */
    kl_cpa_cipher cipher;
    kl_cpa_request request;
    uint8_t key[KL_MAX_KEY_BYTES];
} kl_cpa_job;

/* Reads the flags that depend on the algorithm, and makes the output folder. */
bool kl_cpa_prepare(kl_cpa_job *job, const kl_model *algorithm, const char *default_models,
                    kl_error *error);
/* The same for a design, whose key comes from the seed unless it is given. */
bool kl_cpa_prepare_simulation(kl_cpa_job *job, const kl_design *design, const char *default_models,
                               kl_error *error);
/* Adds to the verdict what was unusual about the simulation, if anything was. */
void kl_cpa_qualify_verdict(json_t *document, const char *conditions, const char *narrowing);
/* Prints the document, and writes it with its page when there is an output folder. */
bool kl_cpa_report(const kl_cpa_job *job, const kl_cpa_result *result, kl_cpa_timeline timeline,
                   const json_t *document, kl_error *error);

/* The traces come from `assessed.files`, or from one of the last two. */
typedef struct {
    kl_assessed assessed;
    uint64_t trace_count;
    size_t sample_count;
    const kl_cpa_simulation *simulation;
    const kl_firmware_recording *recording;
} kl_cpa_target;

/* Attacks by the job's request. Or it writes one shard, and `result` is NULL. */
bool kl_cpa_attack_target(const kl_cpa_job *job, const kl_cpa_target *target,
                          kl_cpa_result **result, kl_error *error);

bool kl_cpa_of_design(kl_cpa_job *job, kl_error *error);
bool kl_cpa_of_firmware(kl_cpa_job *job, kl_error *error);

#endif
