/* Finds room for a chart's labels. */
#ifndef KL_REPORT_LABELS_H
#define KL_REPORT_LABELS_H

#include "base/memory.h"

typedef struct {
    double left;
    double top;
    double right;
    double bottom;
} kl_box;

typedef struct {
    kl_box bounds;
    KL_LIST(kl_box) taken; /* by all the marks, and then by labels */
    size_t mark_count;
} kl_label_space;

typedef struct {
    kl_box box;
    bool needs_line; /* from the mark to the point below, or it might seem another's label */
    double line_x;
    double line_y;
} kl_label_place;

/* The width of a line in the charts' font. Labels are stretched or squeezed to exactly this. */
double kl_label_width(const char *text);

/* Takes the best free place near (x, y) for `text`, if there is one. */
bool kl_place_label(kl_label_space *space, double x, double y, const char *text,
                    kl_label_place *place);

#endif
