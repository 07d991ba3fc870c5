/* The operands that a command takes. */
#ifndef KL_CLI_COMPLETION_OPERANDS_H
#define KL_CLI_COMPLETION_OPERANDS_H

#include "cli/command.h"
#include "cli/completion/offer.h"
#include "cli/completion/shell_words.h"

/* `operands` are those before the word. */
void kl_offer_operand(kl_offer *offer, const kl_command *command, const kl_shell_words *operands);

#endif
