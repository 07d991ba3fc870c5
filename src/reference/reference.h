/* The reference of the commands, in two formats. */
#ifndef KL_REFERENCE_REFERENCE_H
#define KL_REFERENCE_REFERENCE_H

#include "base/text.h"
#include "cli/command.h"

typedef KL_LIST(const kl_command *) kl_command_list;

typedef struct {
    const char *term; /* NULL ends a table */
    const char *meaning;
} kl_definition;

/* What holds for all commands. In all prose, backquotes mark what is typed. */
extern const char kl_introduction[];
extern const kl_definition kl_exit_statuses[];
extern const kl_definition kl_environment[];

/* `commands` has the members of each group in the group's place. */
void kl_add_man_page(kl_text *page, const kl_command_list *commands);
void kl_add_markdown_page(kl_text *page, const kl_command_list *commands);

#endif
