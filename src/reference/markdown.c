#include <stdlib.h>
#include <string.h>

#include "cli/command_line.h"
#include "reference/reference.h"

/* Outside backquotes, nothing may become markup. A bar would end a table's cell even inside. */
static void add_escaped(kl_text *page, const char *text, bool is_cell)
{
    bool is_code = false;
    for (const char *at = text; *at; at++) {
        is_code ^= *at == '`';
        if ((*at == '|' && is_cell) || (!is_code && strchr("*<\\$", *at))) {
            kl_text_add(page, "\\");
        }
        kl_text_append(page, at, 1);
    }
}

static void add_row(kl_text *page, const char *typed, const char *meaning)
{
    char *cell = kl_format("`%s`", typed);
    kl_text_add(page, "| ");
    add_escaped(page, cell, true);
    kl_text_add(page, " | ");
    add_escaped(page, meaning, true);
    kl_text_add(page, " |\n");
    free(cell);
}

static void add_flag(kl_text *page, const kl_flag *flag)
{
    kl_text spelling = {0};
    if (flag->letter) {
        kl_text_printf(&spelling, "-%c, ", flag->letter);
    }
    kl_text_printf(&spelling, "--%s", flag->name);
    if (flag->value_name) {
        kl_text_printf(&spelling, " %s", flag->value_name);
    }
    add_row(page, spelling.bytes, flag->help);
    kl_text_free(&spelling);
}

/* --help indents an example's further lines. */
static void add_example(kl_text *page, const char *example)
{
    kl_text_add(page, "\n<!-- not run: it needs your own files -->\n```sh\n");
    for (const char *at = example; *at; at += kl_starts_with(at, "\n  ") ? 3 : 1) {
        kl_text_append(page, at, 1);
    }
    kl_text_add(page, "\n```\n");
}

static void add_command(kl_text *page, const kl_command *command)
{
    kl_text_printf(page, "\n## %s\n\n```text\nkeylathe %s %s\n```\n\n", command->name,
                   command->name, command->usage);
    add_escaped(page, command->details, false);
    kl_text_add(page, "\n| Flag | Meaning |\n|---|---|\n");
    kl_flag_list flags = kl_flags_of(command);
    for (size_t i = 0; i < flags.count; i++) {
        add_flag(page, flags.items[i]);
    }
    free(flags.items);
    add_example(page, command->example);
}

static void add_overview(kl_text *page, const kl_command_list *commands)
{
    kl_text_add(page, "\n| Command | Its job |\n|---|---|\n");
    for (size_t i = 0; i < commands->count; i++) {
        const kl_command *command = commands->items[i];
        kl_text_printf(page, "| [%s](#", command->name);
        for (const char *at = command->name; *at; at++) {
            kl_text_append(page, *at == ' ' ? "-" : at, 1);
        }
        kl_text_add(page, ") | ");
        add_escaped(page, command->summary, true);
        kl_text_add(page, " |\n");
    }
}

static void add_table(kl_text *page, const char *heading, const kl_definition *definitions)
{
    kl_text_printf(page, "\n| %s | Meaning |\n|---|---|\n", heading);
    for (; definitions->term; definitions++) {
        add_row(page, definitions->term, definitions->meaning);
    }
}

void kl_add_markdown_page(kl_text *page, const kl_command_list *commands)
{
    kl_text_add(page, "# Commands\n\n"
                      "This page, the man page, `--help` and the shells' completion all come from\n"
                      "the tables in `src/cli`. After changing one, write the page again with\n"
                      "`cmake --build build --target keylathe-commands-page`.\n\n");
    add_escaped(page, kl_introduction, false);
    add_overview(page, commands);
    add_table(page, "Exit status", kl_exit_statuses);
    add_table(page, "Variable", kl_environment);
    for (size_t i = 0; i < commands->count; i++) {
        add_command(page, commands->items[i]);
    }
}
