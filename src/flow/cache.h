/* Results of slow tools, kept by content under $XDG_CACHE_HOME/keylathe.
 * Entries are versioned, checksummed and written atomically; a damaged one counts as absent. A
 * cache that cannot be written costs time and a warning, never the result. All of this is safe
 * among threads, processes and machines. cache_size.h keeps it within its limit. */
#ifndef KL_FLOW_CACHE_H
#define KL_FLOW_CACHE_H

#include "base/digest.h"
#include "base/text.h"

typedef struct {
    const char *kind; /* a word in lower case, which names a folder of the cache */
    kl_digest digest; /* of everything that the content depends on */
} kl_cache_key;

/* Beside an entry that is being produced stands a lock file, which ends thus. */
#define KL_CACHE_LOCK_ENDING ".lock"

/* To free(). NULL when neither $XDG_CACHE_HOME nor $HOME is set. */
char *kl_cache_folder(void);

/* `content` starts empty, and stays so when there is no sound entry. */
bool kl_cache_read(const kl_cache_key *key, kl_text *content);
void kl_cache_write(const kl_cache_key *key, const kl_text *content);

typedef bool kl_cache_producer(void *context, kl_text *content, kl_error *error);

/* Reads the entry, or else produces it under its lock and stores it. A producer may obtain
 * only entries of other kinds, to rule out deadlock. */
bool kl_cache_obtain(const kl_cache_key *key, kl_cache_producer *produce, void *context,
                     kl_text *content, kl_error *error);
/* Likewise, but false at once, with `error` untouched, while another is producing the entry. */
bool kl_cache_obtain_unless_busy(const kl_cache_key *key, kl_cache_producer *produce, void *context,
                                 kl_text *content, kl_error *error);

#endif
