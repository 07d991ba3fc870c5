#include "flow/elaborate.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "flow/tool.h"

/* Yosys reads a copy of source N, which claims to be "FOLDER_LINK<N>/SOURCE_NAME". The link leads
 * to the source's real folder, where `include and $readmemh look. The last link is the design's. */
#define FOLDER_LINK "kl-folder-"
#define SOURCE_NAME "kl-source.v"

enum {
    WARNINGS_SHOWN = 10
};

static const char *path_of(const kl_design *design, size_t index)
{
    return index < design->source_count ? design->sources[index] : design->path;
}

/* To free(). */
static char *with_real_paths(const kl_design *design, const char *text)
{
    kl_text result = {0};
    for (const char *link; (link = strstr(text, FOLDER_LINK));) {
        kl_text_append(&result, text, (size_t)(link - text));
        char *end = NULL;
        const char *path = path_of(design, strtoul(link + strlen(FOLDER_LINK), &end, 10));
        const bool is_source = strncmp(end, "/" SOURCE_NAME, strlen("/" SOURCE_NAME)) == 0;
        char *folder = kl_path_folder(path);
        kl_text_add(&result, is_source ? path : folder);
        free(folder);
        text = is_source ? end + strlen("/" SOURCE_NAME) : end;
    }
    kl_text_append(&result, text, strlen(text) + 1);
    return result.bytes;
}

static bool link_folder(kl_scratch *scratch, const kl_design *design, uint32_t index,
                        kl_error *error)
{
    char *folder = kl_path_folder(path_of(design, index));
    char *absolute = realpath(folder, NULL);
    const char *name = kl_arena_format(&scratch->arena, FOLDER_LINK "%u", index);
    const bool ok = kl_scratch_link(scratch, name, absolute ? absolute : folder, error);
    free(absolute);
    free(folder);
    return ok;
}

static bool copy_source(kl_scratch *scratch, const kl_design *design, uint32_t index,
                        kl_error *error)
{
    kl_text source = {0};
    bool ok = kl_read_text_file(design->sources[index], &source, error);
    if (ok) {
        char *copy = kl_format("`line 1 \"" FOLDER_LINK "%u/" SOURCE_NAME "\" 0\n%s\n", index,
                               kl_text_string(&source));
        const char *name = kl_arena_format(&scratch->arena, "source%u.v", index);
        ok = kl_scratch_write(scratch, name, copy, error);
        free(copy);
    }
    kl_text_free(&source);
    return ok;
}

static bool stage_sources(kl_scratch *scratch, const kl_design *design, kl_error *error)
{
    for (uint32_t i = 0; i < design->source_count; i++) {
        if (!copy_source(scratch, design, i, error) || !link_folder(scratch, design, i, error)) {
            return false;
        }
    }
    return link_folder(scratch, design, design->source_count, error);
}

static bool is_system_verilog(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && (strcasecmp(ending, ".sv") == 0 || strcasecmp(ending, ".svh") == 0);
}

static bool run_yosys(kl_scratch *scratch, const kl_design *design, const char *vendor,
                      bool all_system_verilog, kl_text *log, kl_error *error)
{
    kl_text script = {0};
    if (vendor) {
        kl_text_printf(&script, "read_verilog -defer +/%s/cells_sim.v\n", vendor);
    }
    for (uint32_t i = 0; i < design->source_count; i++) {
        const bool system_verilog = all_system_verilog || is_system_verilog(design->sources[i]);
        kl_text_printf(&script, "read_verilog -defer%s -I" FOLDER_LINK "%u",
                       system_verilog ? " -sv" : "", i);
        for (uint32_t other = design->source_count + 1; other-- > 0;) {
            kl_text_printf(&script, " -I" FOLDER_LINK "%u", other);
        }
        kl_text_printf(&script, " source%u.v\n", i);
    }
    /* Unlike write_rtlil, dump keeps the order of the source. It writes a 'z' as an 'x', so
     * tri-state buffers are made cells first, to be refused later. */
    kl_text_printf(&script, "hierarchy -top \\%s\ntribuf\ndump -o design.il\n", design->top);
    kl_text_free(log);
    const bool ok = kl_yosys_run(scratch, script.bytes, log, error);
    kl_text_free(&script);
    return ok;
}

