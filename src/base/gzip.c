#include "base/gzip.h"

#include <errno.h>
#include <string.h>

enum {
    MAX_RATIO = 500,
    /* Up to here, even one repeated byte does no harm. */
    HARMLESS_BYTES = 16 << 20
};

gzFile kl_gzip_open(const char *path, kl_error *error)
{
    gzFile file = gzopen(path, "rbe");
    if (!file) {
        kl_error_set(error, KL_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    }
    return file;
}

static bool is_bomb(gzFile file)
{
    const z_off_t unpacked = gztell(file);
    /* A pipe has no offset. */
    const z_off_t packed = unpacked > HARMLESS_BYTES ? gzoffset(file) : -1;
    return packed >= 0 && unpacked / MAX_RATIO > packed;
}

bool kl_gzip_read(gzFile file, const char *path, void *bytes, size_t room, size_t *got,
                  kl_error *error)
{
    *got = gzfread(bytes, 1, room, file);
    int code = Z_OK;
    gzerror(file, &code);
    if (code != Z_OK) {
        return KL_FAIL(error, KL_BAD_INPUT, "cannot read %s: %s", path,
                       code == Z_ERRNO ? strerror(errno) : "its gzip data is damaged or cut short");
    }
    return !is_bomb(file) || KL_FAIL(error, KL_BAD_INPUT,
                                     "%s unpacks to over %d times its size, which is the limit; if "
                                     "that is as it should be, unpack it first",
                                     path, MAX_RATIO);
}
