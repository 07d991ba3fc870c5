/* Maps a circuit's generic gates with one run of ABC, which tries all of a goal's recipes. */
#ifndef KL_FLOW_ABC_H
#define KL_FLOW_ABC_H

#include "flow/circuit.h"
#include "flow/recipes.h"

/* `liberty_path` holds the library as written for mapping. The result borrows from `generic`.
 * A mapping that ABC's equivalence check refutes is dropped. */
kl_circuit *kl_abc_map(const kl_circuit *generic, const kl_library *library,
                       const char *liberty_path, const kl_recipes *recipes, kl_error *error);

#endif
