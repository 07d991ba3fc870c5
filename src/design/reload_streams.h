/* A key's reload streams, in the order in which a host sends them. */
#ifndef KL_DESIGN_RELOAD_STREAMS_H
#define KL_DESIGN_RELOAD_STREAMS_H

#include "design/design.h"

/* Writes `reload->words` times `reload->stream_count` words: one of each stream in turn. The
 * formats must be ones that take such a key. */
void kl_interleave_streams(const kl_reload *reload, const uint8_t *key, size_t key_bytes,
                           uint32_t *words);

#endif
