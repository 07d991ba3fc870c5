#include "algorithms/stream/spool.h"

#include <errno.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "algorithms/entropy.h"
#include "base/descriptor.h"
#include "base/draft_file.h"
#include "base/file.h"
#include "keylathe/kalyna.h"

enum {
    MEMORY_BYTES = 1 << 18,
    MASK_BLOCK_BYTES = 16,
    MASK_KEY_BYTES = 32,
};

struct kl_spool {
    uint8_t memory[MEMORY_BYTES];
    size_t memory_used;
    size_t memory_read;
    bool has_file;
    kl_draft_file file;
    bool is_masked;
    kl_kalyna mask_key;
    kl_kalyna_stream mask;
};

static bool refuse(const char *cause, kl_error *error)
{
    return KL_FAIL(error, KL_SYSTEM_FAILED,
                   "cannot keep a temporary copy of the input in %s: %s; set TMPDIR to a folder "
                   "with room for it",
                   kl_temporary_parent(), cause);
}

static bool succeeded(kl_crypto_status status, kl_error *error)
{
    return status == KL_CRYPTO_OK || refuse(kl_crypto_status_text(status), error);
}

/* The key serves once, so the IV can be fixed. */
static bool start_mask(kl_spool *spool, kl_error *error)
{
    static const uint8_t iv[MASK_BLOCK_BYTES] = {0};
    const kl_kalyna_options options = {.mode = KL_KALYNA_CTR, .iv = iv, .iv_bytes = sizeof iv};
    uint8_t key[MASK_KEY_BYTES];
    if (!kl_get_entropy(key, sizeof key, error)) {
        return false;
    }
    const kl_crypto_status status =
        kl_kalyna_init(&spool->mask_key, MASK_BLOCK_BYTES, key, sizeof key, NULL);
    kl_crypto_wipe(key, sizeof key);
    return succeeded(status, error) &&
           succeeded(kl_kalyna_start(&spool->mask, &spool->mask_key, &options, KL_CRYPTO_ENCRYPT),
                     error);
}

static bool apply_mask(kl_spool *spool, uint8_t *bytes, size_t count, kl_error *error)
{
    return !spool->is_masked ||
           succeeded(kl_kalyna_update(&spool->mask, bytes, NULL, bytes, count), error);
}

static bool open_file(kl_spool *spool, kl_error *error)
{
    if (!kl_draft_file_open(&spool->file, kl_temporary_parent(), S_IRUSR | S_IWUSR)) {
        return refuse(strerror(errno), error);
    }
    kl_draft_file_drop_name(&spool->file);
    spool->has_file = true;
    return !spool->is_masked || start_mask(spool, error);
}

kl_spool *kl_spool_new(bool is_plaintext)
{
    kl_spool *spool = kl_alloc(1, sizeof *spool);
    spool->is_masked = is_plaintext;
    return spool;
}

bool kl_spool_append(kl_spool *spool, uint8_t *bytes, size_t count, kl_error *error)
{
    const size_t kept = KL_MIN(count, MEMORY_BYTES - spool->memory_used);
    memcpy(spool->memory + spool->memory_used, bytes, kept);
    spool->memory_used += kept;
    if (kept == count) {
        return true;
    }
    return (spool->has_file || open_file(spool, error)) &&
           apply_mask(spool, bytes + kept, count - kept, error) &&
           (kl_write_fully(spool->file.descriptor, bytes + kept, count - kept) ||
            refuse(strerror(errno), error));
}

bool kl_spool_rewind(kl_spool *spool, kl_error *error)
{
    spool->memory_read = 0;
    if (!spool->has_file) {
        return true;
    }
    if (lseek(spool->file.descriptor, 0, SEEK_SET) < 0) {
        return refuse(strerror(errno), error);
    }
    return !spool->is_masked || succeeded(kl_kalyna_seek(&spool->mask, 0), error);
}

bool kl_spool_read(kl_spool *spool, uint8_t *bytes, size_t wanted, size_t *count, kl_error *error)
{
    const size_t kept = KL_MIN(wanted, spool->memory_used - spool->memory_read);
    memcpy(bytes, spool->memory + spool->memory_read, kept);
    spool->memory_read += kept;
    *count = kept;
    if (!spool->has_file) {
        return true;
    }
    size_t stored = 0;
    if (!kl_read_fully(spool->file.descriptor, bytes + kept, wanted - kept, &stored)) {
        return refuse(strerror(errno), error);
    }
    *count += stored;
    return apply_mask(spool, bytes + kept, stored, error);
}

void kl_spool_free(kl_spool *spool)
{
    if (spool && spool->has_file) {
        kl_draft_file_close(&spool->file);
    }
    kl_free_secret(spool, sizeof *spool);
}
