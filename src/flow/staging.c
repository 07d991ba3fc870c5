#include "flow/staging.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/name_map.h"

#define SOURCE_NAME "/kl-source.v"
/* Only Yosys knows which includes its conditions skip. So one that is nested too deep becomes an
 * unknown macro, which fails if it is reached, and which ends all further inclusion. */
#define TOO_DEEP "KEYLATHE_INCLUDES_ITSELF"

enum {
    DEEPEST_INCLUDE = 32
};

char *kl_with_real_paths(const kl_staging *staging, const char *text)
{
    kl_text result = {0};
    for (const char *link; (link = strstr(text, KL_FOLDER_LINK));) {
        kl_text_append(&result, text, (size_t)(link - text));
        char *end = NULL;
        const size_t number = strtoul(link + strlen(KL_FOLDER_LINK), &end, 10);
        const char *path = staging->files.items[KL_MIN(number, staging->files.count - 1)].path;
        const bool is_source = kl_starts_with(end, SOURCE_NAME);
        char *folder = kl_path_folder(path);
        kl_text_add(&result, is_source ? path : folder);
        free(folder);
        text = is_source ? end + strlen(SOURCE_NAME) : end;
    }
    const char *too_deep = strstr(text, TOO_DEEP) ? strstr(text, ": ") : NULL;
    kl_text_append(&result, text, too_deep ? (size_t)(too_deep - text) : strlen(text));
    kl_text_add(&result, too_deep
                             ? ": this `include leads back to its own file without end; remove "
                               "it, or guard the file with `ifndef"
                             : "");
    return result.bytes;
}

static bool add_file(kl_staging *staging, const char *path, kl_error *error)
{
    kl_arena *arena = &staging->scratch->arena;
    const char *name = kl_arena_format(arena, KL_FOLDER_LINK "%zu", staging->files.count);
    KL_PUSH(staging->files, (kl_staged_file){.path = kl_arena_string(arena, path)});
    char *folder = kl_path_folder(path);
    char *absolute = realpath(folder, NULL);
    const bool ok = kl_scratch_link(staging->scratch, name, absolute ? absolute : folder, error);
    free(absolute);
    free(folder);
    return ok;
}

/* The real path of a file with this name beside file `number`, to free(), or NULL. */
static char *find_beside(const kl_staging *staging, uint32_t number, const char *name)
{
    char *folder = kl_path_folder(staging->files.items[number].path);
    char *path = kl_path_join(folder, name);
    char *real = kl_is_folder(path) ? NULL : realpath(path, NULL);
    free(path);
    free(folder);
    return real;
}

/* `found` becomes KL_NONE when there is no such file, which Yosys then reports if it matters. */
static bool look_up(kl_staging *staging, uint32_t asker, const char *name, uint32_t *found,
                    kl_error *error)
{
    char *path = find_beside(staging, asker, name);
    for (uint32_t i = 0; !path && i < staging->searched_count; i++) {
        path = find_beside(staging, staging->search_order[i], name);
    }
    *found = path ? (uint32_t)staging->files.count : KL_NONE;
    for (uint32_t number = 0; path && number < staging->files.count; number++) {
        *found = strcmp(staging->files.items[number].path, path) == 0 ? number : *found;
    }
    const bool ok = *found != staging->files.count || add_file(staging, path, error);
    free(path);
    return ok;
}

/* A directive or a task, and the name of its file. */
typedef struct {
    bool is_include;
    const char *start;
    const char *argument; /* the name in quotes, or the macro that stands for it */
    const char *end;
    const char *name;
} file_mention;

static bool read_macro_argument(kl_staging *staging, file_mention *mention)
{
    const char *macro = mention->argument + 1;
    mention->end = macro + kl_macro_name_length(macro);
    mention->name = kl_name_macros_ask(&staging->macros, macro);
    return mention->name != NULL;
}

static bool read_mention(kl_staging *staging, const char *at, file_mention *mention)
{
    const bool is_include = kl_starts_with(at, "`include");
    if (!is_include && !kl_starts_with(at, "$readmem")) {
        return false;
    }
    const char *argument = at + strlen("`include");
    argument += strspn(argument, is_include ? " \t" : "hb \t(");
    *mention = (file_mention){.is_include = is_include, .start = at, .argument = argument};
    if (is_include && *argument == '`') {
        return read_macro_argument(staging, mention);
    }
    const size_t length = *argument == '"' ? strcspn(argument + 1, "\"\n") : 0;
    if (length == 0 || argument[length + 1] != '"') {
        return false;
    }
    mention->name = kl_arena_substring(&staging->scratch->arena, argument + 1, length);
    mention->end = argument + length + 2;
    return true;
}

/* The next one outside comments and strings. Macros defined on the way are noted. */
static bool find_mention(kl_staging *staging, const char *at, file_mention *mention)
{
    while (*(at += strcspn(at, "/\"`$\\")) && !read_mention(staging, at, mention)) {
        if (kl_starts_with(at, "`define")) {
            kl_name_macros_define(&staging->macros, at + strlen("`define"));
        }
        if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '"') {
            at += 1 + strcspn(at + 1, "\"\n");
            at += *at == '"';
        } else {
            at += at[0] == '\\' ? strcspn(at, " \t\n") : 1;
        }
    }
    return *at != '\0';
}

