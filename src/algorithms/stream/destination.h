/* Where a command's bytes go. A file appears whole or not at all; a pipe, a device or standard
 * output gets the bytes as they come. */
#ifndef KL_ALGORITHMS_STREAM_DESTINATION_H
#define KL_ALGORITHMS_STREAM_DESTINATION_H

#include <stddef.h>

#include "base/draft_file.h"
#include "base/error.h"

typedef struct {
    const char *name; /* for messages */
    int descriptor;
    char *target; /* the file that the draft will become, after links; NULL without a draft */
    kl_draft_file draft;
    bool is_removed_on_signals;
    size_t unflushed_bytes;
} kl_destination;

/* NULL and "-" are standard output. Symbolic links are followed. A file that is replaced passes on
 * its owner and permissions; a new one gets `mode`, less the umask. */
bool kl_destination_open(kl_destination *destination, const char *path, mode_t mode,
                         kl_error *error);
bool kl_destination_write(kl_destination *destination, const void *bytes, size_t count,
                          kl_error *error);
/* Whether nobody can see what is written before the commit. */
bool kl_destination_is_unseen(const kl_destination *destination);
bool kl_destination_commit(kl_destination *destination, kl_error *error);
/* Follows every successful open. Without a commit, a file stays as it was. */
void kl_destination_close(kl_destination *destination);

#endif
