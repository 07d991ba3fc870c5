/* Declared in layout.h. */
#include "mcu/layout.h"

uint32_t kl_find_region(const kl_section *regions, uint32_t count, uint32_t address, uint32_t size)
{
    uint32_t index = 0;
    while (index < count && !kl_region_holds(&regions[index], address, size)) {
        index++;
    }
    return index;
}