static bool copy_source(kl_staging *staging, uint32_t number, uint32_t depth, kl_error *error);

static bool copy_contents(kl_staging *staging, uint32_t number, kl_error *error)
{
    kl_text contents = {0};
    const char *name = kl_arena_format(&staging->scratch->arena, "contents%u.mem", number);
    const bool ok = kl_read_text_file(staging->files.items[number].path, &contents, error) &&
                    kl_scratch_write(staging->scratch, name, kl_text_string(&contents), error);
    kl_text_free(&contents);
    return ok;
}

/* Appends the mention, pointed at the copy of its file. */
static bool redirect(kl_staging *staging, uint32_t asker, uint32_t depth,
                     const file_mention *mention, kl_text *copy, kl_error *error)
{
    uint32_t number = KL_NONE;
    if (!look_up(staging, asker, mention->name, &number, error)) {
        return false;
    }
    if (number == KL_NONE) {
        kl_text_append(copy, mention->start, (size_t)(mention->end - mention->start));
        return true;
    }
    if (!mention->is_include) {
        kl_text_append(copy, mention->start, (size_t)(mention->argument - mention->start));
        kl_text_printf(copy, "\"contents%u.mem\"", number);
        return copy_contents(staging, number, error);
    }
    if (*mention->argument == '`') {
        /* It stays an error to use a macro whose definition was skipped. */
        const char *macro = mention->argument + 1;
        const int length = (int)(mention->end - macro);
        kl_text_printf(copy, "`ifndef %.*s `%.*s `endif ", length, macro, length, macro);
    }
    if (depth == DEEPEST_INCLUDE) {
        kl_text_add(copy, "`" TOO_DEEP " `define " TOO_DEEP "_SEEN");
        return true;
    }
    kl_text_printf(copy, "`ifndef " TOO_DEEP "_SEEN `include \"source%u-%u.v\" `endif", number,
                   depth + 1);
    return copy_source(staging, number, depth + 1, error);
}

static bool copy_source(kl_staging *staging, uint32_t number, uint32_t depth, kl_error *error)
{
    kl_staged_file *file = &staging->files.items[number];
    if ((file->depths >> depth) & 1) {
        return true;
    }
    file->depths |= (uint64_t)1 << depth;
    kl_text source = {0};
    kl_text copy = {0};
    kl_text_printf(&copy, "`line 1 \"" KL_FOLDER_LINK "%u" SOURCE_NAME "\" 0\n", number);
    bool ok = kl_read_text_file(file->path, &source, error);
    const char *rest = kl_text_string(&source);
    for (file_mention mention; ok && find_mention(staging, rest, &mention);) {
        kl_text_append(&copy, rest, (size_t)(mention.start - rest));
        ok = redirect(staging, number, depth, &mention, &copy, error);
        rest = mention.end;
    }
    kl_text_printf(&copy, "%s\n", rest);
    const char *name = kl_arena_format(&staging->scratch->arena, "source%u-%u.v", number, depth);
    ok = ok && kl_scratch_write(staging->scratch, name, copy.bytes, error);
    kl_text_free(&copy);
    kl_text_free(&source);
    return ok;
}

static bool copy_sources(kl_staging *staging, const kl_design *design, kl_error *error)
{
    for (size_t i = 0; i < staging->files.count; i++) {
        staging->files.items[i].depths = 0;
    }
    for (uint32_t i = 0; i < design->defines.count; i++) {
        const kl_source_setting *macro = &design->defines.items[i];
        kl_name_macros_define(&staging->macros, kl_arena_format(&staging->scratch->arena, "%s %s",
                                                                macro->name, macro->value));
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < design->source_count; i++) {
        ok = copy_source(staging, i, 0, error);
    }
    return ok;
}

bool kl_stage_sources(kl_staging *staging, const kl_design *design, kl_error *error)
{
    kl_arena *arena = &staging->scratch->arena;
    bool ok = true;
    for (uint32_t i = 0; ok && i < design->source_count; i++) {
        ok = add_file(staging, design->sources[i], error);
    }
    for (uint32_t i = 0; ok && i < design->include_dir_count; i++) {
        ok = add_file(staging, kl_arena_format(arena, "%s/any", design->include_dirs[i]), error);
    }
    ok = ok && add_file(staging, design->path, error);
    const uint32_t count = staging->searched_count = (uint32_t)staging->files.count;
    staging->search_order = kl_arena_alloc(arena, count, sizeof *staging->search_order);
    for (uint32_t i = 0; i < count; i++) {
        staging->search_order[i] = (design->source_count + i) % count;
    }
    ok = ok && copy_sources(staging, design, error);
    /* The second time, every include of a macro is left to Yosys. */
    ok = ok && (!staging->macros.in_doubt || copy_sources(staging, design, error));
    kl_name_macros_free(&staging->macros);
    return ok;
}
