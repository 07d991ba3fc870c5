/* The files of `keylathe kem`. Any of them may be the only copy of a key. */
#ifndef KL_CLI_KEM_FILES_H
#define KL_CLI_KEM_FILES_H

#include "algorithms/algorithm.h"
#include "cli/command.h"

/* Reads the file that a flag names, as raw bytes or hex. */
bool kl_kem_read_key(const kl_arguments *arguments, const char *flag, const kl_algorithm *algorithm,
                     uint8_t *key, size_t key_bytes, kl_error *error);

typedef struct {
    const char *name; /* for messages */
    uint8_t *bytes;
    size_t count; /* above the limit if the input is longer, of which the rest is unread */
} kl_kem_input;

/* Reads -i or standard input. `key_flag` names the key's file, which must not be the same pipe.
 * Release the bytes with kl_free_secret(), also after a failure. */
bool kl_kem_read_input(kl_kem_input *input, const kl_arguments *arguments, const char *key_flag,
                       size_t limit, kl_error *error);

typedef struct {
    const char *flag; /* only "output" may be left out, for standard output */
    const uint8_t *bytes;
    size_t count;
    bool secret;
} kl_kem_output;

/* Refuses the common mistakes that kl_kem_write() would, before a pipe's input is used up. */
bool kl_kem_check_output_early(const kl_arguments *arguments, const char *flag, kl_error *error);

/* Writes one or two files, and names them in this order once all are whole. It replaces a file only
 * with --force, and never the one that `key_flag`, which may be NULL, or -i names. */
bool kl_kem_write(const kl_arguments *arguments, const char *key_flag, const kl_kem_output *outputs,
                  size_t count, kl_error *error);

#endif
