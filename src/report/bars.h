/* Grouped bars on a logarithmic scale, as inline SVG. They lie flat, so that each has its name. */
#ifndef KL_REPORT_BARS_H
#define KL_REPORT_BARS_H

#include "report/figure.h"

typedef struct {
    double value;        /* above 0 */
    const char *heading; /* of its group; neighbours with the same one share it */
    const char *label;
    size_t number; /* the bar links to #point-NUMBER */
    bool on_front;
} kl_bar;

/* There is at least one bar. */
void kl_bars_add(kl_text *page, const kl_figure *figure, const kl_bar *bars, size_t count);

#endif
