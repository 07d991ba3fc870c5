/* NumPy's arrays. The parts are the samples, the flags, the plaintexts, keys and groups, and the
 * names of these arrays in an archive. With names, the arrays go into an .npz file that is built
 * here, since the fuzzer would never get a mutated member past its checksum. */
#include <stdlib.h>
#include <string.h>
#include <zip.h>

#include "rig/trace_sets.h"

enum {
    SAMPLES,
    FLAGS,
    PLAINTEXTS,
    KEYS,
    GROUPS,
    MEMBER_NAMES,
    PART_COUNT
};

static void add_member(zip_t *archive, const char *name, fuzz_part part)
{
    zip_source_t *source = zip_source_buffer(archive, part.bytes, part.size, 0);
    const zip_int64_t index = zip_file_add(archive, name, source, ZIP_FL_OVERWRITE);
    if (index < 0) {
        zip_source_free(source);
        return;
    }
    const zip_int32_t method = strlen(name) % 4 == 0 ? ZIP_CM_DEFLATE : ZIP_CM_STORE;
    zip_set_file_compression(archive, (zip_uint64_t)index, method, 1);
}

static const char *archive_of(const fuzz_part *parts)
{
    static const size_t arrays[] = {SAMPLES, PLAINTEXTS, KEYS, GROUPS};
    const char *path = fuzz_part_file("set.npz", (fuzz_part){0});
    zip_t *archive = zip_open(path, ZIP_CREATE, NULL);
    FUZZ_REQUIRE(archive);
    char *names = fuzz_string(parts[MEMBER_NAMES].bytes, parts[MEMBER_NAMES].size);
    char *rest = names;
    for (size_t i = 0; rest && i < KL_COUNT(arrays); i++) {
        add_member(archive, strsep(&rest, " "), parts[arrays[i]]);
    }
    if (zip_close(archive) != 0) {
        zip_discard(archive);
    }
    free(names);
    return path;
}

static const char *files_of(const fuzz_part *parts)
{
    fuzz_part_file("set.plaintexts.npy", parts[PLAINTEXTS]);
    fuzz_part_file("set.keys.npy", parts[KEYS]);
    fuzz_part_file("set.groups.npy", parts[GROUPS]);
    return fuzz_part_file("set.npy", parts[SAMPLES]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_part parts[PART_COUNT];
    fuzz_split(data, size, parts, PART_COUNT);
    const char *path = parts[MEMBER_NAMES].size > 0 ? archive_of(parts) : files_of(parts);
    fuzz_trace_set(path, parts[FLAGS], parts[PLAINTEXTS]);
    return 0;
}
