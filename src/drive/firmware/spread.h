/* Spreads many calls over threads, in batches that are collected in order. */
#ifndef KL_DRIVE_FIRMWARE_SPREAD_H
#define KL_DRIVE_FIRMWARE_SPREAD_H

#include "drive/firmware/target.h"

enum {
    KL_CALL_BATCH_SIZE = 32
};

/* Calls `first` to `first + count - 1`, in the batch's places from 0 on. */
typedef struct {
    kl_call_batch batch;
    uint64_t first;
    size_t count;
    void *room; /* for the user's own results */
} kl_call_share;

typedef bool kl_call_step(void *context, kl_call_share *share, kl_error *error);

typedef struct {
    const kl_target *target;
    uint64_t first_call;
    uint64_t call_count;
    uint32_t threads;
    size_t room_bytes; /* for each call */
    void *context;
    kl_call_step *run;     /* on any thread */
    kl_call_step *collect; /* one at a time */
} kl_call_spread;

/* The error is that of the earliest batch that failed, on any number of threads. */
bool kl_spread_calls(const kl_call_spread *spread, kl_error *error);

#endif
