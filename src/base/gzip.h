/* Reads files that may be gzipped. zlib passes all others through unchanged. */
#ifndef KL_BASE_GZIP_H
#define KL_BASE_GZIP_H

#include <zlib.h>

#include "base/error.h"

/* Release the file with gzclose(). */
gzFile kl_gzip_open(const char *path, kl_error *error);

/* `got` is less than `room` only at the end. Damage is bad input, and so is a file that unpacks to
 * far more than any real text does. */
bool kl_gzip_read(gzFile file, const char *path, void *bytes, size_t room, size_t *got,
                  kl_error *error);

#endif
