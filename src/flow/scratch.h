/* A scratch folder in which outside tools run. They see only fixed relative names, so no path of
 * the user's ever reaches a script. */
#ifndef KL_FLOW_SCRATCH_H
#define KL_FLOW_SCRATCH_H

#include "base/arena.h"
#include "base/text.h"

typedef struct {
    char *folder;
    int owner; /* a locked file; a folder whose lock is free was left by a kill */
    bool keep; /* a message points at a log in it */
    kl_arena arena;
} kl_scratch;

/* The first call of a process also removes the folders that killed runs left. */
bool kl_scratch_open(kl_scratch *scratch, kl_error *error);
/* Also safe after a failed open. */
void kl_scratch_close(kl_scratch *scratch);

/* Lasts until the close. */
const char *kl_scratch_path(kl_scratch *scratch, const char *name);
bool kl_scratch_write(kl_scratch *scratch, const char *name, const char *content, kl_error *error);
/* Appends a tool's output. Its absence is the tool's failure, so the folder is then kept. */
bool kl_scratch_read(kl_scratch *scratch, const char *name, kl_text *content, kl_error *error);
bool kl_scratch_link(kl_scratch *scratch, const char *name, const char *target, kl_error *error);

#endif
