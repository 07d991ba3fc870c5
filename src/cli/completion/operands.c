#include "cli/completion/operands.h"

#include <string.h>

#include "algorithms/algorithm.h"
#include "cli/commands.h"
#include "cli/completion/core_words.h"
#include "design/model.h"

static kl_purpose purposes_of(const kl_command *command)
{
    if (command == &kl_encrypt_command || command == &kl_decrypt_command) {
        return KL_ANY_CIPHER;
    }
    if (command == &kl_hash_command) {
        return KL_HASH;
    }
    if (command == &kl_mac_command) {
        return KL_MAC;
    }
    return kl_starts_with(command->name, kl_kem_command.name) ? KL_KEM : KL_ANY_PURPOSE;
}

static void offer_algorithms(kl_offer *offer, kl_purpose purposes)
{
    for (const kl_algorithm *row = kl_algorithms; row->name; row++) {
        if (row->mode->purpose & purposes) {
            kl_offer_add(offer, row->name, kl_standing_name(row->standing));
        }
    }
}

static void offer_block_ciphers(kl_offer *offer)
{
    for (const kl_model *model = kl_models; model->name; model++) {
        if (model->trace) {
            kl_offer_add(offer, model->name, NULL);
        }
    }
}

/* The usage starts with the placeholder of the first operand. */
void kl_offer_operand(kl_offer *offer, const kl_command *command, const kl_shell_words *operands)
{
    const char *usage = command->usage + strspn(command->usage, "[");
    if (operands->count >= command->max_operands) {
        return;
    }
    if (command == &kl_explore_command) {
        kl_offer_sweep_word(offer, operands);
    } else if (command == &kl_avalanche_command) {
        offer_block_ciphers(offer);
    } else if (kl_starts_with(usage, "CORE")) {
        kl_offer_core_or_option(offer, operands);
    } else if (kl_starts_with(usage, operands->count == 0 ? "ALG" : "ALG...")) {
        offer_algorithms(offer, purposes_of(command));
    } else {
        offer->kind = kl_starts_with(usage, "DIR") ? KL_OFFER_FOLDERS : KL_OFFER_FILES;
    }
}
