/* How long a design may keep us waiting. Declared in drive.h. */
#include "drive/drive.h"

enum {
    LEAST_PATIENCE = 2000,
    MOST_PATIENCE = 250 * 1000,
    /* The wait for a design that never finishes is worth a few seconds of simulation. */
    PATIENCE_IN_CELL_CYCLES = 1000 * 1000 * 1000
};

/* Steps have time-outs of their own, which should come first. */
static uint64_t step_cycles(const kl_design *design)
{
    uint64_t cycles = 0;
    for (kl_step_list list = 0; list < KL_STEP_LIST_COUNT; list++) {
        for (uint32_t i = 0; i < design->steps[list].count; i++) {
            cycles += design->steps[list].items[i].cycles;
        }
    }
    return cycles;
}

/* A pipeline gets the least, since every block that it swallows has to be remembered. */
uint64_t kl_patience(const kl_design *design, const kl_netlist *netlist)
{
    const uint64_t affordable = PATIENCE_IN_CELL_CYCLES / (netlist->instances.count + 1);
    const uint64_t wait = design->pipelined ? 0 : KL_MIN(affordable, (uint64_t)MOST_PATIENCE);
    return KL_MAX(wait, LEAST_PATIENCE + 2 * ((uint64_t)design->cycles + design->key_load_cycles) +
                            step_cycles(design));
}
