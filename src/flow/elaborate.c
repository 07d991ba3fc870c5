#include "flow/elaborate.h"

#include <stdlib.h>
#include <string.h>

#include "flow/source_checks.h"
#include "flow/staging.h"
#include "flow/tool.h"

/* It instantiates the top with its parameters, so that these never enter a script. */
#define WRAPPER "keylathe_parameters"
#define SETTINGS "kl-settings.v"

enum {
    WARNINGS_SHOWN = 10
};

static void add_parameter_value(const char *value, kl_text *text)
{
    if (strncasecmp(value, "0x", 2) == 0) {
        kl_text_printf(text, "%zu'h%s", KL_MAX((size_t)32, 4 * strlen(value + 2)), value + 2);
    } else {
        const bool is_verilog = *value && strchr("0123456789'\"-{(`", *value);
        kl_text_printf(text, is_verilog ? "%s" : "\"%s\"", value);
    }
}

static bool write_settings(const kl_staging *staging, const kl_design *design, kl_error *error)
{
    kl_text text = {0};
    for (uint32_t i = 0; i < design->defines.count; i++) {
        kl_text_printf(&text, "`define %s %s\n", design->defines.items[i].name,
                       design->defines.items[i].value);
    }
    for (uint32_t i = 0; i < design->parameters.count; i++) {
        if (i == 0) {
            kl_text_printf(&text, "module " WRAPPER "; %s #(", design->top);
        }
        kl_text_printf(&text, ".%s(", design->parameters.items[i].name);
        add_parameter_value(design->parameters.items[i].value, &text);
        kl_text_add(&text, i + 1 < design->parameters.count ? "), " : ")) top(); endmodule\n");
    }
    const bool ok = kl_scratch_write(staging->scratch, SETTINGS, kl_text_string(&text), error);
    kl_text_free(&text);
    return ok;
}

static bool is_system_verilog(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && (strcasecmp(ending, ".sv") == 0 || strcasecmp(ending, ".svh") == 0);
}

/* Unlike write_rtlil, dump keeps the order of the source. It writes a 'z' as an 'x', so tri-state
 * buffers are made cells first, to be refused later. Without "=*", a newer Yosys leaves out the
 * black boxes. */
#define DUMP_DESIGN "tribuf\ndump -o design.il =*\n"
/* Those in an always block are missed, but JSON shows the 'z' on their multiplexers. */
#define WRITE_MULTIPLEXERS "tribuf\nproc -noopt\nwrite_json design.json\n"

typedef struct {
    const kl_staging *staging;
    const kl_design *design;
    const char *vendor;
    bool all_system_verilog;
} reading;

static bool run_yosys(const reading *read, const char *ending, kl_text *log, kl_error *error)
{
    const kl_staging *staging = read->staging;
    const kl_design *design = read->design;
    kl_text script = {0};
    if (read->vendor && strcmp(read->vendor, KL_SHIFT_LUTS) == 0) {
        kl_text_add(&script, "read_verilog -defer +/xilinx/cells_sim.v\n"
                             "delete * $abstract\\SRL* %d $abstract\\CFGLUT5 %d\n");
    } else if (read->vendor) {
        /* A newer Yosys's models of the ECP5 include one file twice. */
        kl_text_printf(&script, "read_verilog -defer -nooverwrite +/%s/cells_sim.v\n",
                       read->vendor);
    }
    kl_text_add(&script, "read_verilog -defer " SETTINGS "\n");
    for (uint32_t i = 0; i < design->source_count; i++) {
        const bool system_verilog =
            read->all_system_verilog || is_system_verilog(design->sources[i]);
        /* The folders are for an include whose name is a macro. */
        kl_text_printf(&script, "read_verilog -defer%s -I" KL_FOLDER_LINK "%u",
                       system_verilog ? " -sv" : "", i);
        for (uint32_t other = 0; other < staging->searched_count; other++) {
            kl_text_printf(&script, " -I" KL_FOLDER_LINK "%u", staging->search_order[other]);
        }
        kl_text_printf(&script, " source%u-0.v\n", i);
    }
    /* Yosys's search for assertions overflows its stack on a module that contains itself. */
    kl_text_printf(&script, "hierarchy -nokeep_asserts -top \\%s\n%s",
                   design->parameters.count > 0 ? WRAPPER : design->top, ending);
    kl_text_free(log);
    const bool ok = kl_yosys_run(staging->scratch, script.bytes, log, error);
    kl_text_free(&script);
    return ok;
}

