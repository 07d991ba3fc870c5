/* What encrypt, decrypt and mac share: from their flags to an operation, an input and an output. */
#ifndef KL_CLI_KEYED_JOB_H
#define KL_CLI_KEYED_JOB_H

#include "algorithms/auth256/hash_key.h"
#include "algorithms/stream/transfer.h"
#include "cli/flags/key.h"
#include "logic/sbox/sbox.h"

/* Only for ciphers. */
extern const kl_flag kl_cipher_flags[];
extern const kl_flag kl_keyed_input_flags[];

/* It points into itself, so do not copy it. */
typedef struct {
    kl_transfer transfer;
    kl_operation operation;
    kl_source source;
    kl_hash_key hash_key;
    uint8_t *aad;
    kl_sbox_set sboxes;
} kl_keyed_job;

/* The first operand names an algorithm, with one of `purposes`. */
bool kl_keyed_job_open(kl_keyed_job *job, const kl_arguments *arguments, kl_purpose purposes,
                       bool decrypt, kl_error *error);
/* Follows every successful open, and wipes the key. */
void kl_keyed_job_close(kl_keyed_job *job);

/* Opens -o, unless writing there would destroy something that is still needed. */
bool kl_keyed_output_open(kl_destination *destination, const kl_keyed_job *job,
                          const kl_arguments *arguments, kl_error *error);

#endif
