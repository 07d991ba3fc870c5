#include "shard/place.h"

#include <stdlib.h>

#include "base/file.h"

/* Moves `text` past the digits. Gives 0 for none, and for too large a number. */
static uint32_t read_number(const char **text)
{
    uint32_t number = 0;
    for (; **text >= '0' && **text <= '9'; ++*text) {
        number = KL_MIN(10 * number + (uint32_t)(**text - '0'), KL_MAX_SHARDS + 1);
    }
    return number > KL_MAX_SHARDS ? 0 : number;
}

bool kl_shard_place_parse(const char *text, kl_shard_place *place, kl_error *error)
{
    const char *rest = text;
    *place = (kl_shard_place){.number = read_number(&rest)};
    if (*rest == '/') {
        rest++;
        place->count = read_number(&rest);
    }
    return (*rest == '\0' && place->number >= 1 && place->number <= place->count) ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "--shard takes I/N, such as 3/8, with I from 1 to N and N at most %d; not '%s'",
                   KL_MAX_SHARDS, text);
}

/* steps * shards / count, rounded up, without the product's overflow. */
static uint64_t steps_in_first(uint64_t shards, uint64_t count, uint64_t steps)
{
    return steps / count * shards + (steps % count * shards + count - 1) / count;
}

kl_work_range kl_shard_range(kl_shard_place place, uint64_t total, uint64_t step)
{
    const uint64_t steps = total / step + (total % step > 0);
    return (kl_work_range){
        KL_MIN(steps_in_first(place.number - 1, place.count, steps) * step, total),
        KL_MIN(steps_in_first(place.number, place.count, steps) * step, total),
    };
}

char *kl_shard_path(const char *folder, const char *command, kl_shard_place place)
{
    char *name = kl_format("%s-%u-of-%u" KL_SHARD_ENDING, command, place.number, place.count);
    char *path = kl_path_join(folder, name);
    free(name);
    return path;
}
