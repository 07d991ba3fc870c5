/* The flags that shape simulated traces, and the tracer that they describe. */
#ifndef KL_CLI_TRACER_FLAGS_H
#define KL_CLI_TRACER_FLAGS_H

#include "cli/subject.h"
#include "drive/tracer.h"

/* --no-masks, --cycles, --module, --samples-per-cycle and --noise. Declare kl_power_flags too. */
extern const kl_flag kl_tracer_flags[];

bool kl_read_noise_flag(const kl_arguments *arguments, const char *unit, double *noise,
                        kl_error *error);

typedef struct {
    kl_subject subject;
    kl_runner *runner;
    kl_tracer *tracer;
} kl_traced_subject;

/* As kl_subject_open(), and adds the flags to the document's settings, with `power_model` as a
 * sentence beside them. Close it afterwards, even on failure. */
bool kl_traced_subject_open(const char *command, const kl_arguments *arguments,
                            const kl_analysis_settings *analysis, kl_traced_subject *traced,
                            kl_error *error);
void kl_traced_subject_close(kl_traced_subject *traced);

#endif
