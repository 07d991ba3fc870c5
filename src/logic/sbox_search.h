/* Searches for small S-box circuits. */
#ifndef KL_LOGIC_SBOX_SEARCH_H
#define KL_LOGIC_SBOX_SEARCH_H

#include "logic/sbox_circuit.h"

/* A good circuit for no library in particular, in a moment. The same set gives the same circuit. */
kl_sbox_circuit kl_sbox_quick_circuit(const kl_sbox_set *set);

#endif
