/* Shows, without reading them, that files may have changed. */
#ifndef KL_TRACES_READ_STAMP_H
#define KL_TRACES_READ_STAMP_H

#include <stdint.h>

/* Adds what any write to the file, or its replacement, changes. Other names add nothing. */
void kl_add_to_stamp(uint32_t *stamp, const char *path);

#endif
