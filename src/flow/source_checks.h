/* Faults of the sources that Yosys lets pass, and that would crash it or cost the design logic. */
#ifndef KL_FLOW_SOURCE_CHECKS_H
#define KL_FLOW_SOURCE_CHECKS_H

#include "base/error.h"
#include "base/json.h"
#include "flow/hierarchy.h"

/* Refuses a hierarchy beyond its limits, and an array that is read but never given a value. */
bool kl_check_sources(const kl_hierarchy *hierarchy, kl_error *error);

/* The `src` attribute of a module in Yosys's JSON whose multiplexers can choose a z, or NULL. */
const char *kl_find_tri_state_module(json_t *netlist);

#endif
