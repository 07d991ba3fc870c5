/* A running program that cannot outlive us, nor leave anything running itself.
 *
 * A keeper process stands between us and the program. It adopts the program's orphans, and kills
 * them all when the program ends, when we ask, or when we die. No signal handler is installed, no
 * other child is reaped, and the program gets no descriptor but its three streams. */
#ifndef KL_BASE_CHILD_H
#define KL_BASE_CHILD_H

#include <stdbool.h>
#include <sys/types.h>

enum {
    KL_CHILD_STREAMS = 3
};

typedef struct {
    const char *program;            /* a path */
    const char *const *arguments;   /* NULL-terminated */
    const char *const *environment; /* all of it, NULL-terminated */
    const char *folder;             /* its working folder, or NULL for ours */
    int streams[KL_CHILD_STREAMS];  /* its standard input, output and error; -1 is /dev/null */
} kl_child_plan;

typedef struct {
    pid_t keeper;
    int channel; /* becomes readable once the program and all that it started are gone */
} kl_child;

/* Fails as a system call does. A program that cannot be executed ends with 127. */
bool kl_child_start(kl_child *child, const kl_child_plan *plan);

/* Follows every successful start, from any thread. Kills what still runs, and returns the
 * program's exit code, which is 128 + N after signal N. */
int kl_child_finish(kl_child *child);

#endif
