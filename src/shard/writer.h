/* Writes a shard file, which appears whole or not at all. */
#ifndef KL_SHARD_WRITER_H
#define KL_SHARD_WRITER_H

#include "shard/header.h"

typedef struct kl_shard_writer kl_shard_writer;

kl_shard_writer *kl_shard_writer_open(const char *path, const kl_shard_header *header,
                                      kl_error *error);
/* Leaves no file, unless it was committed. Takes NULL. */
void kl_shard_writer_close(kl_shard_writer *writer);

/* Adds `count` integers or floats of `size` bytes, at most 8. A failure shows at the commit. */
void kl_shard_put(kl_shard_writer *writer, const void *numbers, size_t count, size_t size);
void kl_shard_put_u64(kl_shard_writer *writer, uint64_t number);
/* Its length, then its text, with every digit of its reals. */
void kl_shard_put_json(kl_shard_writer *writer, const json_t *value);

bool kl_shard_writer_commit(kl_shard_writer *writer, kl_error *error);

#endif
