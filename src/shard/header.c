#include "shard/header.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SHOWN = 40 /* characters of a value or a name */
};

json_t *kl_shard_header_to_json(const kl_shard_header *header)
{
    return json_pack("{s:s, s:s, s:i, s:i, s:O, s:O*, s:o*, s:i, s:b}", "command", header->command,
                     "release", header->release, "shard", (int)header->place.number, "shards",
                     (int)header->place.count, "run", header->run, "call", header->call, "failure",
                     header->failure ? kl_json_text(header->failure) : NULL, "earlier_rounds",
                     (int)header->earlier_rounds, "more", header->more);
}

static bool is_printable(const char *text)
{
    for (; *text; text++) {
        if ((uint8_t)*text < ' ' && *text != '\n') {
            return false;
        }
    }
    return true;
}

bool kl_shard_header_from_json(json_t *object, kl_shard_header *header, kl_error *error)
{
    *header = (kl_shard_header){0};
    json_int_t number = 0;
    json_int_t count = 0;
    json_int_t rounds = 0;
    int more = 0;
    const bool is_complete =
        json_unpack(object, "{s:s, s:s, s:I, s:I, s:o, s?o, s?s, s?I, s?b}", "command",
                    &header->command, "release", &header->release, "shard", &number, "shards",
                    &count, "run", &header->run, "call", &header->call, "failure", &header->failure,
                    "earlier_rounds", &rounds, "more", &more) == 0;
    if (!is_complete || rounds < 0 || rounds >= INT32_MAX || !json_is_object(header->run) ||
        !is_printable(header->command) || !is_printable(header->release) ||
        (header->failure && !is_printable(header->failure))) {
        return KL_FAIL(error, KL_BAD_INPUT, "its header lacks a member, or has an unsound one");
    }
    header->place = (kl_shard_place){(uint32_t)number, (uint32_t)count};
    header->earlier_rounds = (uint32_t)rounds;
    header->more = more;
    return (number >= 1 && number <= count && count <= KL_MAX_SHARDS) ||
           KL_FAIL(error, KL_BAD_INPUT, "its header calls it shard %lld of %lld", number, count);
}

/* As JSON, so that no byte from a file reaches the terminal as it is. */
static void add_value(kl_text *text, const json_t *value)
{
    char *shown = json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_COMPACT);
    kl_text_printf(text, "%.*s%s", MOST_SHOWN, shown ? shown : "none",
                   shown && strlen(shown) > MOST_SHOWN ? "..." : "");
    free(shown);
}

static bool values_differ(const char *name, const json_t *value, const json_t *other,
                          kl_text *differences)
{
    if (json_equal(value, other)) {
        return false;
    }
    kl_text_add_item(differences, "");
    kl_text_printf(differences, "%.*s (", MOST_SHOWN, is_printable(name) ? name : "?");
    add_value(differences, value);
    kl_text_add(differences, " against ");
    add_value(differences, other);
    kl_text_add(differences, ")");
    return true;
}

bool kl_shard_runs_differ(const json_t *run, const json_t *other, kl_text *differences)
{
    json_t *all = json_deep_copy(run);
    json_object_update_new(all, json_deep_copy(other));
    bool differ = false;
    for (void *member = json_object_iter(all); member;
         member = json_object_iter_next(all, member)) {
        const char *name = json_object_iter_key(member);
        differ |= values_differ(name, json_object_get(run, name), json_object_get(other, name),
                                differences);
    }
    json_decref(all);
    return differ;
}

static json_t *frame_of(const kl_shard_header *header)
{
    return json_pack("{s:s, s:s, s:i, s:I}", "command", header->command, "release", header->release,
                     "the number of shards", (int)header->place.count, "the round",
                     (json_int_t)header->earlier_rounds + 1);
}

bool kl_shard_headers_differ(const kl_shard_header *header, const kl_shard_header *other,
                             kl_text *differences)
{
    json_t *frame = frame_of(header);
    json_t *other_frame = frame_of(other);
    const bool differ = kl_shard_runs_differ(frame, other_frame, differences) ||
                        kl_shard_runs_differ(header->run, other->run, differences);
    json_decref(frame);
    json_decref(other_frame);
    return differ;
}
