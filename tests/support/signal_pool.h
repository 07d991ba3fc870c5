/* The signals of a module that is being drawn at random, from which each step takes its operands.
 * Draw in separate statements: C leaves the order of arguments open, and a seed must not. */
#ifndef KL_TESTS_SIGNAL_POOL_H
#define KL_TESTS_SIGNAL_POOL_H

#include "base/memory.h"
#include "base/random.h"
#include "rtl/rtl.h"

typedef struct {
    kl_sig signal;
    bool is_secret;
    bool is_read;
} pooled_signal;

typedef struct {
    kl_module *module;
    kl_random *random;
    bool hides_signals; /* behind wires, through which the IR folds nothing */
    bool drew_secret;   /* for the caller to clear */
    KL_LIST(pooled_signal) signals;
} signal_pool;

bool one_in(signal_pool *pool, uint32_t chances);
/* Mostly narrow and odd, and now and then beyond 64. */
uint32_t draw_width(signal_pool *pool);

void pool_add(signal_pool *pool, kl_sig signal, bool is_secret);

/* Pieces of the pool's signals and of constants. The pool must hold a signal that is no secret. */
kl_sig draw_signal(signal_pool *pool, uint32_t width);
kl_sig draw_public(signal_pool *pool, uint32_t width);

/* The XOR of all the words of each signal that nothing has drawn, so that no step is dead. */
kl_sig fold_unread(signal_pool *pool, uint32_t width);

#endif
