#include "cli/command_group.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

const char *kl_word_of(const kl_command *command)
{
    const char *space = strchr(command->name, ' ');
    return space ? space + 1 : command->name;
}

/* The usage starts with the placeholder of the member's word. */
static void print_help(const kl_command *command)
{
    const kl_command_group *group = command->group;
    printf("Usage: keylathe %s %s\n", command->name, command->usage);
    printf("       keylathe %s %.*s --help\n\n", command->name, (int)strcspn(command->usage, " "),
           command->usage);
    printf("%c%ss:\n", toupper(group->noun[0]), group->noun + 1);
    for (const kl_command *const *member = group->members; *member; member++) {
        printf("  %-8s %s\n", kl_word_of(*member), (*member)->summary);
    }
    puts("\nExample:");
    for (const kl_command *const *member = group->members; *member; member++) {
        printf("  %s\n", (*member)->example);
    }
}

static bool refuse_word(const kl_command *command, const char *word, kl_error *error)
{
    const kl_command_group *group = command->group;
    kl_text words = {0};
    for (const kl_command *const *member = group->members; *member; member++) {
        kl_text_add_item(&words, kl_word_of(*member));
    }
    if (word) {
        kl_error_set(error, KL_BAD_INPUT, "unknown %s '%s'; %s takes one of %s first", group->noun,
                     word, command->name, kl_text_string(&words));
    } else {
        kl_error_set(error, KL_BAD_INPUT, "%s: one of %s", group->request, kl_text_string(&words));
    }
    kl_text_free(&words);
    return false;
}

bool kl_command_group_run(const kl_command *command, int word_count, char **words, kl_error *error)
{
    if (word_count < 2) {
        return refuse_word(command, NULL, error);
    }
    if (strcmp(words[1], "--help") == 0 || strcmp(words[1], "-h") == 0) {
        print_help(command);
        return true;
    }
    for (const kl_command *const *member = command->group->members; *member; member++) {
        if (strcmp(words[1], kl_word_of(*member)) == 0) {
            return kl_command_run(*member, words + 1, error);
        }
    }
    return refuse_word(command, words[1], error);
}
