/* Numbers in a shard file have their least significant byte first, on any machine. */
#ifndef KL_SHARD_BYTE_ORDER_H
#define KL_SHARD_BYTE_ORDER_H

#include <stddef.h>
#include <stdint.h>

/* Turns `count` numbers of `size` bytes from the machine's order into the file's, or back. */
static inline void kl_swap_shard_order(void *numbers, size_t count, size_t size)
{
    uint8_t *number = numbers;
    for (size_t i = 0; __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && i < count; i++, number += size) {
        for (size_t low = 0; low < size / 2; low++) {
            const uint8_t kept = number[low];
            number[low] = number[size - 1 - low];
            number[size - 1 - low] = kept;
        }
    }
}

#endif
