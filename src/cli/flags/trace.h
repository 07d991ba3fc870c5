/* The flags of the commands that read trace files. */
#ifndef KL_CLI_FLAGS_TRACE_H
#define KL_CLI_FLAGS_TRACE_H

#include "cli/command.h"
#include "traces/source.h"

/* --traces, --plaintexts, --ciphertexts, --keys, --groups, --dataset, --column, --rows, --samples,
 * --align, --align-window and --max-shift. */
extern const kl_flag kl_trace_flags[];

/* Opens every --traces and every operand as one set, so that `--traces *.csv` works. `request`
 * brings what the flags do not say: the trace limit, the block size and the unwanted fields. */
kl_trace_source *kl_open_trace_flags(const kl_arguments *arguments, kl_trace_request request,
                                     kl_error *error);

/* Prints what was read from where, given the result of kl_trace_source_describe(). */
void kl_print_trace_notes(const json_t *description);

#endif
