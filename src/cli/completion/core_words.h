/* The operands of `list`, `generate` and `explore`: cores, routines and their options. */
#ifndef KL_CLI_COMPLETION_CORE_WORDS_H
#define KL_CLI_COMPLETION_CORE_WORDS_H

#include "cli/completion/offer.h"
#include "cli/completion/shell_words.h"

/* `operands` are those before the word. */
void kl_offer_core_or_option(kl_offer *offer, const kl_shell_words *operands);
/* In a sweep, options take lists and further cores may follow. */
void kl_offer_sweep_word(kl_offer *offer, const kl_shell_words *operands);

#endif
