/* Removes one file if a signal ends the program. A named draft may hold plaintext, which should not
 * wait for a later run to clear it. The handlers stay, so this is for the command only. */
#ifndef KL_ALGORITHMS_STREAM_SIGNAL_CLEANUP_H
#define KL_ALGORITHMS_STREAM_SIGNAL_CLEANUP_H

#include <stdbool.h>

/* False when another file has the place. */
bool kl_remove_on_signals(const char *path);
void kl_cancel_removal_on_signals(void);

#endif
