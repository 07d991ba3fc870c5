#include "design/reload_streams.h"

#include <stdlib.h>

void kl_interleave_streams(const kl_reload *reload, const uint8_t *key, size_t key_bytes,
                           uint32_t *words)
{
    uint32_t *one = kl_alloc(reload->words, sizeof *one);
    for (size_t stream = 0; stream < reload->stream_count; stream++) {
        if (kl_reload_stream(one, reload->words, &reload->formats[stream], key, key_bytes) !=
            KL_CRYPTO_OK) {
            abort(); /* a design is read, and a core built, only with formats that fit */
        }
        for (size_t i = 0; i < reload->words; i++) {
            words[i * reload->stream_count + stream] = one[i];
        }
    }
    free(one);
}
