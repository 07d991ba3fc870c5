#define LANES KL_MANY_LANES

#include "base/vector_loop.h"
#include "mcu/interpreter/execute.h"

KL_VECTOR_LOOP static bool execute_many_lanes(kl_mcu_core *core, kl_execution *execution)
{
    return execute(core, execution);
}

bool kl_execute_many(kl_mcu_core *core, kl_execution *execution)
{
    return execute_many_lanes(core, execution);
}
