/* What the search for an S-box circuit minimises. */
#ifndef KL_LOGIC_SBOX_COST_H
#define KL_LOGIC_SBOX_COST_H

#include "logic/sbox/circuit.h"

enum {
    /* Costs are whole numbers, so that a search takes the same path on every machine. */
    KL_SBOX_COST_PER_GE = 1000,
    /* The area of a gate that must not be used. */
    KL_SBOX_FORBIDDEN = 1000 * KL_SBOX_COST_PER_GE,
    KL_SBOX_MAX_DEPTH = 60,
    KL_SBOX_LOADS_PER_OUTPUT = 3,
};

typedef struct {
    int32_t area[KL_SBOX_GATE_KINDS];
    uint32_t depth_limit;
    /* The search minimises area * delay^speed. */
    double speed;
} kl_sbox_costs;

/* Areas that suit no library in particular, the default speed and no depth limit. */
kl_sbox_costs kl_sbox_portable_costs(void);

/* The gates alone, in gate equivalents. */
double kl_sbox_circuit_area(const kl_sbox_circuit *circuit, const kl_sbox_costs *costs);
/* A rough model of a gate's delay in picoseconds, in a 180 nm process. It only steers the search.
 * An input counts as KL_SBOX_ZERO. */
uint32_t kl_sbox_gate_delay(kl_sbox_gate_kind kind, uint32_t loads);
uint32_t kl_sbox_circuit_delay(const kl_sbox_circuit *circuit);
/* Lower is better. Each level past the depth limit weighs more than anything else. */
double kl_sbox_circuit_score(const kl_sbox_circuit *circuit, const kl_sbox_costs *costs);

#endif
