/* Every command, each defined in the file of its name. */
#ifndef KL_CLI_COMMANDS_H
#define KL_CLI_COMMANDS_H

#include "cli/command.h"

#endif
