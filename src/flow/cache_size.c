#include "flow/cache_size.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/draft_file.h"
#include "base/file.h"
#include "flow/cache.h"

enum {
    BLOCK_BYTES = 4096,
    DIGEST_DIGITS = sizeof(kl_digest) - 1,
    LEFT_LOCK_SECONDS = 24 * 60 * 60,
    /* The cache is looked over about each time that it grows by this part of its limit... */
    CHECKS_PER_LIMIT = 64,
    /* ...and is then cut this far below the limit, which leaves room for an overdue check. */
    MARGINS_PER_LIMIT = 8,
};

static const uint64_t default_limit = (uint64_t)4 << 30;

typedef struct {
    const char *path;
    struct timespec last_use;
    uint64_t bytes;
} entry;

typedef struct {
    bool tidies;
    kl_arena arena;
    KL_LIST(entry) entries;
    uint64_t bytes;
} survey;

/* Such as "500M", "1.5 GB" or "2GiB". The units are powers of 1024, as in du. */
static bool parse_size(const char *text, uint64_t *bytes)
{
    static const char units[] = "KMGT";
    double number = 0;
    double place = 1;
    const char *rest = text;
    for (; isdigit((unsigned char)*rest); rest++) {
        number = 10 * number + (*rest - '0');
    }
    for (rest += *rest == '.'; isdigit((unsigned char)*rest); rest++) {
        place /= 10;
        number += place * (*rest - '0');
    }
    rest += strspn(rest, " ");
    const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    if (!isdigit((unsigned char)*text) || !unit) {
        *bytes = 0;
        return strcmp(text, "0") == 0; /* "500" could mean anything, and would empty the cache */
    }
    number *= (double)((uint64_t)1 << (10 * (unit - units + 1)));
    *bytes = (uint64_t)KL_MIN(number, 0x1p62);
    rest++;
    return !*rest || strcasecmp(rest, "B") == 0 || strcasecmp(rest, "iB") == 0;
}

bool kl_cache_limit(uint64_t *bytes, kl_error *error)
{
    const char *setting = getenv(KL_CACHE_SIZE_VARIABLE);
    *bytes = default_limit;
    return !setting || !*setting || parse_size(setting, bytes) ||
           KL_FAIL(error, KL_BAD_INPUT,
                   KL_CACHE_SIZE_VARIABLE
                   " takes a size with a unit, such as 500M or 2G, or 0 for no limit, not '%s'",
                   setting);
}

static uint64_t in_whole_blocks(uint64_t length)
{
    return KL_MAX((length + BLOCK_BYTES - 1) / BLOCK_BYTES, 1) * BLOCK_BYTES;
}

static void note_file(survey *found, const char *path, const char *name, const struct stat *status)
{
    if (strspn(name, "0123456789abcdef") != DIGEST_DIGITS) {
        return;
    }
    const char *ending = name + DIGEST_DIGITS;
    if (*ending == '\0') {
        const uint64_t bytes = in_whole_blocks((uint64_t)status->st_size);
        KL_PUSH(found->entries, (entry){path, status->st_mtim, bytes});
        found->bytes += bytes;
    } else if (found->tidies && strcmp(ending, KL_CACHE_LOCK_ENDING) == 0 && status->st_size == 0 &&
               time(NULL) - status->st_mtime > LEFT_LOCK_SECONDS) {
        unlink(path);
    }
}

/* An entry is VERSION/KIND/DIGEST. */
typedef enum {
    VERSIONS,
    KINDS,
    ENTRIES,
} level;

static bool names_our_folder(level depth, const char *name)
{
    const char *characters = depth == VERSIONS ? "0123456789." : "abcdefghijklmnopqrstuvwxyz";
    return name[0] != '.' && name[strspn(name, characters)] == '\0';
}

static void visit(survey *found, const char *folder, level depth)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (const struct dirent *item; (item = readdir(listing));) {
        struct stat status;
        if (fstatat(dirfd(listing), item->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            continue;
        }
        const char *path = kl_arena_format(&found->arena, "%s/%s", folder, item->d_name);
        if (depth == ENTRIES && S_ISREG(status.st_mode)) {
            note_file(found, path, item->d_name, &status);
        } else if (depth != ENTRIES && S_ISDIR(status.st_mode) &&
                   names_our_folder(depth, item->d_name)) {
            visit(found, path, depth == VERSIONS ? KINDS : ENTRIES);
        }
    }
    closedir(listing);
    if (depth == ENTRIES && found->tidies) {
        kl_remove_abandoned_drafts(folder);
    }
}

static void survey_free(survey *found)
{
    free(found->entries.items);
    kl_arena_free(&found->arena);
}

kl_cache_usage kl_cache_measure(const char *folder)
{
    survey found = {0};
    visit(&found, folder, VERSIONS);
    const kl_cache_usage usage = {found.entries.count, found.bytes};
    survey_free(&found);
    return usage;
}

static int least_recent_first(const void *left, const void *right)
{
    const struct timespec a = ((const entry *)left)->last_use;
    const struct timespec b = ((const entry *)right)->last_use;
    if (a.tv_sec != b.tv_sec) {
        return a.tv_sec < b.tv_sec ? -1 : 1;
    }
    return (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

kl_cache_usage kl_cache_shrink(const char *folder, uint64_t bytes)
{
    survey found = {.tidies = true};
    visit(&found, folder, VERSIONS);
    kl_cache_usage usage = {found.entries.count, found.bytes};
    if (found.entries.count > 0 && usage.bytes > bytes) {
        qsort(found.entries.items, found.entries.count, sizeof(entry), least_recent_first);
    }
    for (size_t i = 0; i < found.entries.count && usage.bytes > bytes; i++) {
        const entry *oldest = &found.entries.items[i];
        /* Another run may have removed it first. */
        if (unlink(oldest->path) == 0 || !kl_path_exists(oldest->path)) {
            usage.entries--;
            usage.bytes -= oldest->bytes;
        }
    }
    survey_free(&found);
    return usage;
}

/* A shared count of bytes would need locks, and could be damaged. So each new entry draws a lot,
 * with its key for the dice, and its chance of a check is in line with its size. */
static bool draws_a_check(const kl_digest *key, size_t length, uint64_t limit)
{
    char digits[16] = {0};
    memcpy(digits, key->hex, sizeof digits - 1);
    return strtoull(digits, NULL, 16) % (limit / CHECKS_PER_LIMIT + 1) < in_whole_blocks(length);
}

void kl_cache_note_growth(const char *folder, const kl_digest *key, size_t length)
{
    static atomic_flag warned = ATOMIC_FLAG_INIT;
    uint64_t limit = 0;
    kl_error error;
    if (!kl_cache_limit(&limit, &error)) {
        if (!atomic_flag_test_and_set(&warned)) {
            kl_warn("the cache is not trimmed: %s", error.message);
        }
    } else if (limit > 0 && draws_a_check(key, length, limit)) {
        kl_cache_shrink(folder, limit - limit / MARGINS_PER_LIMIT);
    }
}
