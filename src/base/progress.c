#include "base/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/console.h"

static const double seconds_between = 0.5;

kl_progress_line kl_progress_line_begin(const char *things, uint64_t total)
{
    const double now = kl_seconds_now();
    const bool on_terminal = kl_current_console().messages == stderr && isatty(STDERR_FILENO);
    return (kl_progress_line){things, total, on_terminal, false, now, now + seconds_between};
}

void kl_progress_line_show(kl_progress_line *line, uint64_t done)
{
    const double now = line->on_terminal && done > 0 ? kl_seconds_now() : line->began;
    if (now < line->next_due) {
        return;
    }
    if (line->total == 0) {
        fprintf(stderr, KL_ERASE_LINE "%" PRIu64 " %s", done, line->things);
    } else {
        const double left = (now - line->began) * ((double)line->total / (double)done - 1);
        fprintf(stderr, KL_ERASE_LINE "%" PRIu64 " of %" PRIu64 " %s, about %.0f %s left", done,
                line->total, line->things, left < 120 ? left : left / 60, left < 120 ? "s" : "min");
    }
    line->shown = true;
    line->next_due = now + seconds_between;
}

void kl_progress_line_end(kl_progress_line *line)
{
    if (line->shown) {
        fputs(KL_ERASE_LINE, stderr);
        line->shown = false;
    }
}
