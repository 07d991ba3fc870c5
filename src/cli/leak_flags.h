/* The flags that shape firmware's simulated traces, and the tracer that they describe. */
#ifndef KL_CLI_LEAK_FLAGS_H
#define KL_CLI_LEAK_FLAGS_H

#include "cli/firmware_subject.h"
#include "drive/firmware/tracer.h"

/* --leakage and --steps. The command declares kl_tracer_flags too, for --noise and --no-masks. */
extern const kl_flag kl_leak_flags[];

#define KL_LEAK_FLAG_NAMES "leakage", "steps", "noise", "no-masks", "save-traces"

/* Adds the flags to the subject's settings, with `power_model` as a sentence beside them.
 * `usual_leakage` stands in for a missing --leakage. */
bool kl_open_firmware_tracer(const kl_arguments *arguments, const char *usual_leakage,
                             uint64_t seed, kl_firmware_subject *subject,
                             kl_firmware_tracer *tracer, kl_error *error);

/* For verdicts: a phrase such as ", with masks off", and one such as "only at steps 3 to 5". Either
 * may be "". */
const char *kl_leak_conditions(const kl_firmware_tracer *tracer, kl_arena *arena);
const char *kl_leak_narrowing(const kl_firmware_tracer *tracer, bool was_outlasted,
                              kl_arena *arena);

#endif
