#include "drive/firmware/spread.h"

#include <stdlib.h>

#include "base/parallel.h"

typedef struct {
    kl_call_share share;
    bool ok;
    kl_error error;
} worker_state;

typedef struct {
    const kl_call_spread *spread;
    worker_state *workers;
    kl_error *error;
} campaign;

static void run_batch(void *context, size_t index, uint32_t worker)
{
    const campaign *run = context;
    const kl_call_spread *spread = run->spread;
    worker_state *state = &run->workers[worker];
    kl_call_share *share = &state->share;
    if (!share->room) {
        share->batch = (kl_call_batch){.target = spread->target, .capacity = KL_CALL_BATCH_SIZE};
        share->room = kl_alloc(KL_CALL_BATCH_SIZE, spread->room_bytes);
    }
    const uint64_t earlier = (uint64_t)index * KL_CALL_BATCH_SIZE;
    share->first = spread->first_call + earlier;
    share->count = (size_t)KL_MIN(spread->call_count - earlier, KL_CALL_BATCH_SIZE);
    state->ok = kl_call_batch_open(&share->batch, &state->error) &&
                spread->run(spread->context, share, &state->error);
}

static bool collect_batch(void *context, size_t index __attribute__((unused)), uint32_t worker)
{
    const campaign *run = context;
    worker_state *state = &run->workers[worker];
    if (!state->ok) {
        *run->error = state->error;
    }
    return state->ok && run->spread->collect(run->spread->context, &state->share, run->error);
}

bool kl_spread_calls(const kl_call_spread *spread, kl_error *error)
{
    campaign run = {spread, kl_alloc(spread->threads, sizeof *run.workers), error};
    const size_t batches = (spread->call_count + KL_CALL_BATCH_SIZE - 1) / KL_CALL_BATCH_SIZE;
    const bool ok = kl_parallel_in_order(spread->threads, batches, run_batch, collect_batch, &run);
    for (uint32_t worker = 0; worker < spread->threads; worker++) {
        kl_call_batch_close(&run.workers[worker].share.batch);
        free(run.workers[worker].share.room);
    }
    free(run.workers);
    return ok;
}
