/* keylathe optimise: hands over to the optimiser that its first word names. */
#include "cli/command_group.h"
#include "cli/commands.h"

static const kl_command *const optimisers[] = {
    &kl_optimise_xor_command,
    &kl_optimise_sbox_command,
    NULL,
};

const kl_command kl_optimise_command = {
    .name = "optimise",
    .usage = "KIND FILE [FLAG...]",
    .summary = "search for a small circuit for a matrix or an S-box",
    .group = &(const kl_command_group){"kind", "say what to optimise", optimisers},
};
