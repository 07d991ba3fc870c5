/* What `list --json` prints. */
#ifndef KL_CLI_LIST_AS_JSON_H
#define KL_CLI_LIST_AS_JSON_H

#include "cores/table.h"

/* Both lists end with NULL. The systems, algorithms and models are always all there. */
void kl_print_list_json(const kl_core *const *cores, const kl_core *const *routines);

#endif
