#include "rig/json_mutator.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"

enum {
    WORD_ROOM = 600
};

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* A value, and where it hangs. `key` is NULL in a list. */
typedef struct {
    json_t *parent;
    const char *key;
    size_t index;
    json_t *value;
} place;

typedef KL_LIST(place) place_list;

static size_t below(unsigned *seed, size_t bound)
{
    return (size_t)rand_r(seed) % bound;
}

static void list_places(json_t *parent, place_list *places)
{
    for (size_t i = 0; i < json_array_size(parent); i++) {
        KL_PUSH(*places, (place){parent, NULL, i, json_array_get(parent, i)});
        list_places(json_array_get(parent, i), places);
    }
    for (void *at = json_object_iter(parent); at; at = json_object_iter_next(parent, at)) {
        KL_PUSH(*places, (place){parent, json_object_iter_key(at), 0, json_object_iter_value(at)});
        list_places(json_object_iter_value(at), places);
    }
}

/* Its value is NULL if there is none. */
static place any_place(json_t *root, unsigned *seed)
{
    place_list places = {0};
    list_places(root, &places);
    const place chosen = places.count > 0 ? places.items[below(seed, places.count)] : (place){0};
    free(places.items);
    return chosen;
}

static void replace(place at, json_t *value)
{
    if (at.key) {
        json_object_set_new(at.parent, at.key, value);
    } else {
        json_array_set_new(at.parent, at.index, value);
    }
}

static void add_beside(place at, place donor)
{
    if (!at.key) {
        json_array_insert_new(at.parent, at.index, json_deep_copy(donor.value));
    } else {
        json_object_set_new(at.parent, donor.key ? donor.key : at.key, json_deep_copy(donor.value));
    }
}

static json_t *mutated_word(const char *word)
{
    char room[WORD_ROOM + 1] = {0};
    const size_t length = strnlen(word, WORD_ROOM);
    memcpy(room, word, length);
    room[LLVMFuzzerMutate((uint8_t *)room, KL_MAX(length, 1U), WORD_ROOM)] = '\0';
    return kl_json_text(room);
}

static json_t *edge_number(unsigned *seed)
{
    const json_int_t power = (json_int_t)1 << below(seed, below(seed, 2) ? 12 : 63);
    const json_int_t near = power + (json_int_t)below(seed, 3) - 1;
    return json_integer(below(seed, 8) ? near : -near);
}

static json_t *mutated_value(const json_t *value, unsigned *seed)
{
    if (json_is_string(value)) {
        return mutated_word(json_string_value(value));
    }
    return json_is_boolean(value) ? json_boolean(json_is_false(value)) : edge_number(seed);
}

static void add_under_new_key(place at)
{
    json_t *key = mutated_word(at.key ? at.key : "");
    json_object_set_new(at.parent, json_string_value(key), json_deep_copy(at.value));
    json_decref(key);
}

static void mutate(place at, place donor, unsigned *seed)
{
    switch (below(seed, 8)) {
    case 0:
        if (at.key) {
            json_object_del(at.parent, at.key);
        } else {
            json_array_remove(at.parent, at.index);
        }
        break;
    case 1:
        replace(at, json_deep_copy(donor.value));
        break;
    case 2:
        add_beside(at, below(seed, 2) ? at : donor);
        break;
    case 3:
        add_under_new_key(at);
        break;
    default:
        replace(at, mutated_value(at.value, seed));
    }
}

/* Returns 0 if there is no room, which libFuzzer takes for a failed mutation. */
static size_t print(const json_t *root, uint8_t *data, size_t room)
{
    const size_t length = json_dumpb(root, NULL, 0, JSON_COMPACT);
    return length <= room ? json_dumpb(root, (char *)data, room, JSON_COMPACT) : 0;
}

size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    json_t *root = below(&seed, 10) ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    const place at = any_place(root, &seed);
    size_t length = 0;
    if (at.value) {
        mutate(at, any_place(root, &seed), &seed);
        length = print(root, data, room);
    }
    json_decref(root);
    return length > 0 ? length : LLVMFuzzerMutate(data, size, room);
}

size_t fuzz_cross_json(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                       uint8_t *result, size_t room, unsigned seed)
{
    json_t *root = json_loadb((const char *)data, size, 0, NULL);
    json_t *other_root = json_loadb((const char *)other, other_size, 0, NULL);
    const place at = any_place(root, &seed);
    const place donor = any_place(other_root, &seed);
    size_t length = 0;
    if (at.value && donor.value) {
        add_beside(at, donor);
        length = print(root, result, room);
    }
    json_decref(root);
    json_decref(other_root);
    return length;
}