/* Yosys's complaint with the user's own paths, to free(). */
static char *reworded(const reading *read, const char *complaint)
{
    char *message = kl_with_real_paths(read->staging, complaint);
    const char *cause = strstr(message, SETTINGS) ? strstr(message, ": ") : NULL;
    kl_text text = {0};
    if (!strstr(message, "/")) {
        kl_text_printf(&text, "%s: ", read->design->path);
    }
    kl_text_printf(&text, "%s%s", cause ? "in the parameters or defines" : "",
                   cause ? cause : message);
    free(message);
    return text.bytes;
}

/* SystemVerilog is often saved as .v, while plain Verilog may use its keywords as names. When both
 * fail, only the user knows which of the two complaints is the true one. */
static bool run_either_dialect(reading *read, kl_text *log, kl_error *error)
{
    if (run_yosys(read, DUMP_DESIGN, log, error)) {
        return true;
    }
    if (error->status != KL_BAD_INPUT) {
        return false;
    }
    kl_error second;
    read->all_system_verilog = true;
    if (run_yosys(read, DUMP_DESIGN, log, &second)) {
        return true;
    }
    if (second.status != KL_BAD_INPUT) {
        *error = second;
        return false;
    }
    char *plain = reworded(read, error->message);
    char *system = reworded(read, second.message);
    const bool differ = strncmp(plain, system, strcspn(plain, ",")) != 0;
    kl_error_set(error, KL_BAD_INPUT, "%s%s%s", plain, differ ? "; or, as SystemVerilog, " : "",
                 differ ? system : "");
    free(system);
    free(plain);
    return false;
}

/* Of a z in the user's sources. The place comes before or after the words, by Yosys's version. */
static bool warns_of_z(const char *line)
{
    return strstr(line, "tri-state") && strstr(line, KL_FOLDER_LINK);
}

/* Yosys warns of each z, but also in modules that the design does not use. */
static bool mentions_z(const kl_text *log)
{
    char *lines = kl_format("%s", kl_text_string(log));
    bool found = false;
    for (char *rest = lines; rest && !found;) {
        found = warns_of_z(strsep(&rest, "\n"));
    }
    free(lines);
    return found;
}

static bool check_tri_states(const reading *read, kl_error *error)
{
    kl_text log = {0};
    kl_text text = {0};
    bool ok = run_yosys(read, WRITE_MULTIPLEXERS, &log, error) &&
              kl_scratch_read_ending(read->staging->scratch, "design.json", "\n}\n", &text, error);
    json_t *netlist = json_loadb(kl_text_string(&text), text.length, 0, NULL);
    const char *source = kl_find_tri_state_module(netlist);
    if (ok && source) {
        char *place = kl_with_real_paths(read->staging,
                                         kl_source_place(&read->staging->scratch->arena, source));
        ok = KL_FAIL(error, KL_BAD_INPUT,
                     "%s: this module assigns z, and tri-state logic cannot be simulated; assign x "
                     "where the value does not matter",
                     place);
        free(place);
    }
    json_decref(netlist);
    kl_text_free(&text);
    kl_text_free(&log);
    return ok;
}

