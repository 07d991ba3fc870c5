#include "shard/writer.h"

#include <sha2.h>
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/file.h"
#include "shard/byte_order.h"

enum {
    NUMBERS_AT_ONCE = 512
};

struct kl_shard_writer {
    kl_output_file file; /* without a stream once it is committed */
    SHA2_CTX checksum;
};

static void put_bytes(kl_shard_writer *writer, const void *bytes, size_t length)
{
    SHA256Update(&writer->checksum, bytes, length);
    fwrite(bytes, 1, length, writer->file.stream);
}

static char *opening_of(const kl_shard_header *header)
{
    json_t *object = kl_shard_header_to_json(header);
    char *line = json_dumps(object, JSON_COMPACT);
    char *opening = kl_format(KL_SHARD_MAGIC "%d\n%s\n", KL_SHARD_FORMAT, line);
    free(line);
    json_decref(object);
    return opening;
}

kl_shard_writer *kl_shard_writer_open(const char *path, const kl_shard_header *header,
                                      kl_error *error)
{
    kl_shard_writer *writer = kl_alloc(1, sizeof *writer);
    if (!kl_output_open(&writer->file, path, error)) {
        free(writer);
        return NULL;
    }
    SHA256Init(&writer->checksum);
    char *opening = opening_of(header);
    put_bytes(writer, opening, strlen(opening));
    free(opening);
    return writer;
}

void kl_shard_writer_close(kl_shard_writer *writer)
{
    if (writer && writer->file.stream) {
        kl_output_abandon(&writer->file);
    }
    free(writer);
}

void kl_shard_put(kl_shard_writer *writer, const void *numbers, size_t count, size_t size)
{
    uint64_t ordered[NUMBERS_AT_ONCE];
    for (size_t done = 0; done < count; done += NUMBERS_AT_ONCE) {
        const size_t taken = KL_MIN(count - done, NUMBERS_AT_ONCE);
        memcpy(ordered, (const uint8_t *)numbers + done * size, taken * size);
        kl_swap_shard_order(ordered, taken, size);
        put_bytes(writer, ordered, taken * size);
    }
}

void kl_shard_put_u64(kl_shard_writer *writer, uint64_t number)
{
    kl_shard_put(writer, &number, 1, sizeof number);
}

void kl_shard_put_json(kl_shard_writer *writer, const json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    kl_shard_put_u64(writer, strlen(text));
    put_bytes(writer, text, strlen(text));
    free(text);
}

bool kl_shard_writer_commit(kl_shard_writer *writer, kl_error *error)
{
    kl_digest checksum;
    SHA256End(&writer->checksum, checksum.hex);
    fprintf(writer->file.stream, KL_SHARD_TRAILER "%s\n", checksum.hex);
    return kl_output_commit(&writer->file, error);
}
