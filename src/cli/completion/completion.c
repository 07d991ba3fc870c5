#include "cli/completion/completion.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "cli/command_group.h"
#include "cli/command_line.h"
#include "cli/commands.h"
#include "cli/completion/flag_values.h"
#include "cli/completion/operands.h"

enum {
    MAX_LINE_BYTES = 1 << 16
};

/* What the words before the cursor have said. A shell must go on after a mistake in them. */
typedef struct {
    kl_flag_list flags;
    kl_shell_words operands;
    const kl_flag *awaits_value;
    bool only_operands;
} command_so_far;

static const kl_command *find_command(const kl_command *const *commands, const char *word)
{
    while (*commands && strcmp(kl_word_of(*commands), word) != 0) {
        commands++;
    }
    return *commands;
}

static void offer_commands(kl_offer *offer, const kl_command *const *commands)
{
    if (offer->word[0] == '-') {
        kl_offer_add(offer, "--help", "show the commands");
    }
    if (offer->word[0] == '-' && commands == kl_commands) {
        kl_offer_add(offer, "--version", "show the version");
    }
    for (; *commands; commands++) {
        kl_offer_add(offer, kl_word_of(*commands), (*commands)->summary);
    }
}

/* The flag that takes the next word as its value, if `word` ends with one. */
static const kl_flag *flag_awaiting_value(const kl_flag_list *flags, const char *word)
{
    if (word[1] == '-') {
        const kl_flag *flag = kl_flag_with_name(flags, word + 2, strlen(word + 2));
        return flag && flag->value_name ? flag : NULL;
    }
    for (const char *letter = word + 1; *letter; letter++) {
        const kl_flag *flag = kl_flag_with_letter(flags, *letter);
        if (flag && flag->value_name) {
            return letter[1] ? NULL : flag;
        }
    }
    return NULL;
}

static void take_word(command_so_far *so_far, const char *word)
{
    if (so_far->awaits_value) {
        so_far->awaits_value = NULL;
    } else if (so_far->only_operands || word[0] != '-' || word[1] == '\0') {
        KL_PUSH(so_far->operands, word);
    } else if (strcmp(word, "--") == 0) {
        so_far->only_operands = true;
    } else {
        so_far->awaits_value = flag_awaiting_value(&so_far->flags, word);
    }
}

static void offer_flags(kl_offer *offer, const kl_flag_list *flags)
{
    for (size_t i = 0; i < flags->count; i++) {
        char *spelling = kl_format("--%s", flags->items[i]->name);
        kl_offer_add(offer, spelling, flags->items[i]->help);
        free(spelling);
    }
}

/* The word is "--name=" and perhaps the start of a value. */
static void offer_joined_value(kl_offer *offer, const kl_flag_list *flags)
{
    const char *name = offer->word + 2;
    const size_t length = strcspn(name, "=");
    const kl_flag *flag = kl_flag_with_name(flags, name, length);
    if (flag && flag->value_name) {
        offer->rest = name + length + 1;
        kl_offer_flag_values(offer, flag);
    }
}

static void offer_argument(kl_offer *offer, const kl_command *command, const char *const *words,
                           size_t word_count)
{
    command_so_far so_far = {.flags = kl_flags_of(command)};
    for (size_t i = 0; i < word_count; i++) {
        take_word(&so_far, words[i]);
    }
    const bool has_all_operands = so_far.operands.count >= command->max_operands;
    if (so_far.awaits_value) {
        kl_offer_flag_values(offer, so_far.awaits_value);
    } else if (so_far.only_operands || (offer->word[0] != '-' && !has_all_operands)) {
        kl_offer_operand(offer, command, &so_far.operands);
    } else if (kl_starts_with(offer->word, "--") && strchr(offer->word, '=')) {
        offer_joined_value(offer, &so_far.flags);
    } else {
        offer_flags(offer, &so_far.flags);
    }
    free(so_far.flags.items);
    free(so_far.operands.items);
}

/* `words` are those between the program's name and the word that is being typed. */
static void offer_next(kl_offer *offer, const kl_command *const *commands, const char *const *words,
                       size_t word_count)
{
    for (size_t i = 0; i < word_count; i++) {
        const kl_command *command = find_command(commands, words[i]);
        if (!command) {
            return;
        }
        if (!command->group) {
            offer_argument(offer, command, words + i + 1, word_count - i - 1);
            return;
        }
        commands = command->group->members;
    }
    offer_commands(offer, commands);
}

static void answer(const kl_shell_words *words)
{
    static const char *const kinds[] = {
        [KL_OFFER_WORDS] = "words", [KL_OFFER_FILES] = "files", [KL_OFFER_FOLDERS] = "folders"};
    const char *word = words->items[words->count - 1];
    kl_offer offer = {.word = word, .rest = word};
    if (words->count > 1 && !strchr(word, '\n')) {
        offer_next(&offer, kl_commands, words->items + 1, words->count - 2);
    }
    printf("%s\n%.*s\n%s", kinds[offer.kind], (int)(offer.rest - word), word,
           kl_text_string(&offer.lines));
    kl_text_free(&offer.lines);
}

bool kl_complete(kl_error *error)
{
    kl_arena arena = {0};
    char *line = kl_arena_alloc(&arena, MAX_LINE_BYTES + 1, 1);
    size_t length = 0;
    const bool ok = (kl_read_fully(STDIN_FILENO, line, MAX_LINE_BYTES, &length) ||
                     KL_FAIL(error, KL_BAD_INPUT, "cannot read the line: %s", strerror(errno))) &&
                    (length < MAX_LINE_BYTES ||
                     KL_FAIL(error, KL_BAD_INPUT, "the line is too long to complete"));
    if (ok) {
        kl_shell_words words = kl_split_shell_words(line, &arena);
        answer(&words);
        free(words.items);
    }
    kl_arena_free(&arena);
    return ok;
}
