/* Declared in serve.h. */
#include <string.h>

#include "runners/serve.h"

void kl_restore_region(const kl_section *region, uint8_t *memory)
{
    if (region->bytes) {
        memcpy(memory, region->bytes, region->size);
    } else {
        memset(memory, 0, region->size);
    }
}
