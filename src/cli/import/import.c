#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "cli/commands.h"
#include "cli/import/firmware.h"
#include "cli/import/summary.h"
#include "design/draft.h"
#include "flow/elaborate.h"

static const kl_flag flags[] = {
    {"top", 0, "MODULE", "the top module"},
    {"output", 'o', "DIR", "the folder to write design.json into"},
    {"algorithm", 0, "NAME", "the model to verify against (default: guessed)"},
    {"include", 'I', "DIR", "look for included files here too; may be repeated"},
    {"define", 'D', "NAME[=VALUE]", "define a macro; may be repeated"},
    {"parameter", 'P', "NAME=VALUE", "set a parameter of the top; may be repeated"},
    {"force", 'f', NULL, "overwrite an existing design.json"},
    {"json", 0, NULL, "print the draft and the doubts as JSON"},
    {0},
};

typedef KL_LIST(kl_port_facts) port_list;

static bool find_path(kl_design *design, const char *name, const char **path, kl_error *error)
{
    char *absolute = realpath(name, NULL);
    if (!absolute) {
        return KL_FAIL(error, KL_BAD_INPUT, "cannot read %s: %s", name, strerror(errno));
    }
    *path = kl_arena_string(&design->arena, absolute);
    free(absolute);
    return true;
}

static bool find_sources(const kl_arguments *arguments, kl_design *design, kl_error *error)
{
    kl_arena *arena = &design->arena;
    const char **sources = kl_arena_alloc(arena, arguments->operands.count, sizeof *sources);
    const char **folders = kl_arena_alloc(arena, arguments->flags.count, sizeof *folders);
    design->sources = sources;
    design->include_dirs = folders;
    bool ok = true;
    for (size_t i = 0; ok && i < arguments->operands.count; i++) {
        ok = find_path(design, arguments->operands.items[i], &sources[design->source_count++],
                       error);
    }
    for (size_t i = 0; ok && i < arguments->flags.count; i++) {
        const kl_given_flag *given = &arguments->flags.items[i];
        if (given->flag->letter == 'I') {
            ok = find_path(design, given->value, &folders[design->include_dir_count++], error) &&
                 (kl_is_folder(given->value) ||
                  KL_FAIL(error, KL_BAD_INPUT, "-I takes a folder, which %s is not", given->value));
        }
    }
    return ok;
}

/* A macro without a value is 1, as it is for compilers. */
static bool read_settings(const kl_arguments *arguments, char letter, kl_arena *arena,
                          kl_source_settings *settings, kl_error *error)
{
    kl_source_setting *items = kl_arena_alloc(arena, arguments->flags.count, sizeof *items);
    settings->items = items;
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const char *text = arguments->flags.items[i].value;
        if (arguments->flags.items[i].flag->letter != letter) {
            continue;
        }
        const char *equals = strchr(text, '=');
        const kl_source_setting setting = {kl_arena_substring(arena, text, strcspn(text, "=")),
                                           equals ? equals + 1 : "1"};
        if (!kl_source_setting_is_sound(&setting) || (!equals && letter == 'P')) {
            return KL_FAIL(error, KL_BAD_INPUT, "-%c takes NAME=VALUE, not '%s'", letter, text);
        }
        items[settings->count++] = setting;
    }
    return true;
}

static bool read_ports(kl_design *design, port_list *ports, kl_error *error)
{
    kl_hierarchy *hierarchy = kl_elaborate(design, NULL, error);
    if (!hierarchy) {
        return false;
    }
    const kl_source_module *top = &hierarchy->modules.items[hierarchy->top];
    bool ok = true;
    kl_source_port port;
    for (uint32_t position = 0; ok && kl_hierarchy_port(top, position, &port); position++) {
        if (port.is_inout && kl_guess_supply(port.name) != KL_NO_SUPPLY) {
            continue;
        }
        KL_PUSH(*ports, (kl_port_facts){kl_arena_string(&design->arena, port.name), port.width,
                                        port.is_output});
        ok = !port.is_inout || KL_FAIL(error, KL_BAD_INPUT,
                                       "%s: the port %s is an inout, which cannot be simulated; "
                                       "split it into an input and an output",
                                       top->place, port.name);
    }
    kl_hierarchy_free(hierarchy);
    return ok;
}

/* The sources stay where they are, so that their includes work and later edits count. */
static json_t *relative_paths(const char *const *paths, uint32_t count, const char *folder)
{
    char *absolute_folder = realpath(folder, NULL);
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        char *path = kl_path_from(absolute_folder ? absolute_folder : "/", paths[i]);
        json_array_append_new(list, kl_json_text(*path ? path : "."));
        free(path);
    }
    free(absolute_folder);
    return list;
}

