/* One line on standard error that follows long work. It shows on a terminal only. */
#ifndef KL_BASE_PROGRESS_H
#define KL_BASE_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

#define KL_ERASE_LINE "\r\033[K"

typedef struct {
    const char *things; /* what is counted, such as "traces" */
    uint64_t total;     /* 0 when it is not known */
    bool on_terminal;
    bool shown;
    double began;
    double next_due;
} kl_progress_line;

kl_progress_line kl_progress_line_begin(const char *things, uint64_t total);
/* Cheap enough to call often, from one thread at a time. */
void kl_progress_line_show(kl_progress_line *line, uint64_t done);
/* Erases the line. */
void kl_progress_line_end(kl_progress_line *line);

#endif
