/* Turns a core's configuration into a design folder. */
#ifndef KL_CORES_GENERATE_H
#define KL_CORES_GENERATE_H

#include "cores/bus/files/files.h"
#include "cores/core.h"

/* A core for a system to embed. It points into itself, so it must not be copied. */
typedef struct {
    kl_product product;
    kl_peripheral peripheral; /* zero without a bus */
    const kl_top_pin *pins;   /* of the bus's top module; NULL without a bus */
    kl_file_set files;        /* as in its own folder: rtl/, driver/, tb/, design.json and so on */
} kl_generated_core;

/* Every module's name, and so every file's and driver function's, starts with `prefix`, such as
 * "" or "core1_". Free the result even after a failure. */
bool kl_generate_core(const kl_configuration *configuration, const char *prefix,
                      kl_generated_core *core, kl_error *error);
void kl_generated_core_free(kl_generated_core *core);

/* Writes the folder for a completed configuration; the same configuration gives the same bytes.
 * Unless `force` is set, it refuses, and writes nothing, if that would overwrite or remove a file
 * that the user made or changed. */
bool kl_generate(const kl_configuration *configuration, const char *folder, bool force,
                 kl_error *error);

#endif
