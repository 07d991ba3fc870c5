/* Prefix networks, which work out the carries of an addition. */
#ifndef KL_LOGIC_ARITHMETIC_CARRY_NETWORK_H
#define KL_LOGIC_ARITHMETIC_CARRY_NETWORK_H

#include "logic/arithmetic/adder.h"

/* Takes each bit's generate and propagate signals, inverted, and returns the carry out of each.
 * With a `prefix`, each level of a tree is a module that synthesis must keep: left to itself, it
 * trades the tree for a smaller and much slower one. Without, constants fold through the levels. */
kl_sig kl_carry_network(kl_adder_kind kind, const char *prefix, kl_sig generate_n,
                        kl_sig propagate_n);

#endif
