/* `generate --export`: a design folder with configurations for other flows. */
#ifndef KL_CLI_GENERATE_EXPORT_H
#define KL_CLI_GENERATE_EXPORT_H

#include "cli/command.h"
#include "cores/core.h"

extern const kl_flag kl_export_flags[];

/* In place of kl_generate(), when --export is given. A refusal writes nothing. */
bool kl_generate_with_exports(const kl_arguments *arguments, const kl_configuration *configuration,
                              const char *folder, bool force, kl_error *error);

#endif
