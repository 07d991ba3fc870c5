/* `keylathe --complete`, which keylathe.bash and keylathe.zsh ask at each press of Tab. */
#ifndef KL_CLI_COMPLETION_COMPLETION_H
#define KL_CLI_COMPLETION_COMPLETION_H

#include "base/error.h"

/* Reads a command line, up to the cursor, from standard input, where ps cannot see a key in it.
 * Prints "words", "files" or "folders"; then the start of the last word that stays as it is; and
 * then "CANDIDATE<tab>DESCRIPTION" for each word that may replace the rest. */
bool kl_complete(kl_error *error);

#endif
