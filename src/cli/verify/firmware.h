/* verify, on firmware. */
#ifndef KL_CLI_VERIFY_FIRMWARE_H
#define KL_CLI_VERIFY_FIRMWARE_H

#include "cli/flags/analysis.h"

extern const kl_flag kl_firmware_verify_flags[];

/* `count` is -n, or 0. */
bool kl_verify_of_firmware(const kl_arguments *arguments, const kl_analysis_settings *analysis,
                           uint64_t count, kl_error *error);

#endif
