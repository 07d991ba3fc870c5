/* A file that is being written, and takes its place only when it is whole. Where the file system
 * allows, it has no name until then, so that not even SIGKILL leaves anything behind. Elsewhere it
 * has a hidden name, and a lock that shows it to be in use. */
#ifndef KL_BASE_DRAFT_FILE_H
#define KL_BASE_DRAFT_FILE_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    int descriptor;
    char *folder;
    char *hidden_path;  /* NULL while the file has no name */
    bool never_replace; /* set it after the open, and publishing over a file fails with EEXIST */
} kl_draft_file;

/* These fail as system calls do, leaving the cause in errno. */

/* Opens it for reading and writing. The umask applies to `mode`. */
bool kl_draft_file_open(kl_draft_file *file, const char *folder, mode_t mode);
/* Makes sure that it has a hidden name, for a library that must open it by itself. */
bool kl_draft_file_take_name(kl_draft_file *file);
/* Makes sure that it has no name, for a file that will never be published. */
void kl_draft_file_drop_name(kl_draft_file *file);
/* Puts it at `path`, which is in its folder. */
bool kl_draft_file_publish(kl_draft_file *file, const char *path);
/* The same, and flushes it to the disk, so that it also outlasts a power cut. */
bool kl_draft_file_publish_durably(kl_draft_file *file, const char *path);
/* Follows every successful open. An unpublished file vanishes. */
void kl_draft_file_close(kl_draft_file *file);

/* Removes the drafts that killed runs left in the folder. */
void kl_remove_abandoned_drafts(const char *folder);

#endif
