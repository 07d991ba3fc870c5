#include "assess/tvla/segments.h"

enum {
    FIRST_CHECKPOINT = 20,
    MOST_WHOLE_SEGMENTS = 1024
};

static uint64_t checkpoint_after(uint64_t checkpoint)
{
    uint64_t unit = 1;
    while (checkpoint / unit >= 10) {
        unit *= 10;
    }
    const uint64_t digit = checkpoint / unit;
    return unit * (digit < 3 ? digit + 1 : digit < 7 ? digit + 2 : 10);
}

static kl_work_range between_checkpoints(uint64_t trace)
{
    kl_work_range range = {0, FIRST_CHECKPOINT};
    while (range.end <= trace) {
        range = (kl_work_range){range.end, checkpoint_after(range.end)};
    }
    return range;
}

bool kl_is_checkpoint(uint64_t traces)
{
    return traces > 0 && between_checkpoints(traces).first == traces;
}

uint64_t kl_longest_segment(uint64_t trace_count)
{
    const uint64_t in_single_blocks = (uint64_t)MOST_WHOLE_SEGMENTS * KL_BLOCK_TRACES;
    return KL_MAX((trace_count + in_single_blocks - 1) / in_single_blocks, 1) * KL_BLOCK_TRACES;
}

static void cut_at(kl_work_range *segment, uint64_t trace, uint64_t cut)
{
    if (cut <= trace) {
        segment->first = KL_MAX(segment->first, cut);
    } else {
        segment->end = KL_MIN(segment->end, cut);
    }
}

kl_work_range kl_segment_at(uint64_t trace_count, uint64_t trace)
{
    const uint64_t longest = kl_longest_segment(trace_count);
    kl_work_range segment = between_checkpoints(trace);
    cut_at(&segment, trace, trace - trace % longest);
    cut_at(&segment, trace, trace - trace % longest + longest);
    cut_at(&segment, trace, trace_count / 2);
    cut_at(&segment, trace, trace_count);
    return segment;
}

uint64_t kl_segment_count(uint64_t trace_count)
{
    uint64_t count = 0;
    for (uint64_t trace = 0; trace < trace_count; trace = kl_segment_at(trace_count, trace).end) {
        count++;
    }
    return count;
}

static uint64_t nearest_cut(uint64_t trace_count, uint64_t trace)
{
    const kl_work_range segment = kl_segment_at(trace_count, trace);
    return trace - segment.first <= segment.end - trace ? segment.first : segment.end;
}

kl_work_range kl_segments_of_shard(uint64_t trace_count, kl_shard_place place)
{
    const kl_work_range even = kl_shard_range(place, trace_count, 1);
    return (kl_work_range){nearest_cut(trace_count, even.first),
                           nearest_cut(trace_count, even.end)};
}
