#include "base/digest.h"

#include <sha2.h>

kl_digest kl_digest_of(const void *bytes, size_t length)
{
    kl_digest digest;
    SHA256Data(bytes, length, digest.hex);
    return digest;
}
