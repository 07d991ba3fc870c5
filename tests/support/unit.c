#include "support/unit.h"

#include <string.h>

#include "base/arena.h"
#include "base/file.h"

static kl_arena paths;
static char *scratch_folder;

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part)) {
        fail_msg("expected \"%s\" in \"%s\"", part, text);
    }
}

void assert_error(const kl_error *error, kl_status status, const char *part)
{
    assert_contains(error->message, part);
    assert_int_equal(error->status, status);
}

static void remove_scratch_folder(void)
{
    kl_remove_tree(scratch_folder);
}

const char *scratch_path(const char *name)
{
    if (!scratch_folder) {
        kl_error error;
        scratch_folder = kl_make_scratch_folder(NULL, &error);
        REQUIRE_OK(scratch_folder, error);
        atexit(remove_scratch_folder);
    }
    return kl_arena_format(&paths, "%s/%s", scratch_folder, name);
}

const char *scratch_file(const char *name, const char *content)
{
    const char *path = scratch_path(name);
    kl_error error;
    REQUIRE_OK(kl_write_file(path, content, strlen(content), &error), error);
    return path;
}

const char *reference_path(const char *name)
{
    const char *folder = getenv("KEYLATHE_REFERENCE_DATA");
    const char *path =
        kl_arena_format(&paths, "%s/%s", folder ? folder : KL_SOURCE_DIR "/../shared", name);
    if (!kl_path_exists(path)) {
        print_message("skipped: no %s; set KEYLATHE_REFERENCE_DATA\n", path);
        skip();
    }
    return path;
}
