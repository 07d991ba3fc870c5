/* A few lines of Verilog can describe more instances than any memory holds. */
#ifndef KL_FLOW_HIERARCHY_LIMITS_H
#define KL_FLOW_HIERARCHY_LIMITS_H

#include "flow/hierarchy.h"

/* A hierarchy that is too deep, or too large once it is flattened, is bad input. So is a module
 * that contains itself. Sets `is_used` for each module: whether the top reaches it. */
bool kl_hierarchy_check_limits(const kl_hierarchy *hierarchy, bool *is_used, kl_error *error);

#endif
