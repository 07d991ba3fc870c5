/* Puts a set of generated files into a folder. Declared in file_set.h. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/json.h"
#include "base/temporary_folder.h"
#include "cores/file_set.h"

static const char manifest_name[] = ".keylathe-manifest.json";

/* Digests by file name. Without a readable manifest, every file counts as the user's. */
static json_t *read_manifest(const char *path)
{
    kl_error ignored;
    json_t *manifest = kl_json_read(path, &ignored);
    json_t *digests = json_incref(json_object_get(manifest, "sha256"));
    json_decref(manifest);
    return digests;
}

static json_t *digests_of(const kl_file_set *files)
{
    json_t *digests = json_object();
    for (size_t i = 0; i < files->count; i++) {
        const kl_text *content = &files->items[i].content;
        const kl_digest digest = kl_digest_of(kl_text_string(content), content->length);
        json_object_set_new(digests, files->items[i].name, json_string(digest.hex));
    }
    return digests;
}

/* Whether the file exists with content that neither set of digests gives it. */
static bool is_users_work(const char *folder, const char *name, const json_t *before,
                          const json_t *after)
{
    char *path = kl_path_join(folder, name);
    kl_text content = {0};
    kl_error ignored;
    bool changed = kl_path_exists(path);
    if (changed && kl_read_file(path, &content, &ignored)) {
        const kl_digest digest = kl_digest_of(kl_text_string(&content), content.length);
        changed = strcmp(digest.hex, kl_json_string(before, name)) != 0 &&
                  strcmp(digest.hex, kl_json_string(after, name)) != 0;
    }
    kl_text_free(&content);
    free(path);
    return changed;
}

static bool check_nothing_is_lost(const kl_file_set *files, const char *folder,
                                  const json_t *before, const json_t *after, kl_error *error)
{
    kl_text names = {0};
    for (size_t i = 0; i < files->count; i++) {
        if (is_users_work(folder, files->items[i].name, before, after)) {
            kl_text_add_item(&names, files->items[i].name);
        }
    }
    const bool ok = names.length == 0 ||
                    KL_FAIL(error, KL_BAD_INPUT,
                            "nothing was written, because that would overwrite your changes in %s "
                            "(choose another folder, or pass --force): %s",
                            folder, kl_text_string(&names));
    kl_text_free(&names);
    return ok;
}

/* A folder is read through its JSON files, such as design.json. */
static bool is_description(const char *name)
{
    const char *ending = strrchr(name, '.');
    return ending && strcmp(ending, ".json") == 0;
}

static void remove_stale_files(const char *folder, json_t *before, const json_t *after,
                               bool descriptions)
{
    for (void *at = json_object_iter(before); at; at = json_object_iter_next(before, at)) {
        const char *name = json_object_iter_key(at);
        const bool is_inside = name[0] != '/' && !strstr(name, "..");
        if (!is_inside || json_object_get(after, name) || is_description(name) != descriptions) {
            continue;
        }
        char *path = kl_path_join(folder, name);
        if (is_users_work(folder, name, before, after)) {
            kl_warn("%s is no longer part of the design; it stays because you changed it", path);
        } else {
            unlink(path);
        }
        free(path);
    }
}

static void remove_replaced_files(const kl_file_set *files, const char *folder, bool descriptions)
{
    for (size_t i = 0; i < files->count; i++) {
        if (is_description(files->items[i].name) == descriptions) {
            char *path = kl_path_join(folder, files->items[i].name);
            unlink(path);
            free(path);
        }
    }
}

static char *staged_path(const kl_temporary_folder *stage, size_t index)
{
    return kl_format("%s/%zu", stage->path, index);
}

/* Also makes the subfolders, so that a full disk shows before any old file is gone. */
static bool stage_files(const kl_file_set *files, const char *folder,
                        const kl_temporary_folder *stage, kl_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++) {
        char *staged = staged_path(stage, i);
        char *path = kl_path_join(folder, files->items[i].name);
        char *subfolder = kl_path_folder(path);
        ok = kl_make_folders(subfolder, error) &&
             kl_write_text(staged, &files->items[i].content, error);
        if (!ok) {
            kl_error_prefix(error, "no file in %s was changed", folder);
        }
        free(subfolder);
        free(path);
        free(staged);
    }
    return ok;
}

static bool move_in(const kl_file_set *files, const char *folder, const kl_temporary_folder *stage,
                    bool descriptions, kl_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++) {
        if (is_description(files->items[i].name) == descriptions) {
            char *staged = staged_path(stage, i);
            char *path = kl_path_join(folder, files->items[i].name);
            /* A subfolder may be a link to another disk. */
            ok = rename(staged, path) == 0 || kl_write_text(path, &files->items[i].content, error);
            free(path);
            free(staged);
        }
    }
    return ok;
}

static bool write_manifest(const char *path, json_t *digests, kl_error *error)
{
    json_t *manifest = json_pack("{s:i, s:O}", "format", 1, "sha256", digests);
    const bool ok = kl_json_write(path, manifest, error);
    json_decref(manifest);
    return ok;
}

/* The old files all go before a new one comes, and the descriptions go first and come last. So
 * after a kill the folder holds files of one design, and reads as a design only if it is whole. */
static bool replace_files(const kl_file_set *files, const char *folder, json_t *before,
                          json_t *after, kl_error *error)
{
    kl_temporary_folder stage;
    if (!kl_temporary_folder_open(&stage, folder, error)) {
        return false;
    }
    char *staged_manifest = kl_path_join(stage.path, manifest_name);
    char *manifest_path = kl_path_join(folder, manifest_name);
    bool ok =
        stage_files(files, folder, &stage, error) && write_manifest(staged_manifest, after, error);
    if (ok) {
        remove_replaced_files(files, folder, true);
        remove_stale_files(folder, before, after, true);
        remove_replaced_files(files, folder, false);
        remove_stale_files(folder, before, after, false);
        ok = (rename(staged_manifest, manifest_path) == 0 ||
              KL_FAIL(error, KL_SYSTEM_FAILED, "cannot write %s: %s", manifest_path,
                      strerror(errno))) &&
             move_in(files, folder, &stage, false, error) &&
             move_in(files, folder, &stage, true, error);
    }
    free(manifest_path);
    free(staged_manifest);
    kl_temporary_folder_remove(&stage);
    return ok;
}

bool kl_file_set_write(const kl_file_set *files, const char *folder, bool force, kl_error *error)
{
    char *manifest_path = kl_path_join(folder, manifest_name);
    json_t *before = read_manifest(manifest_path);
    json_t *after = digests_of(files);
    const bool ok = (force || check_nothing_is_lost(files, folder, before, after, error)) &&
                    replace_files(files, folder, before, after, error);
    json_decref(after);
    json_decref(before);
    free(manifest_path);
    return ok;
}
