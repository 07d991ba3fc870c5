/* fault, on firmware. */
#ifndef KL_CLI_FAULT_FIRMWARE_H
#define KL_CLI_FAULT_FIRMWARE_H

#include "cli/flags/analysis.h"

extern const kl_flag kl_firmware_fault_flags[];

bool kl_fault_of_firmware(const kl_arguments *arguments, const kl_analysis_settings *analysis,
                          kl_error *error);

#endif
