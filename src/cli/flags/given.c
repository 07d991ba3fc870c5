#include "cli/flags/given.h"

#include <stdlib.h>
#include <string.h>

kl_flag_values kl_values_of_flag(const kl_arguments *arguments, const char *name)
{
    kl_flag_values values = {0};
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const kl_given_flag *given = &arguments->flags.items[i];
        if (given->flag->value_name && strcmp(given->flag->name, name) == 0) {
            KL_PUSH(values, given->value);
        }
    }
    return values;
}

size_t kl_count_flag_values(const kl_arguments *arguments, const char *name)
{
    const kl_flag_values values = kl_values_of_flag(arguments, name);
    free(values.items);
    return values.count;
}

void kl_text_add_flag(kl_text *text, const kl_given_flag *given)
{
    kl_text_printf(text, " --%s", given->flag->name);
    if (given->flag->value_name) {
        kl_text_add(text, " ");
        kl_text_add_shell_word(text, given->value);
    }
}