static void add_settings(json_t *members, const char *key, const kl_source_settings *settings)
{
    if (settings->count > 0) {
        json_object_set_new(members, key, json_object());
    }
    for (uint32_t i = 0; i < settings->count; i++) {
        json_object_set_new(json_object_get(members, key), settings->items[i].name,
                            kl_json_text(settings->items[i].value));
    }
}

static json_t *source_members(const kl_design *design, const char *folder)
{
    json_t *members = json_pack("{s:o}", "sources",
                                relative_paths(design->sources, design->source_count, folder));
    if (design->include_dir_count > 0) {
        json_object_set_new(
            members, "include_dirs",
            relative_paths(design->include_dirs, design->include_dir_count, folder));
    }
    add_settings(members, "defines", &design->defines);
    add_settings(members, "parameters", &design->parameters);
    return members;
}

static bool write_draft(const kl_arguments *arguments, const char *path,
                        const kl_draft_request *request, kl_error *error)
{
    json_t *doubts = json_array();
    json_t *draft = kl_draft_design(request, doubts);
    const bool ok = kl_json_write(path, draft, error);
    if (ok && kl_flag_given(arguments, "json")) {
        json_t *result = kl_json_result("import");
        json_object_set(result, "design", draft);
        json_object_set(result, "doubts", doubts);
        kl_json_print(result);
        json_decref(result);
    } else if (ok) {
        kl_print_import_summary(path, draft, doubts);
    }
    json_decref(draft);
    json_decref(doubts);
    return ok;
}

static bool import(const kl_arguments *arguments, const char *folder, const char *path,
                   const kl_model *model, kl_error *error)
{
    kl_design design = {.path = arguments->operands.items[0],
                        .top = kl_flag_text(arguments, "top")};
    port_list ports = {0};
    bool ok = find_sources(arguments, &design, error) &&
              read_settings(arguments, 'D', &design.arena, &design.defines, error) &&
              read_settings(arguments, 'P', &design.arena, &design.parameters, error) &&
              read_ports(&design, &ports, error) && kl_make_folders(folder, error);
    if (ok) {
        const kl_draft_request request = {design.top, source_members(&design, folder), ports.items,
                                          ports.count, model};
        ok = write_draft(arguments, path, &request, error);
        json_decref(request.sources);
    }
    free(ports.items);
    kl_arena_free(&design.arena);
    return ok;
}

static bool run(const kl_arguments *arguments, kl_error *error)
{
    const char *folder = kl_flag_text(arguments, "output");
    const char *algorithm = kl_flag_text(arguments, "algorithm");
    const bool is_firmware = kl_imports_firmware(arguments);
    if (is_firmware && !folder) {
        return KL_FAIL(error, KL_BAD_INPUT, "name a folder for design.json with -o");
    }
    if (!is_firmware && (!folder || !kl_flag_given(arguments, "top"))) {
        return KL_FAIL(error, KL_BAD_INPUT, "name the top module with --top, and a folder with -o");
    }
    const kl_model *model = algorithm ? kl_model_find(algorithm, error) : NULL;
    if (algorithm && !model) {
        return false;
    }
    char *path = kl_path_join(folder, "design.json");
    const bool is_free =
        !kl_path_exists(path) || kl_flag_given(arguments, "force") ||
        KL_FAIL(error, KL_BAD_INPUT, "%s exists; choose another folder, or pass --force", path);
    const bool ok = is_free && (is_firmware ? kl_import_firmware(arguments, folder, path, error)
                                            : import(arguments, folder, path, model, error));
    free(path);
    return ok;
}

const kl_command kl_import_command = {
    .name = "import",
    .usage = "FILE... --top MODULE -o DIR | ELF --entry CALL -b NAME=ROLE... -o DIR",
    .summary = "draft a design.json for your own Verilog or ELF file",
    .details = "Guesses what each port of the top module is for, from its name and width, and\n"
               "says what it could not decide. For a core behind a bus it drafts the steps. The\n"
               "draft points at the sources where they are. Check it, then run `verify`, `synth`\n"
               "or an assessment on the folder.\n"
               "\n"
               "For firmware, give the entry's call and a buffer for each pointer that it takes:\n"
               "NAME=ROLE[:BYTES[xSHARES]][@SYMBOL]. The roles are key, input, output, state\n"
               "(in place), work, random and constant:HEX. @SYMBOL makes it a global variable.\n",
    .example = "keylathe import examples/aes/*.v --top aes128 -o my_aes",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .flag_tables = {flags, kl_firmware_import_flags},
    .run = run,
};
