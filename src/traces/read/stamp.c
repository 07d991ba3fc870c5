#include "traces/read/stamp.h"

#include <sys/stat.h>
#include <zlib.h>

void kl_add_to_stamp(uint32_t *stamp, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        /* Unlike the time of modification, the time of change cannot be set back. */
        const uint64_t facts[] = {(uint64_t)status.st_ino, (uint64_t)status.st_size,
                                  (uint64_t)status.st_ctim.tv_sec,
                                  (uint64_t)status.st_ctim.tv_nsec};
        *stamp = (uint32_t)crc32_z(*stamp, (const uint8_t *)facts, sizeof facts);
    }
}
