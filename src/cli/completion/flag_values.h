/* The values that a flag takes. */
#ifndef KL_CLI_COMPLETION_FLAG_VALUES_H
#define KL_CLI_COMPLETION_FLAG_VALUES_H

#include "cli/command.h"
#include "cli/completion/offer.h"

void kl_offer_flag_values(kl_offer *offer, const kl_flag *flag);

/* What --goal takes, and so does goal= in a sweep. */
void kl_offer_goals(kl_offer *offer);

#endif
