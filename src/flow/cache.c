#include "flow/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"

/* An entry is one line, "MAGIC KEY CHECKSUM", and then its content. */
#define MAGIC "keylathe-cache-1"

char *kl_cache_folder(void)
{
    const char *cache_home = getenv("XDG_CACHE_HOME");
    if (cache_home && *cache_home) {
        return kl_path_join(cache_home, "keylathe");
    }
    const char *home = getenv("HOME");
    return home && *home ? kl_path_join(home, ".cache/keylathe") : NULL;
}

static char *entry_path(const kl_cache_key *key, const char *ending)
{
    char *folder = kl_cache_folder();
    char *path =
        folder ? kl_format("%s/" KL_VERSION "/%s/%s%s", folder, key->kind, key->digest.hex, ending)
               : NULL;
    free(folder);
    return path;
}

static char *header_of(const kl_cache_key *key, const char *bytes, size_t length)
{
    const kl_digest checksum = kl_digest_of(bytes, length);
    return kl_format(MAGIC " %s %s\n", key->digest.hex, checksum.hex);
}

bool kl_cache_read(const kl_cache_key *key, kl_text *content)
{
    char *path = entry_path(key, "");
    kl_text entry = {0};
    kl_error ignored;
    const char *line_end =
        path && kl_read_file(path, &entry, &ignored) ? strchr(kl_text_string(&entry), '\n') : NULL;
    bool sound = false;
    if (line_end) {
        const size_t length = entry.length - (size_t)(line_end + 1 - entry.bytes);
        char *header = header_of(key, line_end + 1, length);
        sound = strncmp(entry.bytes, header, strlen(header)) == 0;
        if (sound) {
            kl_text_append(content, line_end + 1, length);
        }
        free(header);
    }
    kl_text_free(&entry);
    free(path);
    return sound;
}

void kl_cache_write(const kl_cache_key *key, const kl_text *content)
{
    static atomic_flag warned = ATOMIC_FLAG_INIT;
    char *path = entry_path(key, "");
    char *header = header_of(key, kl_text_string(content), content->length);
    kl_error error = {.message = "neither XDG_CACHE_HOME nor HOME is set"};
    kl_output_file file;
    bool ok = path && kl_output_open(&file, path, &error);
    if (ok) {
        fputs(header, file.stream);
        fwrite(kl_text_string(content), 1, content->length, file.stream);
        ok = kl_output_commit(&file, &error);
    }
    if (!ok && !atomic_flag_test_and_set(&warned)) {
        kl_warn("results are not cached: %s", error.message);
    }
    free(header);
    free(path);
}

/* Without a lock file the work may be done twice, which is harmless. */
bool kl_cache_lock_take(kl_cache_lock *lock, const kl_cache_key *key, bool wait)
{
    lock->descriptor = -1;
    char *path = entry_path(key, ".lock");
    char *folder = path ? kl_path_folder(path) : NULL;
    kl_error ignored;
    if (folder && kl_make_folders(folder, &ignored)) {
        lock->descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    }
    free(folder);
    free(path);
    while (lock->descriptor >= 0 && flock(lock->descriptor, LOCK_EX | (wait ? 0 : LOCK_NB)) != 0) {
        const int reason = errno;
        if (reason != EINTR) {
            kl_cache_lock_release(lock);
            return reason != EWOULDBLOCK;
        }
    }
    return true;
}

void kl_cache_lock_release(kl_cache_lock *lock)
{
    if (lock->descriptor >= 0) {
        /* Closing is not enough while a child of another thread still shares the descriptor. */
        flock(lock->descriptor, LOCK_UN);
        close(lock->descriptor);
    }
    lock->descriptor = -1;
}

static bool obtain(const kl_cache_key *key, bool wait, kl_cache_producer *produce, void *context,
                   kl_text *content, kl_error *error)
{
    if (kl_cache_read(key, content)) {
        return true;
    }
    kl_cache_lock lock;
    if (!kl_cache_lock_take(&lock, key, wait)) {
        return false;
    }
    bool ok = kl_cache_read(key, content);
    if (!ok && produce(context, content, error)) {
        kl_cache_write(key, content);
        ok = true;
    }
    kl_cache_lock_release(&lock);
    return ok;
}

bool kl_cache_obtain(const kl_cache_key *key, kl_cache_producer *produce, void *context,
                     kl_text *content, kl_error *error)
{
    return obtain(key, true, produce, context, content, error);
}

bool kl_cache_obtain_unless_busy(const kl_cache_key *key, kl_cache_producer *produce, void *context,
                                 kl_text *content, kl_error *error)
{
    return obtain(key, false, produce, context, content, error);
}
