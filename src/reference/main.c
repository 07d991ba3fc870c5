#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "cli/command_group.h"
#include "cli/commands.h"
#include "reference/reference.h"

static kl_command_list runnable_commands(void)
{
    kl_command_list list = {0};
    for (const kl_command *const *command = kl_commands; *command; command++) {
        const kl_command *const alone[] = {*command, NULL};
        const kl_command_group *group = (*command)->group;
        for (const kl_command *const *member = group ? group->members : alone; *member; member++) {
            KL_PUSH(list, *member);
        }
    }
    return list;
}

int main(int argc, char **argv)
{
    const bool is_man = argc == 3 && strcmp(argv[1], "man") == 0;
    if (!is_man && (argc != 3 || strcmp(argv[1], "markdown") != 0)) {
        fputs("Usage: keylathe-reference man|markdown FILE\n", stderr);
        return KL_BAD_INPUT;
    }
    kl_command_list commands = runnable_commands();
    kl_text page = {0};
    kl_error error = {0};
    (is_man ? kl_add_man_page : kl_add_markdown_page)(&page, &commands);
    const bool ok = kl_write_text(argv[2], &page, &error);
    if (!ok) {
        fprintf(stderr, "keylathe-reference: %s\n", error.message);
    }
    kl_text_free(&page);
    free(commands.items);
    return ok ? KL_OK : (int)error.status;
}
