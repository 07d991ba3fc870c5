#include "traces/read/chipwhisperer.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/bounded_file.h"
#include "base/file.h"
#include "base/name_map.h"
#include "traces/read/npy.h"
#include "traces/read/trace_file.h"

enum {
    MAX_FILE_MIB = 16
};

/* The lines "KEY = VALUE" of a file. Keys are in lower case, and the first of a key counts. */
typedef struct {
    kl_text content;
    kl_name_map offsets; /* of the values in the content */
} settings;

/* Cuts the line in place, and drops the value's quotes. */
static void add_setting(settings *file, char *line)
{
    char *key = line + strspn(line, " \t");
    char *key_end = key + strcspn(key, " \t=");
    char *value = key_end + strspn(key_end, " \t");
    if (*value != '=') {
        return;
    }
    value += strspn(value, "= \t\"");
    for (char *end = value + strlen(value); end > value && strchr(" \t\"", end[-1]);) {
        *--end = '\0';
    }
    *key_end = '\0';
    for (char *letter = key; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    if (kl_name_map_get(&file->offsets, key) == KL_NONE) {
        kl_name_map_set(&file->offsets, key, (uint32_t)(value - file->content.bytes));
    }
}

/* Free the settings in any case. */
static bool read_settings(const char *path, settings *file, kl_error *error)
{
    *file = (settings){0};
    const bool ok = kl_read_bounded_text(path, MAX_FILE_MIB, &file->content, error);
    for (char *rest = file->content.bytes; ok && rest;) {
        add_setting(file, strsep(&rest, "\n"));
    }
    return ok;
}

static void free_settings(settings *file)
{
    kl_name_map_free(&file->offsets);
    kl_text_free(&file->content);
}

/* NULL when there is none. */
static char *setting(const settings *file, const char *key)
{
    const uint32_t offset = kl_name_map_get(&file->offsets, key);
    return offset == KL_NONE ? NULL : file->content.bytes + offset;
}

static char *numbered_setting(const settings *file, const char *key, size_t number)
{
    char *numbered = kl_format("%s%zu", key, number);
    char *value = setting(file, numbered);
    free(numbered);
    return value;
}

static char *path_beside(const char *path, const char *name)
{
    char *folder = kl_path_folder(path);
    char *joined = kl_path_join(strchr(path, '/') ? folder : "", name);
    free(folder);
    return joined;
}

bool kl_chipwhisperer_list_captures(const char *project, kl_name_list *paths, kl_error *error)
{
    settings content;
    const bool ok = read_settings(project, &content, error);
    const size_t count_before = paths->count;
    char *name = NULL;
    for (size_t i = 0; ok && (name = numbered_setting(&content, "tracefile", i)); i++) {
        for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\')) {
            *slash = '/';
        }
        const char *enabled = numbered_setting(&content, "enabled", i);
        if (!enabled || strcasecmp(enabled, "false") != 0) {
            KL_PUSH(*paths, path_beside(project, name));
        }
    }
    free_settings(&content);
    return ok && (paths->count > count_before ||
                  KL_FAIL(error, KL_BAD_INPUT, "%s lists no enabled 'tracefile'", project));
}

/* The arrays are allocated ahead, so rows beyond the capture's count are not data. */
static bool open_array(const char *stem, const char *name, uint64_t count, bool is_required,
                       kl_table **table, kl_error *error)
{
    char *path = kl_format("%s%s.npy", stem, name);
    bool ok = true;
    if (is_required || kl_path_exists(path)) {
        *table = kl_npy_open(kl_stream_open_file(path, error), path, error);
        ok = *table != NULL;
    }
    if (*table && !(*table)->unusable) {
        ok = (*table)->rows >= count ||
             KL_FAIL(error, KL_BAD_INPUT, "%s has %" PRIu64 " rows, but numTraces is %" PRIu64,
                     path, (*table)->rows, count);
        (*table)->rows = count;
    }
    free(path);
    return ok;
}

static bool open_arrays(kl_trace_file *file, const char *prefix, uint64_t count, kl_error *error)
{
    static const char *const field_arrays[] = {"textin", "textout", "keylist"};
    char *stem = path_beside(file->path, prefix);
    bool ok = open_array(stem, "traces", count, true, &file->samples, error);
    for (kl_trace_field field = 0; ok && field < KL_COUNT(field_arrays); field++) {
        if (kl_field_is_sought(file->request, field)) {
            ok = open_array(stem, field_arrays[field], count, false, &file->fields[field], error);
        }
    }
    free(stem);
    return ok;
}

bool kl_open_chipwhisperer(kl_trace_file *file, kl_error *error)
{
    settings content;
    bool ok = read_settings(file->path, &content, error);
    const char *prefix = setting(&content, "prefix");
    const char *count = setting(&content, "numtraces");
    if (ok && (!prefix || !count || count[strspn(count, "0123456789")] != '\0')) {
        ok = KL_FAIL(error, KL_BAD_INPUT,
                     "%s is not a ChipWhisperer capture: it needs 'prefix' and 'numTraces'",
                     file->path);
    }
    ok = ok && open_arrays(file, prefix, strtoull(count, NULL, 10), error);
    free_settings(&content);
    return ok;
}
