/* Sorts words into a command's flags and operands, by the rules of getopt_long(). That function's
 * global state would disturb a program that calls the C API, so it is not used. */
#ifndef KL_CLI_COMMAND_LINE_H
#define KL_CLI_COMMAND_LINE_H

#include "cli/command.h"

typedef KL_LIST(const kl_flag *) kl_flag_list;

/* All the flags of the command, ending with --help. Free its items. */
kl_flag_list kl_flags_of(const kl_command *command);

/* These give NULL for an unknown flag. A name may be cut short while only one starts that way. */
const kl_flag *kl_flag_with_letter(const kl_flag_list *flags, char letter);
const kl_flag *kl_flag_with_name(const kl_flag_list *flags, const char *name, size_t length);

/* Appends to `arguments`, which then points into the words. They end with NULL. */
bool kl_parse_words(const kl_command *command, const char *const *words, kl_arguments *arguments,
                    kl_error *error);
bool kl_check_operands(const kl_command *command, const kl_arguments *arguments, kl_error *error);
void kl_arguments_free(kl_arguments *arguments);

#endif
