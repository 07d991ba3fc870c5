/* What a block costs, cycle by cycle. Declared in drive.h. */
#include "drive/drive.h"

void kl_add_cycle_cost(const kl_metering *metering, uint32_t lane, kl_block_cost *cost,
                       kl_batch_result *result)
{
    const double energy_pj = metering ? kl_metering_cycle_pj(metering, lane) : 0;
    cost->cycles++;
    cost->dynamic_pj += metering ? energy_pj * metering->stride : 0;
    if (result->peak_cycle == 0 || energy_pj > result->peak_dynamic_pj) {
        result->peak_dynamic_pj = energy_pj;
        result->peak_cycle = cost->cycles;
    }
}
