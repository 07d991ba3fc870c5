/* A scatter chart with logarithmic axes, as inline SVG. Less of x is better. */
#ifndef KL_REPORT_SCATTER_H
#define KL_REPORT_SCATTER_H

#include "report/figure.h"

typedef struct {
    double x; /* above 0, as is y */
    double y;
    const char *label;
    size_t number; /* the mark links to #point-NUMBER, and shows that when the label has no room */
    bool on_front;
} kl_mark;

typedef struct {
    const kl_mark *marks; /* at least one */
    size_t mark_count;
    kl_figure x;
    kl_figure y;
    double width;
    double height;
    const char *css_class;
} kl_scatter;

/* A staircase joins the marks that no other beats in both x and y. Labels never overlap. */
void kl_scatter_add(kl_text *page, const kl_scatter *chart);

#endif
