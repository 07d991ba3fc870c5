#ifndef KL_CLI_FLAGS_HEX_H
#define KL_CLI_FLAGS_HEX_H

#include "cli/command.h"

/* Reads a design's key or data of this many bits. `bytes` holds the default, whose top byte may
 * have more bits than that. */
bool kl_flag_hex(const kl_arguments *arguments, const char *flag, uint32_t bits, bool little_endian,
                 uint8_t *bytes, kl_error *error);

#endif
