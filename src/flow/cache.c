#include "flow/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/time_limit.h"
#include "flow/cache_size.h"

/* An entry is one line, "MAGIC KEY CHECKSUM", and then its content. */
#define MAGIC "keylathe-cache-1"

enum {
    LONGEST_WAIT_SECONDS = 600
};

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

/* A pipe in an entry's place would never end. */
static bool read_entry(const char *path, kl_text *entry)
{
    struct stat status;
    kl_error ignored;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           kl_read_file(path, entry, &ignored);
}

bool kl_cache_read(const kl_cache_key *key, kl_text *content)
{
    char *path = entry_path(key, "");
    kl_text entry = {0};
    const char *line_end =
        path && read_entry(path, &entry) ? strchr(kl_text_string(&entry), '\n') : NULL;
    bool sound = false;
    if (line_end) {
        const size_t length = entry.length - (size_t)(line_end + 1 - entry.bytes);
        char *header = header_of(key, line_end + 1, length);
        sound = kl_starts_with(entry.bytes, header);
        if (sound) {
            kl_text_append(content, line_end + 1, length);
            utimensat(AT_FDCWD, path, NULL, 0); /* its date says when it was last used */
        }
        free(header);
    }
    kl_text_free(&entry);
    free(path);
    return sound;
}

/* What such a folder holds is not ours to delete. */
static void move_folder_aside(const char *path)
{
    if (kl_is_folder(path) && rmdir(path) != 0) {
        char *aside = kl_format("%s.in-the-way-XXXXXX", path);
        if (mkdtemp(aside) && rename(path, aside) != 0) {
            rmdir(aside);
        }
        free(aside);
    }
}

static bool write_entry(const char *path, const kl_cache_key *key, const kl_text *content,
                        kl_error *error)
{
    move_folder_aside(path);
    kl_output_file file;
    if (!kl_output_open(&file, path, error)) {
        return false;
    }
    char *header = header_of(key, kl_text_string(content), content->length);
    fputs(header, file.stream);
    fwrite(kl_text_string(content), 1, content->length, file.stream);
    free(header);
    return kl_output_commit(&file, error);
}

void kl_cache_write(const kl_cache_key *key, const kl_text *content)
{
    static atomic_flag warned = ATOMIC_FLAG_INIT;
    char *folder = kl_cache_folder();
    char *path = entry_path(key, "");
    kl_error error = {.message = "neither XDG_CACHE_HOME nor HOME is set"};
    if (folder && path && write_entry(path, key, content, &error)) {
        kl_cache_note_growth(folder, &key->digest, content->length);
    } else if (!atomic_flag_test_and_set(&warned)) {
        kl_warn("results are not cached: %s", error.message);
    }
    free(path);
    free(folder);
}

/* An entry's lock says "I am computing this", and ends with its holder, even after a kill. It only
 * saves time: without it the work is done twice, and either result is published whole. */
typedef struct {
    char *path;
    int descriptor; /* negative when there is no lock file */
    bool is_held;
} entry_lock;

static entry_lock open_lock(const kl_cache_key *key)
{
    entry_lock lock = {.path = entry_path(key, KL_CACHE_LOCK_ENDING), .descriptor = -1};
    char *folder = lock.path ? kl_path_folder(lock.path) : NULL;
    kl_error ignored;
    if (folder && kl_make_folders(folder, &ignored)) {
        lock.descriptor = open(lock.path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    }
    free(folder);
    return lock;
}

/* False only when another holds it. */
static bool try_lock(entry_lock *lock)
{
    lock->is_held = lock->descriptor >= 0 && flock(lock->descriptor, LOCK_EX | LOCK_NB) == 0;
    return lock->is_held || lock->descriptor < 0 || errno != EWOULDBLOCK;
}

/* The holder may be suspended, or on a machine that has crashed, so the wait has an end. */
static void await_lock(entry_lock *lock)
{
    kl_time_limit limit;
    kl_error ignored;
    kl_time_limit_read(&limit, LONGEST_WAIT_SECONDS, &ignored);
    limit.seconds = KL_MIN(limit.seconds, LONGEST_WAIT_SECONDS);
    while (!try_lock(lock) && !kl_time_is_up(&limit)) {
        kl_time_limit_poll(&limit, NULL, 0);
    }
}

static void close_lock(entry_lock *lock)
{
    if (lock->is_held) {
        unlink(lock->path);
        /* Closing is not enough while a child of another thread still shares the descriptor. */
        flock(lock->descriptor, LOCK_UN);
    }
    if (lock->descriptor >= 0) {
        close(lock->descriptor);
    }
    free(lock->path);
}

static bool obtain(const kl_cache_key *key, bool wait, kl_cache_producer *produce, void *context,
                   kl_text *content, kl_error *error)
{
    if (kl_cache_read(key, content)) {
        return true;
    }
    entry_lock lock = open_lock(key);
    if (wait) {
        await_lock(&lock);
    } else if (!try_lock(&lock)) {
        close_lock(&lock);
        return false;
    }
    bool ok = kl_cache_read(key, content);
    if (!ok && produce(context, content, error)) {
        kl_cache_write(key, content);
        ok = true;
    }
    close_lock(&lock);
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
