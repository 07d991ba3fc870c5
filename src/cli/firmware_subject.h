/* From a command's DIR and flags to the firmware that it assesses. */
#ifndef KL_CLI_FIRMWARE_SUBJECT_H
#define KL_CLI_FIRMWARE_SUBJECT_H

#include "cli/flags/analysis.h"
#include "drive/firmware/target.h"

typedef struct {
    kl_target target;
    json_t *document; /* the result so far: format, command, tools, settings, top, algorithm, cpu */
    json_t *settings; /* of the document */
    kl_arena arena;
} kl_firmware_subject;

/* Whether the first operand is a firmware's design folder. */
bool kl_names_firmware(const kl_arguments *arguments);

/* `flags` names, up to a NULL, what the command takes for firmware beside the analysis flags; any
 * other is refused. Close the subject afterwards, even on failure. */
bool kl_firmware_subject_open(const char *command, const char *const *flags,
                              const kl_arguments *arguments, const kl_analysis_settings *analysis,
                              kl_firmware_subject *subject, kl_error *error);
void kl_firmware_subject_close(kl_firmware_subject *subject);

/* Refuses a flag that is neither among `flags` nor an analysis flag. */
bool kl_check_firmware_flags(const kl_arguments *arguments, const char *const *flags,
                             kl_error *error);

#endif
