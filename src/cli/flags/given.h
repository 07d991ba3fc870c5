/* Goes through the flags that were given, where the last of each is not enough. */
#ifndef KL_CLI_FLAGS_GIVEN_H
#define KL_CLI_FLAGS_GIVEN_H

#include "base/text.h"
#include "cli/command.h"

typedef KL_LIST(const char *) kl_flag_values;

/* Every value of a flag that may be repeated, in the order given. free() the items. */
kl_flag_values kl_values_of_flag(const kl_arguments *arguments, const char *name);
size_t kl_count_flag_values(const kl_arguments *arguments, const char *name);

/* Adds a space and the flag with its value, so that a shell reads them back. */
void kl_text_add_flag(kl_text *text, const kl_given_flag *given);

#endif
