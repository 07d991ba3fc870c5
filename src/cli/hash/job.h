/* What the flags of `hash` ask for, and the two things that it does. */
#ifndef KL_CLI_HASH_JOB_H
#define KL_CLI_HASH_JOB_H

#include "algorithms/hash/hasher.h"
#include "cli/command.h"

typedef struct {
    kl_hasher start; /* with its strings */
    size_t digest_bytes;
    KL_LIST(const char *) paths; /* files, or lists to check; "-" is standard input */
} kl_hash_job;

/* Both go on after a file that cannot be read, and fail at the end. */
bool kl_hash_print(const kl_hash_job *job, const kl_arguments *arguments, kl_error *error);
bool kl_hash_check(const kl_hash_job *job, const kl_arguments *arguments, kl_error *error);

#endif
