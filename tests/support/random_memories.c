#include "support/random_memories.h"

#include "rtl/block_memory.h"

enum {
    SWEEP_BITS = 6
};

void draw_entries(signal_pool *pool, uint64_t *entries, size_t count, uint32_t width)
{
    for (size_t i = 0; i < count; i++) {
        entries[i] = kl_random_next(pool->random) >> (64 - width);
    }
}

kl_sig enabled_in_reset(kl_sig enable)
{
    return kl_or(enable, kl_not(kl_reset_n(enable.module)));
}

static kl_sig drawn_after_reset(signal_pool *pool, kl_sig in_reset)
{
    const kl_sig drawn = draw_public(pool, kl_width(in_reset));
    return kl_mux(kl_reset_n(pool->module), drawn, in_reset);
}

/* What lies outside the array is undefined. */
static kl_sig address_within(kl_sig number, uint32_t words)
{
    uint64_t remainders[1 << SWEEP_BITS];
    for (uint32_t i = 0; i < KL_COUNT(remainders); i++) {
        remainders[i] = i % words;
    }
    return kl_lookup(number, remainders, kl_index_width(words));
}

/* Synthesis makes flops of a small one, and leaves a large one whole. */
static kl_ram_shape draw_ram_shape(signal_pool *pool)
{
    const bool is_large = one_in(pool, 2);
    const uint32_t lanes = 1 + kl_random_below(pool->random, 3);
    const uint32_t words = (is_large ? 47 : 2) + kl_random_below(pool->random, 6);
    const uint32_t lane_width = is_large ? 47 / lanes : 1 + kl_random_below(pool->random, 3);
    return (kl_ram_shape){"ram", words, lanes * lane_width, lanes};
}

static void add_ram(signal_pool *pool)
{
    kl_module *module = pool->module;
    const kl_ram_shape shape = draw_ram_shape(pool);
    const kl_sig sweep = kl_input(module, "sweep", SWEEP_BITS);
    const kl_sig write = drawn_after_reset(pool, kl_constant(module, shape.lanes, UINT64_MAX));
    const kl_sig written = address_within(drawn_after_reset(pool, sweep), shape.words);
    const kl_sig data = drawn_after_reset(pool, kl_resize(sweep, shape.width));
    const kl_sig read =
        address_within(drawn_after_reset(pool, kl_constant(module, SWEEP_BITS, 0)), shape.words);
    /* A read of a word in the cycle that writes it is undefined too. */
    const kl_sig collides = kl_and(kl_nonzero(write), kl_equal(read, written));
    const kl_sig reads = kl_and(enabled_in_reset(draw_public(pool, 1)), kl_not(collides));
    kl_module *ram = kl_ram_module(kl_module_rtl(module), &shape);
    pool_add(pool, kl_call("ram", ram, KL_SIGS(write, written, data, reads, read)), false);
}

static void add_rom(signal_pool *pool)
{
    uint64_t entries[1 << 5];
    kl_rom_shape shape = {"rom", entries, .has_enable = one_in(pool, 2)};
    shape.address_width = 1 + kl_random_below(pool->random, 5);
    shape.width = 1 + kl_random_below(pool->random, 9);
    shape.ports = 1 + kl_random_below(pool->random, 2);
    draw_entries(pool, entries, KL_COUNT(entries), shape.width);
    kl_sig arguments[3];
    for (uint32_t port = 0; port < shape.ports; port++) {
        arguments[port] = draw_public(pool, shape.address_width);
    }
    arguments[shape.ports] = enabled_in_reset(draw_public(pool, 1));
    kl_module *rom = kl_rom_module(kl_module_rtl(pool->module), &shape);
    const kl_sig data = kl_call("rom", rom, arguments, shape.ports + shape.has_enable);
    pool_add(pool, data, false);
    if (shape.ports == 2) {
        pool_add(pool, kl_result(data, "data1"), false);
    }
}

void add_random_memories(signal_pool *pool)
{
    add_ram(pool);
    add_rom(pool);
}
