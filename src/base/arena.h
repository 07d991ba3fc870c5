/* Many small allocations that are released together. Start from {0}. */
#ifndef KL_BASE_ARENA_H
#define KL_BASE_ARENA_H

#include "base/memory.h"

typedef struct {
    struct kl_arena_block *newest;
} kl_arena;

/* Zeroed, and aligned for any standard type. */
void *kl_arena_alloc(kl_arena *arena, size_t count, size_t size) KL_NEVER_NULL;
void *kl_arena_duplicate(kl_arena *arena, const void *items, size_t count,
                         size_t size) KL_NEVER_NULL;
/* The first `length` bytes of `text`, terminated. */
char *kl_arena_substring(kl_arena *arena, const char *text, size_t length) KL_NEVER_NULL;
char *kl_arena_string(kl_arena *arena, const char *text) KL_NEVER_NULL;
char *kl_arena_format(kl_arena *arena, const char *format, ...) KL_PRINTF(2) KL_NEVER_NULL;
char *kl_arena_vformat(kl_arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0))) KL_NEVER_NULL;
void kl_arena_free(kl_arena *arena);

#endif
