/* The flags that give a key, and hex of a fixed length. No message shows what they hold. */
#ifndef KL_CLI_FLAGS_KEY_H
#define KL_CLI_FLAGS_KEY_H

#include "algorithms/algorithm.h"
#include "algorithms/key_file.h"
#include "algorithms/stream/source.h"
#include "cli/command.h"

extern const kl_flag kl_key_flags[];

/* Sets the key of an operation that has its algorithm. `source` is where the data will come from.
 */
bool kl_read_key_flags(const kl_arguments *arguments, const kl_source *source,
                       kl_operation *operation, kl_error *error);

bool kl_read_key_format(const kl_arguments *arguments, kl_key_format *format, kl_error *error);
/* Reading the key from the input's pipe would leave an empty message, and no sign of it. `path`,
 * the key's file, may be NULL. */
bool kl_check_key_is_apart(const char *path, const kl_source *source, kl_error *error);

/* Reads a flag's hex, which must be `wanted` bytes. */
bool kl_flag_bytes(const kl_arguments *arguments, const char *name, const kl_algorithm *algorithm,
                   uint8_t *bytes, size_t wanted, kl_error *error);

/* Hides a flag's value from `ps`, once it has been read. */
void kl_blank_out_flag(const kl_arguments *arguments, const char *name);

#endif
