/* import, of an ELF file. */
#ifndef KL_CLI_IMPORT_FIRMWARE_H
#define KL_CLI_IMPORT_FIRMWARE_H

#include "cli/command.h"

extern const kl_flag kl_firmware_import_flags[];

/* Whether the first operand starts as ELF files do, or a flag for firmware is given. */
bool kl_imports_firmware(const kl_arguments *arguments);

/* Writes `path`, the design.json in `folder`, once it has proved to fit the ELF file. */
bool kl_import_firmware(const kl_arguments *arguments, const char *folder, const char *path,
                        kl_error *error);

#endif
