#include "shard/set.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

enum {
    MOST_GAPS_LISTED = 20
};

typedef struct {
    char *path; /* NULL until the shard is found */
    kl_digest checksum;
} member;

struct kl_shard_set {
    kl_shard_reader *lowest; /* of the shards so far, which new ones are compared with */
    member *members;         /* by number, less 1 */
    uint32_t count;
};

const kl_shard_header *kl_shard_set_header(const kl_shard_set *set)
{
    return kl_shard_reader_header(set->lowest);
}

static bool check_belongs(const kl_shard_set *set, const char *path, const kl_shard_header *header,
                          kl_error *error)
{
    const kl_shard_header *known = kl_shard_set_header(set);
    kl_text differences = {0};
    const bool ok =
        !kl_shard_headers_differ(known, header, &differences) ||
        KL_FAIL(error, KL_BAD_INPUT, "%s and %s are shards of different runs; they differ in %s",
                set->members[known->place.number - 1].path, path, kl_text_string(&differences));
    kl_text_free(&differences);
    const char *twin = ok ? set->members[header->place.number - 1].path : NULL;
    return ok && (!twin || KL_FAIL(error, KL_BAD_INPUT, "shard %u of %u is given twice: %s and %s",
                                   header->place.number, set->count, twin, path));
}

static bool add_file(kl_shard_set *set, const char *path, kl_error *error)
{
    kl_shard_reader *reader = kl_shard_reader_open(path, error);
    if (!reader) {
        return false;
    }
    const kl_shard_header *header = kl_shard_reader_header(reader);
    if (!set->lowest) {
        set->count = header->place.count;
        set->members = kl_alloc(set->count, sizeof *set->members);
    } else if (!check_belongs(set, path, header, error)) {
        kl_shard_reader_close(reader);
        return false;
    }
    set->members[header->place.number - 1] =
        (member){kl_format("%s", path), *kl_shard_reader_checksum(reader)};
    const bool is_lowest =
        !set->lowest || header->place.number < kl_shard_set_header(set)->place.number;
    kl_shard_reader_close(is_lowest ? set->lowest : reader);
    set->lowest = is_lowest ? reader : set->lowest;
    return true;
}

/* Hidden files are those that are still being written, and what copying from macOS leaves. */
static int is_shard_name(const struct dirent *entry)
{
    const char *ending = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && ending && strcmp(ending, KL_SHARD_ENDING) == 0;
}

static bool add_folder(kl_shard_set *set, const char *folder, kl_error *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_shard_name, versionsort);
    if (count < 0) {
        return KL_FAIL(error, KL_BAD_INPUT, "cannot read %s: %s", folder, strerror(errno));
    }
    bool ok =
        count > 0 || KL_FAIL(error, KL_BAD_INPUT, "%s holds no " KL_SHARD_ENDING " files", folder);
    for (int i = 0; i < count; i++) {
        char *path = kl_path_join(folder, entries[i]->d_name);
        ok = ok && add_file(set, path, error);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

/* Lists the gaps as a scheduler takes them, such as 2,5-7. */
static bool check_complete(const kl_shard_set *set, kl_error *error)
{
    kl_text list = {0};
    uint32_t missing = 0;
    uint32_t gaps = 0;
    for (uint32_t first = 0, end = 0; first < set->count; first = end + 1) {
        end = first;
        while (end < set->count && !set->members[end].path) {
            end++;
        }
        missing += end - first;
        if (end > first && ++gaps <= MOST_GAPS_LISTED) {
            kl_text_printf(&list, "%s%u", gaps > 1 ? "," : "", first + 1);
            if (end > first + 1) {
                kl_text_printf(&list, "-%u", end);
            }
        }
    }
    const bool ok =
        missing == 0 || KL_FAIL(error, KL_BAD_INPUT, "%u of the %u shards %s missing: %s%s",
                                missing, set->count, missing == 1 ? "is" : "are",
                                kl_text_string(&list), gaps > MOST_GAPS_LISTED ? " and more" : "");
    kl_text_free(&list);
    return ok;
}

kl_shard_set *kl_shard_set_open(const char *const *paths, size_t path_count, kl_error *error)
{
    kl_shard_set *set = kl_alloc(1, sizeof *set);
    bool ok = path_count > 0 || KL_FAIL(error, KL_BAD_INPUT, "no shards were given");
    for (size_t i = 0; ok && i < path_count; i++) {
        ok = kl_is_folder(paths[i]) ? add_folder(set, paths[i], error)
                                    : add_file(set, paths[i], error);
    }
    if (!ok || !check_complete(set, error)) {
        kl_shard_set_close(set);
        return NULL;
    }
    return set;
}

void kl_shard_set_close(kl_shard_set *set)
{
    if (!set) {
        return;
    }
    for (uint32_t i = 0; i < set->count; i++) {
        free(set->members[i].path);
    }
    free(set->members);
    kl_shard_reader_close(set->lowest);
    free(set);
}

kl_shard_reader *kl_shard_set_member(const kl_shard_set *set, uint32_t number, kl_error *error)
{
    const member *wanted = &set->members[number - 1];
    return kl_shard_reader_reopen(wanted->path, &wanted->checksum, error);
}

static bool visit_one(kl_shard_reader *shard, kl_shard_visitor *visit, void *context,
                      kl_error *error)
{
    const char *failure = kl_shard_reader_header(shard)->failure;
    if (failure) {
        return KL_FAIL(error, KL_CHECK_FAILED, "%s", failure);
    }
    return visit(context, shard, error) &&
           (kl_shard_bytes_left(shard) == 0 || kl_shard_refuse(shard, "it holds too much", error));
}

bool kl_shard_set_visit(const kl_shard_set *set, kl_shard_visitor *visit, void *context,
                        kl_error *error)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < set->count; i++) {
        kl_shard_reader *shard = kl_shard_set_member(set, i + 1, error);
        ok = shard && visit_one(shard, visit, context, error);
        kl_shard_reader_close(shard);
    }
    return ok;
}
