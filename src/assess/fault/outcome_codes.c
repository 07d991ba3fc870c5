#include "assess/fault/outcome_codes.h"

enum {
    CODES_AT_ONCE = 1 << 14
};

_Static_assert(KL_INEFFECTIVE == 0 && KL_DETECTED == 1 && KL_HUNG == 2 && KL_ESCAPED == 3 &&
                   KL_CRASHED == 4,
               "shard files hold these numbers");

static size_t pair_count(uint64_t codes)
{
    return (size_t)(codes + 1) / 2;
}

kl_outcome_codes kl_outcome_codes_new(kl_work_range faults)
{
    return (kl_outcome_codes){faults, kl_alloc(pair_count(faults.end - faults.first), 1)};
}

void kl_outcome_codes_add(void *context, uint64_t first, const uint8_t *codes, size_t count)
{
    kl_outcome_codes *kept = context;
    for (size_t i = 0; i < count; i++) {
        const uint64_t place = first + i - kept->faults.first;
        kept->pairs[place / 2] |= (uint8_t)(codes[i] << place % 2 * 4);
    }
}

void kl_outcome_codes_write(const kl_outcome_codes *codes, kl_shard_writer *shard)
{
    kl_shard_put_u64(shard, codes->faults.first);
    kl_shard_put_u64(shard, codes->faults.end);
    kl_shard_put(shard, codes->pairs, pair_count(codes->faults.end - codes->faults.first), 1);
}

bool kl_outcome_codes_read(kl_shard_reader *shard, kl_work_range faults, uint8_t highest,
                           kl_outcome_sink *sink, void *context, kl_error *error)
{
    if (!kl_shard_expect(shard, faults.first, "its first fault", error) ||
        !kl_shard_expect(shard, faults.end, "the end of its faults", error)) {
        return false;
    }
    uint8_t pairs[CODES_AT_ONCE / 2];
    uint8_t codes[CODES_AT_ONCE];
    for (uint64_t first = faults.first; first < faults.end; first += CODES_AT_ONCE) {
        const size_t count = (size_t)KL_MIN(faults.end - first, CODES_AT_ONCE);
        if (!kl_shard_get(shard, pairs, pair_count(count), 1, error)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            codes[i] = pairs[i / 2] >> i % 2 * 4 & 0xf;
            if (codes[i] > highest) {
                return kl_shard_refuse(shard, "it holds an unknown outcome", error);
            }
        }
        sink(context, first, codes, count);
    }
    return true;
}
