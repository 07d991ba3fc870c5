#include "flow/fpga_family.h"

#include <string.h>

#include "base/text.h"

const kl_fpga_family kl_fpga_families[] = {
    {"xc7", "synth_xilinx -family xc7 -noiopad -noclkbuf", "xilinx", 6, false},
    {"xc5v", "synth_xilinx -family xc5v -noiopad -noclkbuf", "xilinx", 6, false},
    {"xc2v", "synth_xilinx -family xc2v -noiopad -noclkbuf", "xilinx", 4, false},
    {"ecp5", "synth_ecp5 -noflatten", "ecp5", 4, false},
    {"ice40", "synth_ice40 -noflatten", "ice40", 4, true},
    {0},
};

const kl_fpga_family *kl_fpga_family_find(const char *name, kl_error *error)
{
    kl_text names = {0};
    const kl_fpga_family *found = NULL;
    for (const kl_fpga_family *family = kl_fpga_families; family->name; family++) {
        kl_text_add_item(&names, family->name);
        if (strcmp(name, family->name) == 0) {
            found = family;
        }
    }
    if (!found) {
        kl_error_set(error, KL_BAD_INPUT, "unknown FPGA family '%s'; the families are %s", name,
                     kl_text_string(&names));
    }
    kl_text_free(&names);
    return found;
}
