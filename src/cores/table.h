/* The cores that Keylathe generates. */
#ifndef KL_CORES_TABLE_H
#define KL_CORES_TABLE_H

#include "cores/core.h"

/* NULL-terminated. */
extern const kl_core *const kl_cores[];

/* Starts a configuration from a text such as "aes arch=round", in which commas may stand for the
 * spaces. The values live in `arena`. It remains to be completed. */
bool kl_configuration_parse(kl_configuration *configuration, const char *text, kl_arena *arena,
                            kl_error *error);

#endif
