/* What a shard file says of itself. docs/shards.md has the format. */
#ifndef KL_SHARD_HEADER_H
#define KL_SHARD_HEADER_H

#include "base/json.h"
#include "shard/place.h"

/* A file's first line is this and the version. Its last is the checksum of all before that line. */
#define KL_SHARD_MAGIC "keylathe shard "
#define KL_SHARD_TRAILER "\nsha256 "

enum {
    KL_SHARD_FORMAT = 1,
    KL_SHARD_TRAILER_BYTES = sizeof KL_SHARD_TRAILER - 1 + 64 + 1,
    KL_MAX_SHARD_HEADER_BYTES = 16 << 20
};

typedef struct {
    const char *command;
    const char *release;
    kl_shard_place place;
    json_t *run;         /* an object of all that the result depends on: no paths, no -j */
    json_t *call;        /* an object that says how the command was called, or NULL */
    const char *failure; /* the check that failed and ended this shard early, or NULL */
    /* Work whose steps depend on each other goes in rounds, and each repeats the earlier payload.
     */
    uint32_t earlier_rounds;
    bool more; /* a further round may find work */
} kl_shard_header;

json_t *kl_shard_header_to_json(const kl_shard_header *header);
/* The header borrows from `object`. Its texts are printable. */
bool kl_shard_header_from_json(json_t *object, kl_shard_header *header, kl_error *error);

/* These add what differs to a list, as "seed (1 against 2)", and return whether anything does. The
 * second covers the command, the release, the round and the number of shards too. */
bool kl_shard_runs_differ(const json_t *run, const json_t *other, kl_text *differences);
bool kl_shard_headers_differ(const kl_shard_header *header, const kl_shard_header *other,
                             kl_text *differences);

#endif
