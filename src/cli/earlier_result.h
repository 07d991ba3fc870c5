/* What becomes of the result in a command's -o folder when the next run there fails. */
#ifndef KL_CLI_EARLIER_RESULT_H
#define KL_CLI_EARLIER_RESULT_H

#include "cli/command.h"

/* Runs the command, whose -o is `folder` or NULL. If that sets a result aside and then fails, the
 * result is put back after bad input, and otherwise the user is told where it is. */
bool kl_run_minding_earlier_result(const kl_command *command, const kl_arguments *arguments,
                                   const char *folder, kl_error *error);

#endif
