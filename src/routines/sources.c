/* Sources that are compiled into Keylathe. Declared in routine.h. */
#include "routines/routine.h"

#include <string.h>

#include "base/embedded.h"

extern const kl_embedded_file kl_firmware_sources[];
extern const kl_embedded_file kl_library_sources[];
extern const kl_embedded_file kl_library_headers[];

static bool refuse_missing(const char *path, kl_error *error)
{
    return KL_FAIL(error, KL_SYSTEM_FAILED, "this build of Keylathe lacks the source %s", path);
}

/* False when the file is there already. */
static bool add_once(kl_file_set *files, const char *name, const char *text)
{
    if (kl_file_set_find(files, name)) {
        return false;
    }
    kl_text_add(kl_file_set_add(files, "%s", name), text);
    return true;
}

bool kl_routine_add_source(kl_routine_product *product, const char *path, kl_error *error)
{
    const char *text = kl_embedded_text(kl_firmware_sources, path);
    if (!text) {
        return refuse_missing(path, error);
    }
    const char *folder = kl_starts_with(path, "support/") ? "support" : "src";
    add_once(&product->files, kl_arena_format(&product->arena, "%s/%s", folder, basename(path)),
             text);
    return true;
}

bool kl_routine_add_sources(kl_routine_product *product, const char *const *paths, kl_error *error)
{
    for (; *paths; paths++) {
        if (!kl_routine_add_source(product, *paths, error)) {
            return false;
        }
    }
    return true;
}

bool kl_routine_add_library(kl_routine_product *product, const char *path, kl_error *error)
{
    static const char directive[] = "#include \"";
    const bool is_public = kl_starts_with(path, "keylathe/");
    const char *text = kl_embedded_text(is_public ? kl_library_headers : kl_library_sources, path);
    if (!text) {
        return refuse_missing(path, error);
    }
    if (!add_once(&product->files, kl_arena_format(&product->arena, "library/%s", path), text)) {
        return true;
    }
    bool ok = true;
    for (const char *at = strstr(text, directive); ok && at; at = strstr(at, directive)) {
        at += strlen(directive);
        const char *header = kl_arena_substring(&product->arena, at, strcspn(at, "\""));
        ok = kl_routine_add_library(product, header, error);
    }
    return ok;
}
