/* keylathe cache: shows, trims or empties the cache. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/json.h"
#include "cli/commands.h"
#include "flow/cache.h"
#include "flow/cache_size.h"

static const kl_flag flags[] = {
    {"trim", 0, NULL, "remove the least recently used entries, down to the limit"},
    {"clear", 0, NULL, "remove every entry"},
    {"json", 0, NULL, "print the result as JSON"},
    {0},
};

static void print_size(uint64_t bytes)
{
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB"};
    double size = (double)bytes / 1024;
    size_t unit = 0;
    for (; size >= 1024 && unit + 1 < KL_COUNT(units); unit++) {
        size /= 1024;
    }
    printf("%.4g %s", size, units[unit]);
}

static void print_summary(const char *folder, kl_cache_usage usage, uint64_t limit)
{
    printf("Folder   %s\nEntries  %" PRIu64 "\nSize     ", folder, usage.entries);
    print_size(usage.bytes);
    printf("\nLimit    ");
    if (limit > 0) {
        print_size(limit);
    } else {
        printf("none");
    }
    printf(" (" KL_CACHE_SIZE_VARIABLE " sets it)\n");
}

static void print_json(const char *folder, kl_cache_usage usage, uint64_t limit)
{
    json_t *result = kl_json_result("cache");
    json_object_update_new(result,
                           json_pack("{s:o, s:I, s:I, s:o}", "folder", kl_json_text(folder),
                                     "entries", (json_int_t)usage.entries, "bytes",
                                     (json_int_t)usage.bytes, "limit_bytes",
                                     limit > 0 ? json_integer((json_int_t)limit) : json_null()));
    kl_json_print(result);
    json_decref(result);
}

static bool run(const kl_arguments *arguments, kl_error *error)
{
    uint64_t limit = 0;
    if (!kl_cache_limit(&limit, error)) {
        return false;
    }
    char *folder = kl_cache_folder();
    if (!folder) {
        return KL_FAIL(error, KL_BAD_INPUT, "there is no cache; set XDG_CACHE_HOME or HOME");
    }
    const bool clears = kl_flag_given(arguments, "clear");
    const bool shrinks = clears || kl_flag_given(arguments, "trim");
    const uint64_t trimmed = limit > 0 ? limit : UINT64_MAX;
    const uint64_t wanted = clears ? 0 : trimmed;
    const kl_cache_usage usage =
        shrinks ? kl_cache_shrink(folder, wanted) : kl_cache_measure(folder);
    if (kl_flag_given(arguments, "json")) {
        print_json(folder, usage, limit);
    } else {
        print_summary(folder, usage, limit);
    }
    const bool ok =
        !shrinks || usage.bytes <= wanted ||
        KL_FAIL(error, KL_SYSTEM_FAILED,
                "some entries of %s cannot be removed; is it read-only, or another's?", folder);
    free(folder);
    return ok;
}

const kl_command kl_cache_command = {
    .name = "cache",
    .usage = "[--trim | --clear]",
    .summary = "show the cache of syntheses and points, or trim or clear it",
    .details = "Prints where the cache is, what it holds and its limit. Runs keep it under that\n"
               "limit by themselves; set " KL_CACHE_SIZE_VARIABLE ", such as 500M, to change it.\n"
               "Trimming and clearing are safe while other runs use the cache, and remove only\n"
               "Keylathe's own entries.\n",
    .example = "keylathe cache --clear",
    .flag_tables = {flags},
    .run = run,
};
