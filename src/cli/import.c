#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/wrap.h"
#include "cli/commands.h"
#include "design/draft.h"
#include "flow/elaborate.h"

static const kl_flag flags[] = {
    {"top", 0, "MODULE", "the top module"},
    {"output", 'o', "DIR", "the folder to write design.json into"},
    {"algorithm", 0, "NAME", "the model to verify against (default: guessed)"},
    {"force", 'f', NULL, "overwrite an existing design.json"},
    {"json", 0, NULL, "print the draft and the doubts as JSON"},
    {0},
};

typedef KL_LIST(kl_port_facts) port_list;

static bool find_sources(const kl_arguments *arguments, kl_design *design, kl_error *error)
{
    design->source_count = (uint32_t)arguments->operands.count;
    const char **sources = kl_arena_alloc(&design->arena, design->source_count, sizeof *sources);
    design->sources = sources;
    for (uint32_t i = 0; i < design->source_count; i++) {
        const char *name = arguments->operands.items[i];
        char *absolute = realpath(name, NULL);
        if (!absolute) {
            return KL_FAIL(error, KL_BAD_INPUT, "cannot read %s: %s", name, strerror(errno));
        }
        sources[i] = kl_arena_string(&design->arena, absolute);
        free(absolute);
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
static json_t *relative_sources(const kl_design *design, const char *folder)
{
    char *absolute_folder = realpath(folder, NULL);
    json_t *sources = json_array();
    for (uint32_t i = 0; i < design->source_count; i++) {
        char *path = kl_path_from(absolute_folder ? absolute_folder : "/", design->sources[i]);
        json_array_append_new(sources, kl_json_text(path));
        free(path);
    }
    free(absolute_folder);
    return sources;
}

static void print_signals(const json_t *signals, const char *direction)
{
    for (size_t i = 0; i < json_array_size(signals); i++) {
        const json_t *signal = json_array_get(signals, i);
        const json_t *ports = json_object_get(signal, "ports");
        printf("  %-10s %-4s", kl_json_string(signal, "role"), direction);
        for (size_t share = 0; share < json_array_size(ports); share++) {
            printf(" %s", json_string_value(json_array_get(ports, share)));
        }
        printf("\n");
    }
}

static void print_summary(const char *path, const json_t *draft, const json_t *doubts)
{
    const json_t *reset = json_object_get(draft, "reset");
    printf("Wrote %s, with these guesses from the names:\n", path);
    static const char *const keys[] = {"algorithm", "direction", "clock"};
    for (size_t i = 0; i < KL_COUNT(keys); i++) {
        if (json_object_get(draft, keys[i])) {
            printf("  %-15s %s\n", keys[i], kl_json_string(draft, keys[i]));
        }
    }
    if (reset) {
        printf("  %-15s %s, active %s\n", "reset", kl_json_string(reset, "port"),
               kl_json_number(reset, "active") > 0 ? "high" : "low");
    }
    print_signals(json_object_get(draft, "inputs"), "in");
    print_signals(json_object_get(draft, "outputs"), "out");
    kl_text text = {0};
    kl_text_add(&text, json_array_size(doubts) > 0 ? "\nTo decide or confirm:\n" : "");
    for (size_t i = 0; i < json_array_size(doubts); i++) {
        kl_text_add_wrapped(&text, "- ", "  ", json_string_value(json_array_get(doubts, i)));
    }
    fputs(kl_text_string(&text), stdout);
    kl_text_free(&text);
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
        print_summary(path, draft, doubts);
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
    bool ok = find_sources(arguments, &design, error) && read_ports(&design, &ports, error) &&
              kl_make_folders(folder, error);
    if (ok) {
        const kl_draft_request request = {design.top, relative_sources(&design, folder),
                                          ports.items, ports.count, model};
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
    if (!folder || !kl_flag_given(arguments, "top")) {
        return KL_FAIL(error, KL_BAD_INPUT, "name the top module with --top, and a folder with -o");
    }
    const kl_model *model = algorithm ? kl_model_find(algorithm, error) : NULL;
    if (algorithm && !model) {
        return false;
    }
    char *path = kl_path_join(folder, "design.json");
    const bool is_free = !kl_path_exists(path) || kl_flag_given(arguments, "force");
    const bool ok = is_free ? import(arguments, folder, path, model, error)
                            : KL_FAIL(error, KL_BAD_INPUT,
                                      "%s exists; choose another folder, or pass --force", path);
    free(path);
    return ok;
}

const kl_command kl_import_command = {
    .name = "import",
    .usage = "FILE... --top MODULE -o DIR",
    .summary = "draft a design.json for your own Verilog",
    .details =
        "Guesses what each port of the top module is for, from its name and width, and says\n"
        "what it could not decide. The draft points at the sources where they are. Check\n"
        "it, then run `verify` or `synth` on the folder.\n",
    .example = "keylathe import examples/aes/*.v --top aes128 -o my_aes",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .flag_tables = {flags},
    .run = run,
};
