/* What the actions of `keylathe kem` share. */
#ifndef KL_CLI_KEM_JOB_H
#define KL_CLI_KEM_JOB_H

#include "algorithms/kem/exchange.h"
#include "cli/kem/files.h"

extern const kl_flag kl_kem_public_key_flags[];
extern const kl_flag kl_kem_secret_key_flags[];
extern const kl_flag kl_kem_force_flags[];

typedef bool kl_kem_action(kl_exchange *exchange, const kl_arguments *arguments, kl_error *error);

/* Runs an action on the scheme that the first operand names. */
bool kl_kem_run(kl_kem_action *action, const kl_arguments *arguments, kl_error *error);

/* In messages.c. */
extern const kl_command kl_kem_encrypt_command;
extern const kl_command kl_kem_decrypt_command;

#endif
