/* The operating system's random bytes, for real keys. */
#ifndef KL_ALGORITHMS_ENTROPY_H
#define KL_ALGORITHMS_ENTROPY_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* At most 256 at once. */
bool kl_get_entropy(uint8_t *bytes, size_t count, kl_error *error);

#endif
