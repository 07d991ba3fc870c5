/* Libraries and mapped netlists for tests of the netlist layer. */
#ifndef KL_TESTS_MAPPED_DESIGN_H
#define KL_TESTS_MAPPED_DESIGN_H

#include "netlist/netlist.h"

#define TINY_PATH KL_SOURCE_DIR "/tests/data/netlist/tiny.lib"

/* `tolerance` is a part of `expected`. */
void assert_near(double value, double expected, double tolerance);

kl_library *read_library_file(const char *path);
/* By its short name: osu018, sg13g2, sky130, nangate45, gf180 or asap7. May skip the test. */
kl_library *read_named_library(const char *name);

/* Reads the cell-level BLIF that Yosys writes, in which every net is a wire of its own:
 * .inputs, .outputs, ".gate CELL PIN=NET ..." and ".conn FROM TO". Each port has one bit. */
kl_netlist *netlist_from_blif(const kl_library *library, const char *text);
kl_net port_net(const kl_netlist *netlist, const char *name);

/* Runs a program that must succeed, and returns its output, to free(). */
char *output_of(const char *const *arguments);

/* Maps tests/data/netlist/mixer.v with Yosys. `abc_tail` follows ABC's mapping commands. */
kl_netlist *map_mixer(const kl_library *library, const char *abc_tail);

/* The shortest period that OpenSTA finds. `commands` follow our constraints. */
double opensta_delay_ns(const kl_netlist *netlist, kl_net clock, const char *commands);

#endif
