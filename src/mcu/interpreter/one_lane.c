#define LANES 1

#include "base/vector_loop.h"
#include "mcu/interpreter/execute.h"

KL_VECTOR_LOOP static bool execute_one_lane(kl_mcu_core *core, kl_execution *execution)
{
    return execute(core, execution);
}

bool kl_execute_one(kl_mcu_core *core, kl_execution *execution)
{
    return execute_one_lane(core, execution);
}
