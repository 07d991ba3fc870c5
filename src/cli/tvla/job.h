/* What the files of the tvla command share. */
#ifndef KL_CLI_TVLA_JOB_H
#define KL_CLI_TVLA_JOB_H

#include "assess/tvla/findings.h"
#include "cli/flags/analysis.h"
#include "cli/shards/identity.h"
#include "report/figure.h"

typedef struct {
    const kl_arguments *arguments;
    kl_analysis_settings analysis;
    kl_ttest_settings statistics;
    uint64_t count; /* -n, or 0 */
    kl_ttest *test;
    const kl_ttest_result *result; /* NULL until all traces are in, so always in a shard */
    kl_latencies latencies;        /* of simulated traces */
} kl_tvla_job;

/* intake.c: where the traces go, whatever their source. */

typedef struct {
    kl_assessed assessed;
    kl_trace_layout layout;
    uint64_t trace_count;
    const void *context;
    bool (*feed)(const void *context, const kl_trace_intake *intake, kl_error *error);
} kl_tvla_source;

/* Sets the job's result and latencies, or writes one shard. */
bool kl_tvla_gather(kl_tvla_job *job, const kl_tvla_source *source, kl_error *error);

/* Fails when one of the job's outputs would replace this file. */
bool kl_tvla_spares(const kl_tvla_job *job, const char *source, kl_error *error);

/* groups.c: the groups of simulated traces. */

enum {
    KL_TVLA_DEFAULT_TRACES = 20000
};

typedef struct {
    kl_group_test test;
    bool decrypt;
    uint32_t key_bits;
    uint32_t data_bits;
    bool little_endian;
    uint8_t *key;
    uint8_t *data;
} kl_tvla_groups;

bool kl_tvla_read_test(const kl_arguments *arguments, kl_group_test *test, kl_error *error);
/* Sets `key` and `data`, which it keeps in the arena, and describes the groups in `settings`. */
bool kl_tvla_read_values(const kl_arguments *arguments, kl_tvla_groups *groups, kl_arena *arena,
                         json_t *settings, kl_error *error);

/* design.c, firmware.c and files.c: the whole command, for each source. */

extern const kl_flag kl_tvla_design_flags[];

bool kl_tvla_of_design(kl_tvla_job *job, kl_error *error);
bool kl_tvla_of_firmware(kl_tvla_job *job, kl_error *error);
bool kl_tvla_of_files(kl_tvla_job *job, kl_error *error);

/* summary.c: prints the result and writes the -o folder. A leak is KL_CHECK_FAILED. */
bool kl_tvla_conclude(const kl_tvla_job *job, const kl_findings *findings, json_t *document,
                      kl_error *error);

/* figures.c: a member that holds a t, rounded, or "infinite". */
kl_short_text kl_t_text(const json_t *object, const char *key);

/* firmware_summary.c: adds nothing for other sources. */
void kl_tvla_add_firmware_blame(kl_text *text, const json_t *document);

/* report.c */
#define KL_TVLA_TABLE "statistics.csv"

bool kl_tvla_write_report(const char *folder, const kl_findings *findings, const json_t *document,
                          kl_error *error);

#endif
