/* Mappings of one design that run from small to fast, as candidates for a clock period. */
#ifndef KL_FLOW_LADDER_H
#define KL_FLOW_LADDER_H

#include "flow/assembly.h"

enum {
    KL_LADDER_GOALS = 3
};

typedef struct {
    const kl_assembly *assembly;
    kl_mapping mappings[KL_LADDER_GOALS]; /* for area, balanced and speed */
    /* Each rung has one circuit for each unit. The first has all units mapped for area. */
    KL_LIST(kl_circuit **) rungs;
} kl_ladder;

/* From rung to rung, the module that holds most of the critical path gets its next faster mapping.
 * The mappings for one goal throughout are rungs too. Needs kl_ladder_free() in any case. */
bool kl_ladder_build(kl_ladder *ladder, const kl_assembly *assembly, uint32_t threads,
                     kl_error *error);
void kl_ladder_free(kl_ladder *ladder);

#endif
