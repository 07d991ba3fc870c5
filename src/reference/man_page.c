#include <stdlib.h>
#include <string.h>

#include "cli/command_line.h"
#include "reference/reference.h"

/* What roff would read as a request, or set as another character. */
static const char *escape_of(char character)
{
    switch (character) {
    case '-':
        return "\\-";
    case '\\':
        return "\\e";
    case '\'':
        return "\\(aq";
    case '"':
        return "\\(dq";
    case '^':
        return "\\(ha";
    case '~':
        return "\\(ti";
    default:
        return NULL;
    }
}

static bool is_at_line_start(const kl_text *page)
{
    return page->length == 0 || page->bytes[page->length - 1] == '\n';
}

/* Backquotes become bold type, and an empty line a new paragraph. */
static void add_escaped(kl_text *page, const char *text)
{
    bool is_bold = false;
    for (; *text; text++) {
        if (*text == '`') {
            is_bold = !is_bold;
            kl_text_add(page, is_bold ? "\\fB" : "\\fR");
        } else if (escape_of(*text)) {
            kl_text_add(page, escape_of(*text));
        } else if (is_at_line_start(page) && (*text == '.' || *text == '\n')) {
            kl_text_add(page, *text == '.' ? "\\&." : ".PP\n");
        } else {
            kl_text_append(page, text, 1);
        }
    }
}

static void add_line(kl_text *page, const char *format, ...) KL_PRINTF(2);

static void add_line(kl_text *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *line = kl_vformat(format, arguments);
    va_end(arguments);
    add_escaped(page, line);
    kl_text_add(page, "\n");
    free(line);
}

static void add_flag(kl_text *page, const kl_flag *flag)
{
    kl_text_add(page, ".TP\n");
    if (flag->letter) {
        kl_text_printf(page, "\\fB\\-%c\\fR, ", flag->letter);
    }
    if (flag->value_name) {
        add_line(page, "`--%s` %s", flag->name, flag->value_name);
    } else {
        add_line(page, "`--%s`", flag->name);
    }
    add_line(page, "%s", flag->help);
}

static void add_command(kl_text *page, const kl_command *command)
{
    kl_text_printf(page, ".SS %s\n", command->name);
    add_line(page, "`keylathe %s` %s", command->name, command->usage);
    kl_text_add(page, ".PP\n");
    add_escaped(page, command->details);
    kl_flag_list flags = kl_flags_of(command);
    for (size_t i = 0; i < flags.count; i++) {
        add_flag(page, flags.items[i]);
    }
    free(flags.items);
    kl_text_add(page, ".PP\nExample:\n.PP\n.EX\n");
    add_line(page, "  %s", command->example);
    kl_text_add(page, ".EE\n");
}

static void add_definition(kl_text *page, const kl_definition *definition)
{
    kl_text_add(page, ".TP\n");
    add_line(page, "`%s`", definition->term);
    add_line(page, "%s", definition->meaning);
}

static void add_section(kl_text *page, const char *heading, const kl_definition *definitions)
{
    kl_text_printf(page, ".SH %s\n", heading);
    for (; definitions->term; definitions++) {
        add_definition(page, definitions);
    }
}

/* It has no date, so that a build can be repeated, and no hyphenation, which would split flags. */
static const char opening[] =
    ".nr HY 0\n"
    ".TH KEYLATHE 1 \"\" \"Keylathe " KL_VERSION "\"\n"
    ".ad l\n"
    ".SH NAME\n"
    "keylathe \\- take a cipher to a verified, measured and assessed implementation\n"
    ".SH SYNOPSIS\n"
    "\\fBkeylathe\\fR COMMAND [ARGUMENT...]\n"
    ".br\n"
    "\\fBkeylathe\\fR [COMMAND] \\fB\\-\\-help\\fR\n"
    ".br\n"
    "\\fBkeylathe \\-\\-version\\fR\n"
    ".SH DESCRIPTION\n";

void kl_add_man_page(kl_text *page, const kl_command_list *commands)
{
    kl_text_add(page, opening);
    add_escaped(page, kl_introduction);
    for (size_t i = 0; i < commands->count; i++) {
        const kl_command *command = commands->items[i];
        add_definition(page, &(kl_definition){command->name, command->summary});
    }
    kl_text_add(page, ".SH COMMANDS\n");
    for (size_t i = 0; i < commands->count; i++) {
        add_command(page, commands->items[i]);
    }
    add_section(page, "EXIT STATUS", kl_exit_statuses);
    add_section(page, "ENVIRONMENT", kl_environment);
    kl_text_add(page, ".SH SEE ALSO\n");
    add_escaped(page, "The manual and the examples are in `share/doc/keylathe`, under the prefix\n"
                      "of the installation. The command runs `keylathe-simavr` and\n"
                      "`keylathe-unicorn` for firmware; they are not for use by hand.\n");
}
