#include "cli/systems.h"

#include <stdlib.h>

#include "cores/table.h"
#include "cores/testchip/testchip.h"
#include "soc/system.h"

typedef KL_LIST(const kl_core *) core_list;

static void append(core_list *list, const kl_core *const *cores)
{
    for (; *cores; cores++) {
        KL_PUSH(*list, *cores);
    }
}

const kl_core *const *kl_all_systems(void)
{
    static const kl_core *const systems[] = {&kl_soc_system, &kl_testchip_system, NULL};
    return systems;
}

const kl_core *kl_core_or_system_find(const char *name, kl_error *error)
{
    core_list known = {0};
    append(&known, kl_cores);
    append(&known, kl_all_systems());
    KL_PUSH(known, NULL);
    const kl_core *found = kl_core_find_among(known.items, name, error);
    free(known.items);
    return found;
}
