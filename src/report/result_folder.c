#include "report/result_folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/temporary_folder.h"

/* A file of that name may also be the user's. */
static bool holds_result(const char *folder)
{
    char *path = kl_path_join(folder, KL_RESULT_FILE);
    struct stat status;
    kl_error ignored;
    json_t *result =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) ? kl_json_read(path, &ignored) : NULL;
    const bool is_ours = json_object_get(json_object_get(result, "tools"), "keylathe") != NULL;
    json_decref(result);
    free(path);
    return is_ours;
}

/* A name that is taken there shows that the file here is from a run that did not finish. */
static bool set_aside(const char *folder, const char *earlier, const char *name, kl_error *error)
{
    char *from = kl_path_join(folder, name);
    char *to = kl_path_join(earlier, name);
    const bool ok =
        kl_is_folder(from) || (kl_path_exists(to) ? unlink(from) : rename(from, to)) == 0 ||
        errno == ENOENT ||
        KL_FAIL(error, KL_SYSTEM_FAILED, "cannot set %s aside: %s", from, strerror(errno));
    free(to);
    free(from);
    return ok;
}

bool kl_result_folder_begin(const char *folder, const char *const *names, kl_error *error)
{
    if (!folder) {
        return true;
    }
    if (!kl_make_folders(folder, error)) {
        return false;
    }
    if (access(folder, W_OK | X_OK) != 0) {
        return KL_FAIL(error, KL_SYSTEM_FAILED, "cannot write in %s: %s", folder, strerror(errno));
    }
    kl_remove_abandoned_drafts(folder);
    char *earlier = kl_path_join(folder, KL_EARLIER_FOLDER);
    bool ok = true;
    if (holds_result(folder)) {
        kl_remove_tree(earlier);
        ok = kl_make_folders(earlier, error) && set_aside(folder, earlier, KL_RESULT_FILE, error);
    }
    if (ok && kl_is_folder(earlier)) {
        ok = set_aside(folder, earlier, KL_REPORT_FILE, error);
        for (; ok && names && *names; names++) {
            ok = set_aside(folder, earlier, *names, error);
        }
    }
    free(earlier);
    return ok;
}

void kl_result_folder_end(const char *folder)
{
    char *earlier = kl_path_join(folder, KL_EARLIER_FOLDER);
    kl_remove_tree(earlier);
    free(earlier);
}

static int is_other_entry(const struct dirent *entry)
{
    const char *name = entry->d_name;
    return strcmp(name, ".") != 0 && strcmp(name, "..") != 0 &&
           strcmp(name, KL_EARLIER_FOLDER) != 0 && strcmp(name, KL_RESULT_FILE) != 0;
}

static bool is_later(struct timespec time, struct timespec other)
{
    return time.tv_sec != other.tv_sec ? time.tv_sec > other.tv_sec : time.tv_nsec > other.tv_nsec;
}

static bool was_written_after(const char *folder, struct timespec moment)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_other_entry, NULL);
    bool written = count < 0;
    for (int i = 0; i < count; i++) {
        char *path = kl_path_join(folder, entries[i]->d_name);
        struct stat status;
        written |= lstat(path, &status) == 0 && is_later(status.st_mtim, moment);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return written;
}

static bool move_back(const char *folder, const char *earlier, const char *name)
{
    char *from = kl_path_join(earlier, name);
    char *to = kl_path_join(folder, name);
    const bool ok = rename(from, to) == 0;
    free(to);
    free(from);
    return ok;
}

/* The result goes last, since it vouches for the rest. */
static bool move_all_back(const char *folder, const char *earlier)
{
    struct dirent **entries = NULL;
    const int count = scandir(earlier, &entries, is_other_entry, NULL);
    bool ok = count >= 0;
    for (int i = 0; i < count; i++) {
        ok = ok && move_back(folder, earlier, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return ok && move_back(folder, earlier, KL_RESULT_FILE);
}

bool kl_result_folder_restore(const char *folder)
{
    char *earlier = kl_path_join(folder, KL_EARLIER_FOLDER);
    char *result = kl_path_join(earlier, KL_RESULT_FILE);
    struct stat moved; /* its time of change is when it was set aside */
    const bool ok = lstat(result, &moved) == 0 && !was_written_after(folder, moved.st_ctim) &&
                    move_all_back(folder, earlier);
    if (ok) {
        rmdir(earlier);
    }
    free(result);
    free(earlier);
    return ok;
}

static void save_elsewhere(const char *name, const kl_text *text, kl_error *error)
{
    kl_temporary_folder folder;
    kl_error ignored;
    if (kl_temporary_folder_open(&folder, NULL, &ignored)) {
        char *path = kl_path_join(folder.path, name);
        if (kl_write_text(path, text, &ignored)) {
            kl_error_set(error, error->status, "%s; the result is kept for a week as %s",
                         error->message, path);
            kl_temporary_folder_keep(&folder);
        }
        free(path);
    }
    kl_temporary_folder_remove(&folder);
}

bool kl_rescue_result(const json_t *result, kl_error *error)
{
    kl_text text = {0};
    kl_json_format(&text, result);
    save_elsewhere(KL_RESULT_FILE, &text, error);
    kl_text_free(&text);
    const char *failure = kl_json_string(result, "failure");
    const char *verdict = *failure ? failure : kl_json_string(result, "verdict");
    if (*verdict) {
        kl_error_set(error, error->status, "%s; its verdict was: %s", error->message, verdict);
    }
    return false;
}

bool kl_write_or_rescue(const char *path, const kl_text *text, kl_error *error)
{
    if (kl_write_text(path, text, error)) {
        return true;
    }
    const char *slash = strrchr(path, '/');
    save_elsewhere(slash ? slash + 1 : path, text, error);
    return false;
}
