/* Where results and messages go: standard output and standard error, unless the C API takes them.
 * Each thread has its own console, and kl_parallel_for() lends the caller's to its workers. */
#ifndef KL_BASE_CONSOLE_H
#define KL_BASE_CONSOLE_H

#include <stdio.h>

typedef struct {
    FILE *results;
    FILE *messages;
} kl_console;

kl_console kl_current_console(void);

/* Makes `console` this thread's, and returns the one that it replaces. */
kl_console kl_use_console(kl_console console);

/* Prints a line of news, such as "Wrote FILE.", among the messages. */
void kl_tell(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
