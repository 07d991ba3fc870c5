#include "cli/commands.h"

const kl_command *const kl_commands[] = {
    &kl_list_command,      &kl_explore_command,
    &kl_generate_command,  &kl_import_command,
    &kl_synth_command,     &kl_verify_command,
    &kl_tvla_command,      &kl_cpa_command,
    &kl_traces_command,    &kl_probe_command,
    &kl_fault_command,     &kl_merge_command,
    &kl_layout_command,    &kl_optimise_command,
    &kl_encrypt_command,   &kl_decrypt_command,
    &kl_hash_command,      &kl_mac_command,
    &kl_kem_command,       &kl_speed_command,
    &kl_avalanche_command, &kl_soc_command,
    &kl_predict_command,   &kl_cache_command,
    &kl_doctor_command,    NULL,
};
