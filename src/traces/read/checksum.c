#include "traces/read/checksum.h"

#include <zlib.h>

static void add_bytes(uint32_t *crc, const void *bytes, size_t length)
{
    if (length > 0) {
        *crc = (uint32_t)crc32_z(*crc, bytes, length);
    }
}

bool kl_add_to_checksum(kl_trace_reader *reader, uint64_t first, uint64_t end, uint32_t *checksum,
                        kl_error *error)
{
    /* Each has its own, so that it does not matter where a chunk or a file ends. */
    uint32_t of_samples = 0;
    uint32_t of_fields[KL_TRACE_FIELD_COUNT] = {0};
    kl_trace_chunk chunk = {0};
    if (!kl_reader_select(reader, first, end, error)) {
        return false;
    }
    for (uint64_t next = first; next < end; next += chunk.count) {
        if (!kl_reader_next(reader, SIZE_MAX, &chunk, error)) {
            return false;
        }
        const kl_trace_layout *layout = &chunk.layout;
        add_bytes(&of_samples, chunk.samples,
                  chunk.count * layout->sample_count * kl_sample_size(layout->type));
        for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
            add_bytes(&of_fields[field], chunk.fields[field],
                      chunk.count * layout->field_sizes[field]);
        }
    }
    add_bytes(checksum, &of_samples, sizeof of_samples);
    add_bytes(checksum, of_fields, sizeof of_fields);
    return true;
}
