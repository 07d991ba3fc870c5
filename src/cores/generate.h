/* Turns a core's configuration into a design folder. */
#ifndef KL_CORES_GENERATE_H
#define KL_CORES_GENERATE_H

#include "cores/core.h"

/* Writes the folder for a completed configuration; the same configuration gives the same bytes.
 * Unless `force` is set, it refuses, and writes nothing, if that would overwrite or remove a file
 * that the user made or changed. */
bool kl_generate(const kl_configuration *configuration, const char *folder, bool force,
                 kl_error *error);

#endif
