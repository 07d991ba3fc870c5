/* A hash table from strings to indices. Start from {0}. It borrows its names. */
#ifndef KL_BASE_NAME_MAP_H
#define KL_BASE_NAME_MAP_H

#include <stddef.h>
#include <stdint.h>

/* "No such index", here and wherever else an index is optional. */
#define KL_NONE UINT32_MAX

typedef struct {
    struct kl_name_slot *slots;
    size_t count;
    size_t capacity;
} kl_name_map;

/* Adds the name, or replaces its index. */
void kl_name_map_set(kl_name_map *map, const char *name, uint32_t index);
uint32_t kl_name_map_get(const kl_name_map *map, const char *name);
void kl_name_map_free(kl_name_map *map);

#endif
