/* The RAM, the ROM and the tables of a random circuit. */
#ifndef KL_TESTS_RANDOM_MEMORIES_H
#define KL_TESTS_RANDOM_MEMORIES_H

#include "support/signal_pool.h"

void draw_entries(signal_pool *pool, uint64_t *entries, size_t count, uint32_t width);

/* An enable that is also high during the reset, so that its register loses its unknown value. */
kl_sig enabled_in_reset(kl_sig enable);

/* Adds a RAM and a ROM, and puts their data into the pool. The module gets the input "sweep", which
 * must count the cycles: during the reset, it fills the RAM. */
void add_random_memories(signal_pool *pool);

#endif
