/* The flags that steer synthesis. */
#ifndef KL_CLI_FLAGS_SYNTHESIS_H
#define KL_CLI_FLAGS_SYNTHESIS_H

#include "cli/command.h"
#include "flow/settings.h"

/* --goal, --period, --flatten, --keep-gates and --no-keep-gates. */
extern const kl_flag kl_synthesis_flags[];
/* --fpga. */
extern const kl_flag kl_fpga_flags[];

/* Also reads --fmax, for a command that declares it. */
bool kl_read_synthesis_flags(const kl_arguments *arguments, uint32_t threads,
                             kl_synthesis_settings *settings, kl_error *error);

/* `family` becomes NULL without --fpga. Refuses --fpga beside flags meant for a cell library. */
bool kl_read_fpga_flags(const kl_arguments *arguments, const char **family, kl_error *error);

#endif
