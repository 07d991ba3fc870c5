#include <stdio.h>
#include <string.h>

#include "algorithms/algorithm.h"
#include "cli/commands.h"
#include "cli/list/as_json.h"
#include "cli/list/kems.h"
#include "cli/systems.h"
#include "cores/table.h"
#include "design/model.h"
#include "report/text_table.h"
#include "routines/catalogue.h"

static const kl_flag flags[] = {
    {"json", 0, NULL, "print the list as JSON"},
    {0},
};

static void print_option(const kl_option *option)
{
    printf("  %s=%s", option->name, option->values ? "" : kl_option_placeholder(option));
    for (size_t i = 0; option->values && option->values[i]; i++) {
        printf("%s%s", i > 0 ? "|" : "", option->values[i]);
    }
    printf("\n      %s", option->help);
    if (option->only_with) {
        kl_text conditions = {0};
        kl_option_add_conditions(option, &conditions);
        printf("; only with %s", kl_text_string(&conditions));
        kl_text_free(&conditions);
    }
    if (option->default_value) {
        printf(" (default %s)", option->default_value);
    }
    printf("\n");
}

static void print_core(const kl_core *core)
{
    printf("%s: %s\n", core->name, core->summary);
    for (uint32_t i = 0; i < core->option_count; i++) {
        print_option(&core->options[i]);
    }
}

static void print_cores(const kl_core *const *cores)
{
    for (; *cores; cores++) {
        print_core(*cores);
    }
}

static void print_routines(const kl_core *const *routines)
{
    printf("Routines, for `generate firmware routine=NAME` and `explore firmware`\n\n");
    print_cores(routines);
}

static void add_lengths_cell(kl_text_table *table, const kl_algorithm *algorithm,
                             kl_sized_part part)
{
    const kl_lengths lengths = kl_algorithm_lengths(algorithm, part);
    kl_text text = {0};
    kl_text_add_lengths(&text, &lengths);
    kl_text_table_cell(table, "%s", lengths.count > 0 ? kl_text_string(&text) : "-");
    kl_text_free(&text);
}

static void print_algorithms(void)
{
    static const char *const headings[] = {"Name", "Purpose",       "Standing", "Key",
                                           "IV",   "Tag or digest", "Caution"};
    kl_text_table table = {0};
    for (size_t i = 0; i < KL_COUNT(headings); i++) {
        kl_text_table_column(&table, headings[i], KL_ALIGN_LEFT);
    }
    for (const kl_algorithm *row = kl_algorithms; row->name; row++) {
        if (row->mode->purpose == KL_KEM) {
            continue;
        }
        kl_text_table_cell(&table, "%s", row->name);
        kl_text_table_cell(&table, "%s", kl_purpose_name(row->mode->purpose));
        kl_text_table_cell(&table, "%s", kl_standing_name(row->standing));
        kl_text_table_cell(&table,
                           row->key_bytes > 0          ? "%u"
                           : row->mode->takes_hash_key ? "as the message"
                                                       : "-",
                           row->key_bytes);
        add_lengths_cell(&table, row, KL_PART_IV);
        add_lengths_cell(&table, row, KL_PART_TAG);
        kl_text_table_cell(&table, "%s", row->mode->caution ? row->mode->caution : "");
    }
    kl_text_table_print(&table);
    kl_text_table_free(&table);
}

static void print_message_length(const char *what, uint32_t bytes, bool varies, const char *ending)
{
    if (varies) {
        printf("%s of any length%s", what, ending);
    } else if (bytes > 0) {
        printf("%u-byte %s%s", bytes, what, ending);
    }
}

static void print_model(const kl_model *model)
{
    printf("  %-16s ", model->name);
    if (kl_is_message_model(model)) {
        print_message_length("key", model->key_bytes, false, ", ");
        print_message_length("input", model->block_bytes, model->input_varies, ", ");
        print_message_length("output", model->output_bytes, model->output_varies, "\n");
    } else {
        printf("%u-bit block, %u-bit key\n", 8 * model->block_bytes, 8 * model->key_bytes);
    }
}

static void print_everything(const kl_core *const *routines)
{
    printf("Cores, for `generate` and `explore`\n\n");
    print_cores(kl_cores);
    printf("\nSystems around cores, for `generate`\n\n");
    print_cores(kl_all_systems());
    putchar('\n');
    print_routines(routines);
    printf("\nAlgorithms, for `encrypt`, `decrypt`, `hash`, `mac` and `speed` "
           "(lengths in bytes)\n\n");
    print_algorithms();
    printf("\nKey encapsulation, for `kem` and `speed` (lengths in bytes)\n\n");
    kl_print_kems();
    printf("\nModels, for \"algorithm\" in design.json\n\n");
    for (const kl_model *model = kl_models; model->name; model++) {
        print_model(model);
    }
}

static bool list_core(const char *name, bool as_json, kl_error *error)
{
    const kl_core *const only[] = {kl_core_or_system_find(name, error), NULL};
    if (only[0] && as_json) {
        kl_print_list_json(only, &only[1]);
    } else if (only[0]) {
        print_core(only[0]);
    }
    return only[0] != NULL;
}

static bool run(const kl_arguments *arguments, kl_error *error)
{
    const char *name = arguments->operands.count > 0 ? arguments->operands.items[0] : NULL;
    const bool as_json = kl_flag_given(arguments, "json");
    if (name && strcmp(name, KL_FIRMWARE_WORD) != 0) {
        return list_core(name, as_json, error);
    }
    kl_arena arena = {0};
    const kl_core *const *routines = kl_routine_cores(&arena);
    const kl_core *const no_cores[] = {NULL};
    if (as_json) {
        kl_print_list_json(name ? no_cores : kl_cores, routines);
    } else if (name) {
        print_routines(routines);
    } else {
        print_everything(routines);
    }
    kl_arena_free(&arena);
    return true;
}

const kl_command kl_list_command = {
    .name = "list",
    .usage = "[CORE | firmware]",
    .summary = "show the cores, the routines, their options and the algorithms",
    .details =
        "Shows each core's options with their values and defaults, the algorithms with\n"
        "their standing and lengths, and the models that a design can be verified against.\n",
    .example = "keylathe list kalyna",
    .max_operands = 1,
    .flag_tables = {flags},
    .run = run,
};
