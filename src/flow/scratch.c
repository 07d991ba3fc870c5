#include "flow/scratch.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"

bool kl_scratch_open(kl_scratch *scratch, kl_error *error)
{
    *scratch = (kl_scratch){0};
    const bool ok = kl_temporary_folder_open(&scratch->temporary, NULL, error);
    scratch->folder = scratch->temporary.path;
    return ok;
}

void kl_scratch_close(kl_scratch *scratch)
{
    if (scratch->keep) {
        kl_temporary_folder_keep(&scratch->temporary);
    } else {
        kl_temporary_folder_remove(&scratch->temporary);
    }
    kl_arena_free(&scratch->arena);
    *scratch = (kl_scratch){0};
}

const char *kl_scratch_path(kl_scratch *scratch, const char *name)
{
    return kl_arena_format(&scratch->arena, "%s/%s", scratch->folder, name);
}

bool kl_scratch_write(kl_scratch *scratch, const char *name, const char *content, kl_error *error)
{
    return kl_write_file(kl_scratch_path(scratch, name), content, strlen(content), error);
}

bool kl_scratch_read(kl_scratch *scratch, const char *name, kl_text *content, kl_error *error)
{
    if (kl_read_file(kl_scratch_path(scratch, name), content, error)) {
        return true;
    }
    scratch->keep = true;
    return KL_FAIL(error, KL_SYSTEM_FAILED, "a tool did not write %s; its log is in %s", name,
                   scratch->folder);
}

static bool refuse_cut_file(const kl_scratch *scratch, const char *name, kl_error *error)
{
    return KL_FAIL(error, KL_SYSTEM_FAILED,
                   "a tool did not write all of %s/%s, as when the disk or a quota is full",
                   scratch->folder, name);
}

bool kl_scratch_read_ending(kl_scratch *scratch, const char *name, const char *ending,
                            kl_text *content, kl_error *error)
{
    if (!kl_scratch_read(scratch, name, content, error)) {
        return false;
    }
    const size_t length = strlen(ending);
    return (content->length >= length &&
            memcmp(content->bytes + content->length - length, ending, length) == 0) ||
           refuse_cut_file(scratch, name, error);
}

/* The first line may give the time of writing. */
static const char *after_first_line(const kl_text *text)
{
    return strchrnul(kl_text_string(text), '\n');
}

bool kl_scratch_read_twin(kl_scratch *scratch, const char *name, const char *ending,
                          kl_text *content, kl_error *error)
{
    kl_text first = {0};
    kl_text second = {0};
    const char *twin = kl_arena_format(&scratch->arena, KL_TWIN "%s", name);
    const bool ok = kl_scratch_read_ending(scratch, name, ending, &first, error) &&
                    kl_scratch_read(scratch, twin, &second, error) &&
                    (strcmp(after_first_line(&first), after_first_line(&second)) == 0 ||
                     refuse_cut_file(scratch, name, error));
    if (ok) {
        kl_text_append(content, first.bytes, first.length);
    }
    kl_text_free(&second);
    kl_text_free(&first);
    return ok;
}

bool kl_scratch_link(kl_scratch *scratch, const char *name, const char *target, kl_error *error)
{
    if (symlink(target, kl_scratch_path(scratch, name)) != 0) {
        return KL_FAIL(error, KL_SYSTEM_FAILED, "cannot make a link in %s: %s", scratch->folder,
                       strerror(errno));
    }
    return true;
}
