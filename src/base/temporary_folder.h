/* A private folder that goes away when its owner is done with it, or else after its owner's death.
 */
#ifndef KL_BASE_TEMPORARY_FOLDER_H
#define KL_BASE_TEMPORARY_FOLDER_H

#include "base/error.h"

typedef struct {
    char *path; /* absolute */
    int owner;  /* a locked file that names our machine; a free lock shows that we were killed */
} kl_temporary_folder;

/* Makes it in `parent`, and removes the folders that killed runs left there. For NULL, the parent
 * is kl_temporary_parent(), which only the first call of a process searches. */
bool kl_temporary_folder_open(kl_temporary_folder *folder, const char *parent, kl_error *error);

/* Both are safe after a failed open. A folder that is kept, for a file that a message names, is
 * removed a week later. */
void kl_temporary_folder_remove(kl_temporary_folder *folder);
void kl_temporary_folder_keep(kl_temporary_folder *folder);

#endif
