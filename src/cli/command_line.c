#include "cli/command_line.h"

#include <stdlib.h>
#include <string.h>

#include "base/name_list.h"
#include "base/text.h"

typedef struct {
    const kl_command *command;
    kl_flag_list flags;
    const char *const *next_word;
    kl_arguments *arguments;
} word_parser;

static const kl_flag help_flag = {"help", 'h', NULL, "show this help"};

kl_flag_list kl_flags_of(const kl_command *command)
{
    kl_flag_list flags = {0};
    for (size_t i = 0; i < KL_MAX_FLAG_TABLES && command->flag_tables[i]; i++) {
        for (const kl_flag *flag = command->flag_tables[i]; flag->name; flag++) {
            KL_PUSH(flags, flag);
        }
    }
    KL_PUSH(flags, &help_flag);
    return flags;
}

const kl_flag *kl_flag_with_letter(const kl_flag_list *flags, char letter)
{
    for (size_t i = 0; i < flags->count; i++) {
        if (flags->items[i]->letter == letter) {
            return flags->items[i];
        }
    }
    return NULL;
}

const kl_flag *kl_flag_with_name(const kl_flag_list *flags, const char *name, size_t length)
{
    const kl_flag *found = NULL;
    size_t matches = 0;
    for (size_t i = 0; i < flags->count; i++) {
        const kl_flag *flag = flags->items[i];
        if (strncmp(flag->name, name, length) != 0) {
            continue;
        }
        if (flag->name[length] == '\0') {
            return flag;
        }
        found = flag;
        matches++;
    }
    return matches == 1 ? found : NULL;
}

static bool refuse_unknown(const kl_flag_list *flags, const char *word, kl_error *error)
{
    kl_text names = {0};
    for (size_t i = 0; i < flags->count; i++) {
        kl_text_add_item(&names, "--");
        kl_text_add(&names, flags->items[i]->name);
    }
    kl_error_set(error, KL_BAD_INPUT, "unknown flag '%s'; the flags are %s", word,
                 kl_text_string(&names));
    kl_text_free(&names);
    return false;
}

static bool may_be_empty(const kl_command *command, const kl_flag *flag)
{
    return command->may_be_empty && kl_name_is_listed(flag->name, command->may_be_empty);
}

/* `value` is what the flag's own word holds, or NULL. */
static bool take_flag(word_parser *parser, const kl_flag *flag, const char *value, kl_error *error)
{
    if (!flag->value_name && value) {
        return KL_FAIL(error, KL_BAD_INPUT, "--%s takes no value", flag->name);
    }
    if (flag->value_name && !value && *parser->next_word) {
        value = *parser->next_word++;
    }
    if (flag->value_name && (!value || (!*value && !may_be_empty(parser->command, flag)))) {
        return KL_FAIL(error, KL_BAD_INPUT, "--%s needs a value", flag->name);
    }
    KL_PUSH(parser->arguments->flags, (kl_given_flag){flag, value});
    return true;
}

static bool take_long_flag(word_parser *parser, const char *word, kl_error *error)
{
    const char *name = word + 2;
    const size_t length = strcspn(name, "=");
    const kl_flag *flag = kl_flag_with_name(&parser->flags, name, length);
    if (!flag) {
        return refuse_unknown(&parser->flags, word, error);
    }
    return take_flag(parser, flag, name[length] == '=' ? name + length + 1 : NULL, error);
}

/* Letters may share a word. What follows one that takes a value is that value. */
static bool take_letters(word_parser *parser, const char *word, kl_error *error)
{
    for (const char *letter = word + 1; *letter; letter++) {
        const kl_flag *flag = kl_flag_with_letter(&parser->flags, *letter);
        if (!flag) {
            return refuse_unknown(&parser->flags, (const char[]){'-', *letter, '\0'}, error);
        }
        if (flag->value_name) {
            return take_flag(parser, flag, letter[1] ? letter + 1 : NULL, error);
        }
        KL_PUSH(parser->arguments->flags, (kl_given_flag){flag, NULL});
    }
    return true;
}

bool kl_parse_words(const kl_command *command, const char *const *words, kl_arguments *arguments,
                    kl_error *error)
{
    word_parser parser = {command, kl_flags_of(command), words, arguments};
    bool only_operands = false;
    bool ok = true;
    while (ok && *parser.next_word) {
        const char *word = *parser.next_word++;
        if (only_operands || word[0] != '-' || word[1] == '\0') {
            KL_PUSH(arguments->operands, word);
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
        } else if (word[1] == '-') {
            ok = take_long_flag(&parser, word, error);
        } else {
            ok = take_letters(&parser, word, error);
        }
    }
    free(parser.flags.items);
    return ok;
}

bool kl_check_operands(const kl_command *command, const kl_arguments *arguments, kl_error *error)
{
    if (arguments->operands.count < command->min_operands) {
        return KL_FAIL(error, KL_BAD_INPUT, "an argument is missing; usage: keylathe %s %s",
                       command->name, command->usage);
    }
    if (arguments->operands.count > command->max_operands) {
        return KL_FAIL(error, KL_BAD_INPUT, "unexpected argument '%s'; usage: keylathe %s %s",
                       arguments->operands.items[command->max_operands], command->name,
                       command->usage);
    }
    return true;
}

void kl_arguments_free(kl_arguments *arguments)
{
    free(arguments->operands.items);
    free(arguments->flags.items);
    *arguments = (kl_arguments){0};
}
