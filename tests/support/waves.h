/* What a module of the IR gives under a seeded stimulus, and the engines that work it out. */
#ifndef KL_TESTS_WAVES_H
#define KL_TESTS_WAVES_H

#include "netlist/netlist.h"
#include "rtl/rtl.h"

enum {
    RESET_CYCLES = 64, /* rst_ni is low in these, and then high */
    WAVE_CYCLES = 192
};

/* One bit of an input, in each of 64 runs. It follows from the input's name, so two modules get the
 * same values. "steady" never changes, and "sweep" counts the cycles. */
uint64_t stimulus(uint64_t seed, const char *input, uint32_t cycle, uint32_t bit);
uint64_t reset_stimulus(uint32_t cycle);

/* All outputs side by side, just before each rising edge. They live as long as the design. */
typedef struct {
    uint32_t width;
    uint64_t runs;  /* a mask of those that the engine made */
    uint64_t *bits; /* by cycle and bit */
} waves;

waves new_waves(const kl_module *top, uint64_t runs);

/* Whether `found` repeats `wanted`, `latency` cycles later, from cycle `first` of `wanted` on. */
bool waves_agree(waves wanted, waves found, uint32_t first, uint32_t latency);

typedef waves engine(const kl_module *top, uint64_t seed);

/* Reads the IR's graph, and so knows no memories or other hand-written Verilog. */
waves interpret(const kl_module *top, uint64_t seed);
/* One run of the written Verilog. An unknown output after the reset fails the test. */
waves run_icarus(const kl_module *top, uint64_t seed);
/* Our simulator, on a netlist that was made of `top`. */
waves run_netlist(const kl_module *top, const kl_netlist *netlist, uint64_t seed);

#endif
