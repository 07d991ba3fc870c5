/* What the lane templates share. one_lane.c and many_lanes.c each define LANES and include
 * execute.h, so that both run the same text. Its loops have a fixed count, and vectorise. */
#ifndef KL_MCU_INTERPRETER_LANES_H
#define KL_MCU_INTERPRETER_LANES_H

#include <string.h>

#include "mcu/interpreter/core.h"
#include "mcu/interpreter/rare.h"

#define LANE_CODE static inline __attribute__((always_inline))

/* No turn of such a loop touches another lane's values, which the compiler cannot see. */
#if defined(__clang__)
#define FOR_EACH_LANE(lane) for (size_t lane = 0; (lane) < LANES; (lane)++)
#else
#define FOR_EACH_LANE(lane)                                                                        \
    _Pragma("GCC ivdep") _Pragma("GCC unroll 4") for (size_t lane = 0; (lane) < LANES; (lane)++)
#endif

/* The state of a running function that all lanes have in common. */
typedef struct {
    kl_mcu_core *core;
    kl_mcu_result *result;
    uint32_t next; /* the address of the next instruction */
    uint64_t cycles;
    bool parted;
} runner;

/* The values of one step. */
typedef struct {
    _Alignas(LANES > 1 ? 32 : 4) uint32_t second[LANES];
    uint32_t result[LANES];
    uint32_t address[LANES];
    uint32_t bus[LANES];
} step_values;

LANE_CODE uint32_t *row_of(const runner *run, uint32_t number)
{
    return run->core->registers + (size_t)number * LANES;
}

/* The bits in which some lane differs from the first. */
LANE_CODE uint32_t spread_of(const uint32_t *values)
{
    uint32_t spread = 0;
    const uint32_t first = values[0];
    FOR_EACH_LANE (lane) {
        spread |= values[lane] ^ first;
    }
    return spread;
}

/* These two give false, for the caller to pass on. */
LANE_CODE bool fail(runner *run, kl_mcu_outcome outcome, uint32_t detail)
{
    run->result->outcome = outcome;
    run->result->detail = detail;
    return false;
}

LANE_CODE bool part_ways(runner *run)
{
    run->parted = true;
    return false;
}

#endif
