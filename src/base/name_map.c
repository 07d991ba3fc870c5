#include "base/name_map.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct kl_name_slot {
    const char *name;
    uint32_t index;
};

/* FNV-1a, with the high half folded in because only the low bits choose a slot. */
static size_t hash_name(const char *name)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (const char *c = name; *c; c++) {
        hash = (hash ^ (unsigned char)*c) * 0x100000001b3;
    }
    return (size_t)(hash ^ (hash >> 32));
}

/* The name's slot, or the empty one where it belongs. */
static struct kl_name_slot *find_slot(const kl_name_map *map, const char *name)
{
    const size_t mask = map->capacity - 1;
    size_t at = hash_name(name) & mask;
    while (map->slots[at].name && strcmp(map->slots[at].name, name) != 0) {
        at = (at + 1) & mask;
    }
    return &map->slots[at];
}

static void grow(kl_name_map *map)
{
    const kl_name_map old = *map;
    map->capacity = old.capacity > 0 ? 2 * old.capacity : 16;
    map->slots = kl_alloc(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].name) {
            *find_slot(map, old.slots[i].name) = old.slots[i];
        }
    }
    free(old.slots);
}

void kl_name_map_set(kl_name_map *map, const char *name, uint32_t index)
{
    if (2 * map->count >= map->capacity) {
        grow(map);
    }
    struct kl_name_slot *slot = find_slot(map, name);
    map->count += slot->name == NULL;
    *slot = (struct kl_name_slot){name, index};
}

uint32_t kl_name_map_get(const kl_name_map *map, const char *name)
{
    if (map->count == 0) {
        return KL_NONE;
    }
    const struct kl_name_slot *slot = find_slot(map, name);
    return slot->name ? slot->index : KL_NONE;
}

void kl_name_map_free(kl_name_map *map)
{
    free(map->slots);
    *map = (kl_name_map){0};
}
