/* Every command, each defined in the file of its name. */
#ifndef KL_CLI_COMMANDS_H
#define KL_CLI_COMMANDS_H

#include "cli/command.h"

/* In the order of the help, and ending with NULL. */
extern const kl_command *const kl_commands[];

extern const kl_command kl_list_command;
extern const kl_command kl_explore_command;
extern const kl_command kl_generate_command;
extern const kl_command kl_import_command;
extern const kl_command kl_synth_command;
extern const kl_command kl_predict_command;
extern const kl_command kl_layout_command;
extern const kl_command kl_doctor_command;
extern const kl_command kl_cache_command;
extern const kl_command kl_verify_command;
extern const kl_command kl_soc_command;
extern const kl_command kl_fault_command;
extern const kl_command kl_probe_command;
extern const kl_command kl_tvla_command;
extern const kl_command kl_traces_command;
extern const kl_command kl_cpa_command;
extern const kl_command kl_merge_command;
extern const kl_command kl_encrypt_command;
extern const kl_command kl_decrypt_command; /* in encrypt.c */
extern const kl_command kl_hash_command;
extern const kl_command kl_mac_command;
extern const kl_command kl_avalanche_command;
extern const kl_command kl_speed_command;
extern const kl_command kl_kem_command;
extern const kl_command kl_optimise_command;
extern const kl_command kl_optimise_xor_command;
extern const kl_command kl_optimise_sbox_command;

#endif
