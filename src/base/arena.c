#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* AddressSanitizer sees only whole blocks, unless it is told of a gap after each allocation. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define GAP_BYTES 16
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define GAP_BYTES 0
#endif

enum {
    BLOCK_UNITS = 4096
};

struct kl_arena_block {
    struct kl_arena_block *older;
    size_t used; /* both in units */
    size_t capacity;
    struct unit {
        alignas(max_align_t) unsigned char byte;
    } units[];
};

void *kl_arena_alloc(kl_arena *arena, size_t count, size_t size)
{
    /* An overflowing request becomes one that kl_alloc() refuses. */
    const size_t bytes = size != 0 && count > SIZE_MAX / 2 / size ? SIZE_MAX / 2 : count * size;
    const size_t units = (bytes + GAP_BYTES + sizeof(struct unit) - 1) / sizeof(struct unit);
    struct kl_arena_block *block = arena->newest;
    if (!block || block->capacity - block->used < units) {
        const size_t capacity = KL_MAX(units, (size_t)BLOCK_UNITS);
        block = kl_alloc(1, sizeof *block + capacity * sizeof(struct unit));
        block->capacity = capacity;
        block->older = arena->newest;
        arena->newest = block;
    }
    void *memory = &block->units[block->used];
    block->used += units;
    ASAN_POISON_MEMORY_REGION((char *)memory + bytes, units * sizeof(struct unit) - bytes);
    return memory;
}

void *kl_arena_duplicate(kl_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = kl_arena_alloc(arena, count, size);
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

char *kl_arena_substring(kl_arena *arena, const char *text, size_t length)
{
    return memcpy(kl_arena_alloc(arena, length + 1, 1), text, length);
}

char *kl_arena_string(kl_arena *arena, const char *text)
{
    return kl_arena_substring(arena, text, strlen(text));
}

char *kl_arena_vformat(kl_arena *arena, const char *format, va_list arguments)
{
    char *text = kl_vformat(format, arguments);
    char *copy = kl_arena_string(arena, text);
    free(text);
    return copy;
}

char *kl_arena_format(kl_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = kl_arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void kl_arena_free(kl_arena *arena)
{
    while (arena->newest) {
        struct kl_arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
