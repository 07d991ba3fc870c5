/* Reads a shard file. It comes from outside, so whatever is wrong with it is bad input. */
#ifndef KL_SHARD_READER_H
#define KL_SHARD_READER_H

#include "base/digest.h"
#include "shard/header.h"

typedef struct kl_shard_reader kl_shard_reader;

/* Checks the version, the checksum and the header, and stops at the start of the payload. */
kl_shard_reader *kl_shard_reader_open(const char *path, kl_error *error);
/* Likewise for a file that was found to have this checksum, without reading all of it again. */
kl_shard_reader *kl_shard_reader_reopen(const char *path, const kl_digest *checksum,
                                        kl_error *error);
/* Takes NULL. */
void kl_shard_reader_close(kl_shard_reader *reader);

const char *kl_shard_reader_path(const kl_shard_reader *reader);
const kl_shard_header *kl_shard_reader_header(const kl_shard_reader *reader);
const kl_digest *kl_shard_reader_checksum(const kl_shard_reader *reader);
/* How many bytes of the payload are still to be read. */
uint64_t kl_shard_bytes_left(const kl_shard_reader *reader);

/* The counterparts of kl_shard_put() and its kin. They never read past the payload. */
bool kl_shard_get(kl_shard_reader *reader, void *numbers, size_t count, size_t size,
                  kl_error *error);
bool kl_shard_get_u64(kl_shard_reader *reader, uint64_t *number, kl_error *error);
json_t *kl_shard_get_json(kl_shard_reader *reader, kl_error *error);

/* Fails with "PATH does not fit its run: CAUSE", for a payload that no run could have written. */
bool kl_shard_refuse(const kl_shard_reader *reader, const char *cause, kl_error *error);
/* Reads a number, and refuses any other than this one. `what` names it. */
bool kl_shard_expect(kl_shard_reader *reader, uint64_t number, const char *what, kl_error *error);

#endif
