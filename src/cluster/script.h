/* The batch script of a run, and the logs that it writes. */
#ifndef KL_CLUSTER_SCRIPT_H
#define KL_CLUSTER_SCRIPT_H

#include "base/text.h"
#include "cluster/array.h"

/* The script's own exit statuses. */
enum {
    KL_NODE_LACKS_FOLDER = 97,
    KL_NODE_LACKS_PROGRAM = 98
};

/* To free(). */
char *kl_script_path(const kl_task_array *array) KL_NEVER_NULL;
char *kl_task_log_path(const kl_task_array *array, uint32_t task, uint64_t job) KL_NEVER_NULL;

/* The script's argument is the task that index 0 of the array stands for. */
bool kl_compose_script(const kl_task_array *array, kl_text *script, kl_error *error);

/* The exit status that the log ends with, or -1 without one. `last_words` gets the line before. */
int kl_read_task_log(const char *path, kl_text *last_words);

#endif
