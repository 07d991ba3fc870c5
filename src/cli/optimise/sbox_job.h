/* One use of keylathe optimise sbox, from its flags to its results. */
#ifndef KL_CLI_OPTIMISE_SBOX_JOB_H
#define KL_CLI_OPTIMISE_SBOX_JOB_H

#include "base/json.h"
#include "cli/flags/analysis.h"
#include "cli/optimise/sbox_cells.h"
#include "logic/sbox/search.h"

/* One circuit to find: for a box, or for all that are merged. */
typedef struct {
    char *name;
    uint32_t box_numbers[KL_SBOX_MAX_BOXES]; /* in the file, by value of select */
    kl_sbox_set set;
    kl_sbox_result result;
} kl_sbox_unit;

typedef struct {
    const kl_arguments *arguments;
    kl_analysis_settings common;
    kl_sbox_settings settings;
    kl_sbox_cells cells;
    KL_LIST(kl_sbox_unit) units;
} kl_sbox_job;

typedef KL_LIST(kl_sbox_start) kl_sbox_starts;

/* Appends what ABC's recipes make of the unit's table, giving up on those
 * that would start after `deadline`, a time of kl_seconds_now(). The caller frees the circuits. */
bool kl_sbox_abc_starts(const kl_sbox_job *job, const kl_sbox_unit *unit, double deadline,
                        kl_sbox_starts *starts, kl_error *error);

/* The whole of --goal ands, once the units are read. */
bool kl_sbox_run_for_ands(const kl_sbox_job *job, kl_error *error);

/* The command for this unit alone, without --runs and --effort. */
void kl_sbox_add_command(const kl_sbox_job *job, const kl_sbox_unit *unit, kl_text *text);
json_t *kl_sbox_box_numbers(const kl_sbox_unit *unit);

typedef struct {
    const char *key; /* NULL ends a table */
    const char *heading;
    int decimals; /* -1 for text */
} kl_sbox_column;

void kl_sbox_print_table(const json_t *rows, const kl_sbox_column *columns);

/* A result document without units yet. */
json_t *kl_sbox_report_start(const kl_sbox_job *job);
/* Maps, checks and measures the unit, adds it to the result, and writes its files if -o is given.
 */
bool kl_sbox_report_unit(const kl_sbox_job *job, const kl_sbox_unit *unit, json_t *result,
                         kl_error *error);
/* Prints the result, and writes it if -o is given. */
bool kl_sbox_report_finish(const kl_sbox_job *job, json_t *result, kl_error *error);

#endif
