/* The shared folder of a run's jobs, which one call has at a time. */
#ifndef KL_CLUSTER_FOLDER_H
#define KL_CLUSTER_FOLDER_H

#include "base/error.h"

typedef struct {
    char *path; /* absolute */
    int lock;
} kl_job_folder;

/* Makes the folder and locks it until the close, or our death. It needs the close either way. */
bool kl_job_folder_open(kl_job_folder *folder, const char *path, kl_error *error);
void kl_job_folder_close(kl_job_folder *folder);

#endif
