/* The scratch folder of one sweep. One that a killed sweep left is removed by the next. */
#ifndef KL_EXPLORE_WORKSPACE_H
#define KL_EXPLORE_WORKSPACE_H

#include "base/error.h"

typedef struct {
    char *path;
    int lock; /* held for as long as the sweep or one of its children lives */
} kl_workspace;

bool kl_workspace_open(kl_workspace *workspace, kl_error *error);
/* Removes the folder. */
void kl_workspace_close(kl_workspace *workspace);

#endif