/* SystemVerilog is often saved as .v, while plain Verilog may use its keywords as names. */
static bool run_either_dialect(kl_scratch *scratch, const kl_design *design, const char *vendor,
                               kl_text *log, kl_error *error)
{
    if (run_yosys(scratch, design, vendor, false, log, error)) {
        return true;
    }
    if (error->status != KL_BAD_INPUT) {
        return false;
    }
    kl_error second;
    if (run_yosys(scratch, design, vendor, true, log, &second)) {
        return true;
    }
    char *message = with_real_paths(design, error->message);
    kl_error_set(error, KL_BAD_INPUT, "%s", message);
    if (!strstr(message, "/")) {
        kl_error_prefix(error, "%s", design->path);
    }
    free(message);
    return false;
}

static void pass_on_warnings(const kl_design *design, kl_text *log)
{
    size_t shown = 0;
    for (char *rest = log->bytes; rest && shown < WARNINGS_SHOWN;) {
        const char *line = strsep(&rest, "\n");
        if (strstr(line, "implicitly declared") || strstr(line, "Resizing cell port") ||
            strstr(line, "out of bounds") ||
            (strstr(line, "tri-state") && strstr(line, FOLDER_LINK))) {
            char *message = with_real_paths(design, line);
            kl_warn("Yosys: %s", message);
            free(message);
            shown++;
        }
    }
}

static void restore_place(const kl_design *design, kl_arena *arena, const char **place)
{
    char *real = with_real_paths(design, *place);
    *place = kl_arena_string(arena, real);
    free(real);
}

static kl_hierarchy *read_hierarchy(kl_scratch *scratch, const kl_design *design, kl_error *error)
{
    kl_text dump = {0};
    if (!kl_scratch_read(scratch, "design.il", &dump, error)) {
        return NULL;
    }
    kl_hierarchy *hierarchy = kl_hierarchy_parse(kl_text_string(&dump));
    kl_text_free(&dump);
    if (hierarchy->top == KL_NONE) {
        kl_error_set(error, KL_BAD_INPUT, "%s: the top module %s is empty", design->path,
                     design->top);
        kl_hierarchy_free(hierarchy);
        return NULL;
    }
    for (size_t i = 0; i < hierarchy->modules.count; i++) {
        kl_source_module *module = &hierarchy->modules.items[i];
        module->is_model = !strstr(module->place, FOLDER_LINK) && strstr(module->place, "/cells_");
        restore_place(design, &hierarchy->arena, &module->place);
        for (size_t k = 0; k < module->instances.count; k++) {
            restore_place(design, &hierarchy->arena, &module->instances.items[k].place);
        }
    }
    return hierarchy;
}

kl_hierarchy *kl_elaborate(const kl_design *design, const char *vendor, kl_error *error)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$";
    if (design->top[strspn(design->top, plain)] != '\0') {
        kl_error_set(error, KL_BAD_INPUT,
                     "%s: the top module '%s' needs a name of letters, digits, _ and $",
                     design->path, design->top);
        return NULL;
    }
    kl_scratch scratch;
    kl_text log = {0};
    kl_hierarchy *hierarchy = NULL;
    if (kl_scratch_open(&scratch, error) && stage_sources(&scratch, design, error) &&
        run_either_dialect(&scratch, design, vendor, &log, error)) {
        pass_on_warnings(design, &log);
        hierarchy = read_hierarchy(&scratch, design, error);
    }
    kl_text_free(&log);
    kl_scratch_close(&scratch);
    return hierarchy;
}
