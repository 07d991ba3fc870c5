/* The flags that choose the power model, for every command that simulates energy. */
#ifndef KL_CLI_FLAGS_POWER_H
#define KL_CLI_FLAGS_POWER_H

#include "cli/command.h"
#include "sim/power.h"

extern const kl_flag kl_power_flags[];

bool kl_read_power_flags(const kl_arguments *arguments, kl_power_model *model, kl_error *error);

#endif
