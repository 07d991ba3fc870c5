#include <stdio.h>

#include "cli/commands.h"
#include "cli/doctor/findings.h"
#include "report/text_table.h"

static const kl_flag doctor_flags[] = {
    {"json", 0, NULL, "print the result as JSON"},
    {0},
};

static const char *what_was_found(const json_t *item)
{
    if (json_is_false(json_object_get(item, "found"))) {
        return "no";
    }
    const char *version = kl_json_string(item, "version");
    return *version ? version : kl_json_string(item, "path");
}

static void print_findings(const json_t *items, const char *kind)
{
    kl_text_table table = {0};
    kl_text_table_column(&table, kind, KL_ALIGN_LEFT);
    kl_text_table_column(&table, "Purpose", KL_ALIGN_LEFT);
    kl_text_table_column(&table, "Found", KL_ALIGN_LEFT);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        kl_text_table_cell(&table, "%s", kl_json_string(item, "name"));
        kl_text_table_cell(&table, "%s", kl_json_string(item, "purpose"));
        kl_text_table_cell(&table, "%s", what_was_found(item));
    }
    kl_text_table_print(&table);
    kl_text_table_free(&table);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        const char *remedy = kl_json_string(item, "remedy");
        if (*remedy) {
            printf("- %s\n  This disables: %s\n", remedy, kl_json_string(item, "needed_for"));
        }
    }
    putchar('\n');
}

static void add_missing(const json_t *items, kl_text *names)
{
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        if (json_is_true(json_object_get(item, "essential")) &&
            json_is_false(json_object_get(item, "found"))) {
            kl_text_add_item(names, kl_json_string(item, "name"));
        }
    }
}

static bool run(const kl_arguments *arguments, kl_error *error)
{
    json_t *result = kl_examine_installation();
    const json_t *programs = json_object_get(result, "programs");
    const json_t *libraries = json_object_get(result, "libraries");
    if (kl_flag_given(arguments, "json")) {
        kl_json_print(result);
    } else {
        const char *cache = kl_json_string(result, "cache");
        print_findings(programs, "Program");
        print_findings(json_object_get(result, "runners"), "Runner");
        print_findings(libraries, "Library");
        printf("Cache: %s\n", *cache ? cache : "none; set XDG_CACHE_HOME");
    }
    kl_text missing = {0};
    add_missing(programs, &missing);
    add_missing(libraries, &missing);
    const bool ok = missing.length == 0 ||
                    KL_FAIL(error, KL_SYSTEM_FAILED, "synthesis needs %s", missing.bytes);
    kl_text_free(&missing);
    json_decref(result);
    return ok;
}

const kl_command kl_doctor_command = {
    .name = "doctor",
    .usage = "[--json]",
    .summary = "show which tools and libraries were found, and how to get the rest",
    .details = "Looks for the outside programs and the cell libraries, and says which commands\n"
               "each missing one disables. It exits with 3 when something that synthesis needs\n"
               "by default is missing.\n",
    .example = "keylathe doctor",
    .flag_tables = {doctor_flags},
    .run = run,
};
