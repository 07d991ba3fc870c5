/* Files and folders. Paths are only ever passed to the system, never to a shell. */
#ifndef KL_BASE_FILE_H
#define KL_BASE_FILE_H

#include <stdio.h>

#include "base/draft_file.h"
#include "base/text.h"

/* Appends the file's bytes to `content`. A file that cannot be read is bad input. */
bool kl_read_file(const char *path, kl_text *content, kl_error *error);

/* Reads a text file as people save it: gzip is unpacked, UTF-16 becomes UTF-8, a byte-order mark
 * is dropped and line ends become "\n". Other NUL bytes are an error. `content` starts empty. */
bool kl_read_text_file(const char *path, kl_text *content, kl_error *error);

/* A file that appears whole or not at all. Its folder is made if need be. */
typedef struct {
    FILE *stream;
    char *path;
    kl_draft_file draft;
} kl_output_file;

bool kl_output_open(kl_output_file *file, const char *path, kl_error *error);
/* Checks every write since the open, and moves the file into place. */
bool kl_output_commit(kl_output_file *file, kl_error *error);
/* Closes the file and leaves no trace of it. */
void kl_output_abandon(kl_output_file *file);
bool kl_write_file(const char *path, const void *bytes, size_t length, kl_error *error);
bool kl_write_text(const char *path, const kl_text *text, kl_error *error);

bool kl_path_exists(const char *path);
bool kl_is_folder(const char *path);
/* Fails when `output` is the file `source`, under any name. */
bool kl_check_spares_source(const char *output, const char *source, kl_error *error);
/* These return strings to free(). Joining keeps an absolute `name` as it is. */
char *kl_path_join(const char *folder, const char *name) KL_NEVER_NULL;
char *kl_path_folder(const char *path) KL_NEVER_NULL;
/* The way from a folder to a file, both as realpath() gives them. */
char *kl_path_from(const char *folder, const char *path) KL_NEVER_NULL;

/* Makes the folder and its missing parents. */
bool kl_make_folders(const char *path, kl_error *error);
/* $TMPDIR, or /tmp. */
const char *kl_temporary_parent(void);
/* Makes a private folder in `parent`, or in that one for NULL, and returns its absolute path.
 * After a kill it stays for good; one from temporary_folder.h does not. */
char *kl_make_scratch_folder(const char *parent, kl_error *error);
/* Removes a file or a whole folder, as far as it can. Links are not followed. */
void kl_remove_tree(const char *path);

#endif
