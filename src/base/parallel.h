/* Spreads independent pieces of work over threads. */
#ifndef KL_BASE_PARALLEL_H
#define KL_BASE_PARALLEL_H

#include <stddef.h>
#include <stdint.h>

/* `worker` is below the number of threads, and no two running calls share it. */
typedef void kl_task(void *context, size_t index, uint32_t worker);

/* How many cores this process may use. */
uint32_t kl_core_count(void);

/* Calls `task` once for each index below `count`, and returns when all calls have. */
void kl_parallel_for(uint32_t threads, size_t count, kl_task *task, void *context);

#endif
