/* Writes a library as one plain Liberty file, named "cells", for the outside tools. */
#ifndef KL_NETLIST_LIBRARY_WRITER_H
#define KL_NETLIST_LIBRARY_WRITER_H

#include "netlist/library.h"

/* Operating conditions, added to the file for OpenSTA, under which wires have no resistance. */
#define KL_LUMPED_WIRES "keylathe_lumped_wires"

typedef enum {
    /* For dfflibmap and ABC: only cells that synthesis may choose, and only their delay tables. */
    KL_LIBERTY_FOR_MAPPING,
    /* For Yosys's read_liberty: every cell, with pins and functions but no tables. Clock gates are
     * written as latches, so that -ignore_miss_func gives a model of every supported cell. */
    KL_LIBERTY_FOR_MODELS,
    /* For OpenSTA: every supported cell, with its timing as the source has it. */
    KL_LIBERTY_FOR_TIMING,
} kl_liberty_purpose;

bool kl_library_write(const kl_library *library, kl_liberty_purpose purpose, const char *path,
                      kl_error *error);

#endif
