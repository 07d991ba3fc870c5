/* How the keys and values of result documents are shown to people. */
#ifndef KL_REPORT_FIGURE_H
#define KL_REPORT_FIGURE_H

#include "base/json.h"

typedef struct {
    const char *key;
    const char *label;
    const char *unit;    /* "" for a count */
    const char *meaning; /* one sentence or two */
    const char *best;    /* what the best point in this figure is called, or NULL */
    bool higher_is_better;
} kl_figure;

/* For a key that has no description, the label is the key itself. */
kl_figure kl_figure_of(const char *key);

typedef struct {
    char text[48];
} kl_short_text;

/* "Area (kGE)". */
kl_short_text kl_figure_title(const kl_figure *figure);

/* At least three significant digits, and never an exponent: 0.0512, 4.80, 17.5, 12,345. */
kl_short_text kl_round_number(double value);

/* Any value as a line of text, to free(). NULL and null give "". */
char *kl_value_text(const json_t *value) KL_NEVER_NULL;

#endif