static void pass_on_warnings(const kl_staging *staging, kl_text *log)
{
    size_t shown = 0;
    for (char *rest = log->bytes; rest && shown < WARNINGS_SHOWN;) {
        const char *line = strsep(&rest, "\n");
        if (strstr(line, "implicitly declared") || strstr(line, "Resizing cell port") ||
            strstr(line, "out of bounds") || warns_of_z(line)) {
            char *message = kl_with_real_paths(staging, line);
            kl_warn("Yosys: %s", message);
            free(message);
            shown++;
        }
    }
}

static void restore_place(const kl_staging *staging, kl_arena *arena, const char **place)
{
    char *real = kl_with_real_paths(staging, *place);
    *place = kl_arena_string(arena, real);
    free(real);
}

/* Makes the module that the wrapper instantiates the top, under its plain name. */
static void unwrap(kl_hierarchy *hierarchy, const char *name)
{
    const kl_source_module *wrapper = &hierarchy->modules.items[hierarchy->top];
    hierarchy->top =
        wrapper->instances.count > 0
            ? kl_name_map_get(&hierarchy->module_index, wrapper->instances.items[0].type)
            : KL_NONE;
    if (hierarchy->top != KL_NONE) {
        hierarchy->modules.items[hierarchy->top].id =
            kl_arena_format(&hierarchy->arena, "\\%s", name);
    }
}

/* Yosys has them in cells_sim.v, which includes such files as cells_ff.vh and common_sim.vh. */
static bool is_among_models(const char *place)
{
    return !strstr(place, KL_FOLDER_LINK) && (strstr(place, "/cells_") || strstr(place, "_sim.v"));
}

static kl_hierarchy *read_hierarchy(const kl_staging *staging, const kl_design *design,
                                    kl_error *error)
{
    kl_text dump = {0};
    if (!kl_scratch_read_ending(staging->scratch, "design.il", "\nend\n", &dump, error)) {
        kl_text_free(&dump);
        return NULL;
    }
    kl_hierarchy *hierarchy = kl_hierarchy_parse(kl_text_string(&dump));
    kl_text_free(&dump);
    if (hierarchy->top != KL_NONE && design->parameters.count > 0) {
        unwrap(hierarchy, design->top);
    }
    if (hierarchy->top == KL_NONE) {
        kl_error_set(error, KL_BAD_INPUT, "%s: the top module %s is empty or missing", design->path,
                     design->top);
        kl_hierarchy_free(hierarchy);
        return NULL;
    }
    for (size_t i = 0; i < hierarchy->modules.count; i++) {
        kl_source_module *module = &hierarchy->modules.items[i];
        module->is_model = is_among_models(module->place);
        restore_place(staging, &hierarchy->arena, &module->place);
        for (size_t k = 0; k < module->instances.count; k++) {
            restore_place(staging, &hierarchy->arena, &module->instances.items[k].place);
        }
    }
    return hierarchy;
}

kl_hierarchy *kl_elaborate(const kl_design *design, const char *vendor, kl_error *error)
{
    if (!kl_is_simple_identifier(design->top)) {
        kl_error_set(error, KL_BAD_INPUT,
                     "%s: the top module '%s' needs a name of letters, digits, _ and $",
                     design->path, design->top);
        return NULL;
    }
    kl_scratch scratch;
    kl_text log = {0};
    kl_hierarchy *hierarchy = NULL;
    kl_staging staging = {.scratch = &scratch};
    reading read = {.staging = &staging, .design = design, .vendor = vendor};
    if (kl_scratch_open(&scratch, error) && kl_stage_sources(&staging, design, error) &&
        write_settings(&staging, design, error) && run_either_dialect(&read, &log, error) &&
        (!mentions_z(&log) || check_tri_states(&read, error))) {
        pass_on_warnings(&staging, &log);
        hierarchy = read_hierarchy(&staging, design, error);
    }
    if (hierarchy && !kl_check_sources(hierarchy, error)) {
        kl_hierarchy_free(hierarchy);
        hierarchy = NULL;
    }
    free(staging.files.items);
    kl_text_free(&log);
    kl_scratch_close(&scratch);
    return hierarchy;
}
