/* The room that the cache takes. Only files named as entries are, and placed where they go, are
 * counted or removed. Removal is safe beside readers and writers, which at worst redo some work. */
#ifndef KL_FLOW_CACHE_SIZE_H
#define KL_FLOW_CACHE_SIZE_H

#include "base/digest.h"
#include "base/error.h"

#define KL_CACHE_SIZE_VARIABLE "KEYLATHE_CACHE_SIZE"

typedef struct {
    uint64_t entries;
    uint64_t bytes; /* each entry counts in whole blocks of 4 KiB */
} kl_cache_usage;

/* The user's limit in bytes, or the default. 0 is no limit. */
bool kl_cache_limit(uint64_t *bytes, kl_error *error);

kl_cache_usage kl_cache_measure(const char *folder);

/* Removes the least recently used entries until the rest take at most `bytes`, and whatever killed
 * runs left. Returns what remains, which is more if some cannot be removed. */
kl_cache_usage kl_cache_shrink(const char *folder, uint64_t bytes);

/* Call it after adding an entry. Now and then it shrinks the cache, to keep it under the limit. */
void kl_cache_note_growth(const char *folder, const kl_digest *key, size_t length);

#endif
