/* All shards of one run: each there once, whole, and of the same run as the others. */
#ifndef KL_SHARD_SET_H
#define KL_SHARD_SET_H

#include "shard/reader.h"

typedef struct kl_shard_set kl_shard_set;

/* The paths, in any order, are files, or folders whose *.shard files are taken. */
kl_shard_set *kl_shard_set_open(const char *const *paths, size_t path_count, kl_error *error);
/* Takes NULL. */
void kl_shard_set_close(kl_shard_set *set);

/* That of shard 1. */
const kl_shard_header *kl_shard_set_header(const kl_shard_set *set);

/* Opens one of them, by its number. */
kl_shard_reader *kl_shard_set_member(const kl_shard_set *set, uint32_t number, kl_error *error);

/* Must read the whole payload. */
typedef bool kl_shard_visitor(void *context, kl_shard_reader *shard, kl_error *error);

/* Visits shard 1, 2 and so on. One that ended early fails with its own KL_CHECK_FAILED. */
bool kl_shard_set_visit(const kl_shard_set *set, kl_shard_visitor *visit, void *context,
                        kl_error *error);

#endif
