/* Reads a user's file whole, up to a size that suits its kind. docs/limits.md lists the sizes. */
#ifndef KL_BASE_BOUNDED_FILE_H
#define KL_BASE_BOUNDED_FILE_H

#include "base/text.h"

enum {
    /* Far above the largest cell libraries. It is the limit of kl_read_text_file(). */
    KL_MAX_TEXT_MIB = 2048
};

/* As kl_read_file() and kl_read_text_file(). `content` starts empty. A larger file is bad input,
 * and so is one without an end. */
bool kl_read_bounded_file(const char *path, uint32_t limit_mib, kl_text *content, kl_error *error);
bool kl_read_bounded_text(const char *path, uint32_t limit_mib, kl_text *content, kl_error *error);

#endif
