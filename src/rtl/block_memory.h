/* Synchronous RAM and ROM, written so that FPGA tools infer block RAM. Each is a module of its own,
 * which a memory macro can replace on a chip. Data comes one cycle after its address. */
#ifndef KL_RTL_BLOCK_MEMORY_H
#define KL_RTL_BLOCK_MEMORY_H

#include "rtl/rtl.h"

typedef struct {
    const char *name; /* of the module; a second call with this name gives the same one */
    uint32_t words;
    uint32_t width;
    uint32_t lanes; /* equal parts of a word that are written separately; 0 counts as 1 */
} kl_ram_shape;

/* Inputs: write (a bit for each lane), write_address, write_data, read, read_address. Output:
 * read_data, which holds while `read` is low. A read of a word in the cycle that writes it is
 * undefined, which spares the logic that would mend it on some FPGAs. */
kl_module *kl_ram_module(kl_rtl *rtl, const kl_ram_shape *shape);

typedef struct {
    const char *name;        /* as for a RAM */
    const uint64_t *entries; /* 2^address_width of them */
    uint32_t address_width;
    uint32_t width;
    uint32_t ports; /* 1 or 2. Xilinx serves both from one block; iCE40 takes a block for each. */
    bool has_enable;
} kl_rom_shape;

/* Inputs: address0, with two ports address1, and enable if it has one. Outputs: data0, data1. */
kl_module *kl_rom_module(kl_rtl *rtl, const kl_rom_shape *shape);

#endif
