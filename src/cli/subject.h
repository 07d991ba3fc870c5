/* From a command's DIR and flags to the netlist that it assesses. */
#ifndef KL_CLI_SUBJECT_H
#define KL_CLI_SUBJECT_H

#include "base/json.h"
#include "cli/flags/analysis.h"
#include "design/design.h"
#include "netlist/netlist.h"

typedef struct {
    kl_design *design;
    kl_library *library;
    kl_netlist *netlist;
    json_t
        *document; /* the result so far: format, command, tools, settings, top, algorithm, notes */
} kl_subject;

/* Reads the design folder that is the first operand, and synthesises it or takes its netlist from
 * the cache. The command must declare kl_library_flags and kl_synthesis_flags. Close the subject
 * afterwards, even on failure. */
bool kl_subject_open(const char *command, const kl_arguments *arguments,
                     const kl_analysis_settings *analysis, kl_subject *subject, kl_error *error);
void kl_subject_close(kl_subject *subject);

#endif
