#include "rig/rig.h"

#include <fcntl.h>
#include <sanitizer/asan_interface.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"

static const char separator[] = "\n8<\n";

static char *real_folder;
static char *folder;
static KL_LIST(char *) paths;

/* One input frees little, and touching the default 256 MB of freed memory takes most of a test. */
const char *__asan_default_options(void)
{
    return "quarantine_size_mb=16";
}

void fuzz_fail(const char *file, int line, const char *claim)
{
    /* This reaches the log even while the parsers' warnings are shut out. */
    __sanitizer_report_error_summary(kl_format("%s:%d: untrue: %s", file, line, claim));
    abort();
}

void fuzz_touch(const void *bytes, size_t count)
{
    static volatile uint8_t sink;
    for (size_t i = 0; bytes && i < count; i++) {
        sink = (uint8_t)(sink ^ ((const uint8_t *)bytes)[i]);
    }
}

void fuzz_touch_string(const char *string)
{
    fuzz_touch(string, string ? strlen(string) : 0);
}

static void remove_folder(void)
{
    kl_remove_tree(real_folder);
}

/* Parsers look at paths, so a random name would change the coverage from run to run. */
static void make_folder(void)
{
    kl_error error;
    real_folder = kl_make_scratch_folder(NULL, &error);
    FUZZ_REQUIRE(real_folder);
    atexit(remove_folder);
    const int descriptor = open(real_folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    FUZZ_REQUIRE(descriptor >= 0);
    folder = kl_format("/proc/self/fd/%d", fcntl(descriptor, F_DUPFD_CLOEXEC, 200));
    close(descriptor);
}

const char *fuzz_path(const char *name)
{
    if (!folder) {
        make_folder();
    }
    for (size_t i = 0; i < paths.count; i++) {
        if (strcmp(paths.items[i] + strlen(folder) + 1, name) == 0) {
            return paths.items[i];
        }
    }
    KL_PUSH(paths, kl_path_join(folder, name));
    return paths.items[paths.count - 1];
}

const char *fuzz_file(const char *name, const void *bytes, size_t count)
{
    const char *path = fuzz_path(name);
    /* Cutting the file afterwards spares the flush with which some file systems meet O_TRUNC. */
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    FUZZ_REQUIRE(descriptor >= 0);
    FUZZ_REQUIRE(write(descriptor, bytes, count) == (ssize_t)count);
    FUZZ_REQUIRE(ftruncate(descriptor, (off_t)count) == 0);
    close(descriptor);
    return path;
}

char *fuzz_string(const uint8_t *data, size_t size)
{
    char *string = kl_alloc(size + 1, 1);
    return size > 0 ? memcpy(string, data, size) : string;
}

void fuzz_split(const uint8_t *data, size_t size, fuzz_part *parts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint8_t *end =
            i + 1 < count ? memmem(data, size, separator, strlen(separator)) : NULL;
        parts[i] = (fuzz_part){data, end ? (size_t)(end - data) : size};
        const size_t taken = parts[i].size + (end ? strlen(separator) : 0);
        data += taken;
        size -= taken;
    }
}

const char *fuzz_part_file(const char *name, fuzz_part part)
{
    if (part.size > 0) {
        return fuzz_file(name, part.bytes, part.size);
    }
    unlink(fuzz_path(name));
    return fuzz_path(name);
}
