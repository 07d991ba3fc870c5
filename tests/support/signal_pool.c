#include "support/signal_pool.h"

bool one_in(signal_pool *pool, uint32_t chances)
{
    return kl_random_below(pool->random, chances) == 0;
}

uint32_t draw_width(signal_pool *pool)
{
    static const uint32_t narrow[] = {1, 1, 1, 2, 3, 3, 4, 5, 7, 8, 9, 13};
    static const uint32_t wide[] = {31, 33, 63, 64, 65, 71};
    return one_in(pool, 16) ? wide[kl_random_below(pool->random, KL_COUNT(wide))]
                            : narrow[kl_random_below(pool->random, KL_COUNT(narrow))];
}

static kl_sig hidden(const signal_pool *pool, kl_sig signal)
{
    if (!pool->hides_signals) {
        return signal;
    }
    const kl_sig wire = kl_wire(pool->module, "hidden", kl_width(signal));
    kl_drive(wire, signal);
    return wire;
}

void pool_add(signal_pool *pool, kl_sig signal, bool is_secret)
{
    KL_PUSH(pool->signals, (pooled_signal){hidden(pool, signal), is_secret, false});
}

static kl_sig draw_constant(signal_pool *pool, uint32_t width)
{
    const uint64_t values[] = {0, 1, UINT64_MAX, kl_random_next(pool->random)};
    return kl_constant(pool->module, width,
                       values[kl_random_below(pool->random, KL_COUNT(values))]);
}

/* Recent signals are likelier, which makes the logic deep. */
static kl_sig choose_signal(signal_pool *pool, bool may_be_secret)
{
    const uint32_t count = (uint32_t)pool->signals.count;
    const uint32_t reach = one_in(pool, 2) ? KL_MIN(count, 3U) : count;
    uint32_t index = count - 1 - kl_random_below(pool->random, reach);
    while (pool->signals.items[index].is_secret && !may_be_secret) {
        index = (index + count - 1) % count;
    }
    pooled_signal *chosen = &pool->signals.items[index];
    chosen->is_read = true;
    pool->drew_secret |= chosen->is_secret;
    return chosen->signal;
}

static kl_sig draw(signal_pool *pool, uint32_t width, bool may_be_secret)
{
    if (one_in(pool, 16)) {
        return hidden(pool, draw_constant(pool, width));
    }
    const kl_sig source = choose_signal(pool, may_be_secret);
    const uint32_t available = kl_width(source);
    if (available >= width) {
        const uint32_t low = kl_random_below(pool->random, available - width + 1);
        return hidden(pool, kl_slice(source, low, width));
    }
    if (width % available == 0 && one_in(pool, 3)) {
        return hidden(pool, kl_repeat(source, width / available));
    }
    const kl_sig rest = draw(pool, width - available, may_be_secret);
    return hidden(pool, kl_concat(KL_SIGS(source, rest)));
}

kl_sig draw_signal(signal_pool *pool, uint32_t width)
{
    return draw(pool, width, true);
}

kl_sig draw_public(signal_pool *pool, uint32_t width)
{
    return draw(pool, width, false);
}

kl_sig fold_unread(signal_pool *pool, uint32_t width)
{
    kl_sig sum = kl_constant(pool->module, width, 0);
    for (size_t i = 0; i < pool->signals.count; i++) {
        const pooled_signal *entry = &pool->signals.items[i];
        const uint32_t total = kl_width(entry->signal);
        for (uint32_t low = 0; !entry->is_read && low < total; low += width) {
            const kl_sig word = kl_slice(entry->signal, low, KL_MIN(width, total - low));
            sum = kl_xor(sum, kl_resize(word, width));
        }
    }
    return sum;
}
