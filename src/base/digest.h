/* SHA-256 digests, which name things by their content. */
#ifndef KL_BASE_DIGEST_H
#define KL_BASE_DIGEST_H

#include <stddef.h>

typedef struct {
    char hex[65];
} kl_digest;

kl_digest kl_digest_of(const void *bytes, size_t length);

#endif
