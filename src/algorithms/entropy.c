#include "algorithms/entropy.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool kl_get_entropy(uint8_t *bytes, size_t count, kl_error *error)
{
    return getentropy(bytes, count) == 0 ||
           KL_FAIL(error, KL_SYSTEM_FAILED, "the system gives no random bytes: %s",
                   strerror(errno));
}
