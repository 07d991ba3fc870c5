/* Child processes, started without a shell. */
#ifndef KL_BASE_PROCESS_H
#define KL_BASE_PROCESS_H

#include "base/error.h"

typedef struct {
    const char *const *arguments;   /* NULL-terminated; the first is looked up on PATH */
    const char *folder;             /* the child's working folder, or NULL for ours */
    const char *log_path;           /* receives standard output and standard error */
    const char *const *environment; /* extra NAME=VALUE entries, NULL-terminated, or NULL */
} kl_process;

/* The program's absolute path, to free(), or NULL when PATH does not have it. */
char *kl_find_program(const char *name);

/* Runs the child to its end, which nothing that it started survives. `exit_code` is 128 + N after
 * signal N. Fails, and kills it, when its time limit passes or its folder's disk fills up. */
bool kl_process_run(const kl_process *process, int *exit_code, kl_error *error);

typedef enum {
    KL_PROCESS_ENDED,
    KL_PROCESS_TIMED_OUT, /* the error names its log */
    KL_PROCESS_FAILED,
} kl_process_ending;

/* The same, with a time limit for when the user sets none. 0 is the general one. */
kl_process_ending kl_process_supervise(const kl_process *process, double usual_seconds,
                                       int *exit_code, kl_error *error);

#endif
