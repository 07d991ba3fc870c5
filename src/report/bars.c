#include "report/bars.h"

#include <math.h>
#include <string.h>

#include "report/html.h"
#include "report/labels.h"
#include "report/log_scale.h"

enum {
    WIDTH = 380,
    FRONT_MARK_WIDTH = 26,
    WIDEST_SIDE_LABEL = 160,
    AXIS_HEIGHT = 20,
    HEADING_HEIGHT = 24,
    BAR_HEIGHT = 11
};

typedef struct {
    kl_log_scale scale;
    kl_ticks ticks;
    bool labels_above; /* long names get a line of their own */
    double row_height;
    double height;
} layout;

static bool starts_group(const kl_bar *bars, size_t index)
{
    return *bars[index].heading &&
           (index == 0 || strcmp(bars[index].heading, bars[index - 1].heading) != 0);
}

static layout layout_of(const kl_bar *bars, size_t count)
{
    double low = bars[0].value;
    double high = low;
    double label_width = 0;
    double headings = 0;
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, bars[i].value);
        high = fmax(high, bars[i].value);
        label_width = fmax(label_width, kl_label_width(bars[i].label));
        headings += starts_group(bars, i);
    }
    layout chart = {.labels_above = label_width > WIDEST_SIDE_LABEL};
    chart.row_height = chart.labels_above ? 32 : 18;
    chart.height = AXIS_HEIGHT + headings * HEADING_HEIGHT + (double)count * chart.row_height + 2;
    const double value_width = kl_label_width(kl_round_number(high).text) + FRONT_MARK_WIDTH;
    /* Bars start at a power of ten that leaves the shortest one visible. */
    const double origin = pow(10, floor(log10(low / 1.25)));
    chart.scale = (kl_log_scale){origin, fmax(high, 5 * origin),
                                 chart.labels_above ? 12 : label_width + 10, WIDTH - value_width};
    chart.ticks =
        kl_scale_ticks(&chart.scale, (size_t)((chart.scale.end - chart.scale.start) / 40));
    return chart;
}

/* The grid is drawn row by row, so that it runs through no heading and no name. */
static void add_bar(kl_text *page, const layout *chart, const kl_bar *bar, double top)
{
    const double bar_top = top + chart->row_height - BAR_HEIGHT - 3.5;
    const double start = chart->scale.start;
    const double end = kl_scale_position(&chart->scale, bar->value);
    const double room = chart->labels_above ? WIDTH - start : start - 10;
    kl_html(page, "<path class=\"grid\" d=\"");
    for (size_t i = 0; i < chart->ticks.count; i++) {
        kl_html(page, "M%.1f %.1fv18", kl_scale_position(&chart->scale, chart->ticks.values[i]),
                bar_top - 3.5);
    }
    kl_html(page,
            "\"/><a class=\"bar%s\" href=\"#point-%zu\" data-point=\"%zu\" tabindex=\"-1\">"
            "<text class=\"name\" x=\"%.1f\" y=\"%.1f\" textLength=\"%.1f\" "
            "lengthAdjust=\"spacingAndGlyphs\">%s</text>"
            "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%d\" rx=\"1.5\"/>"
            "<text class=\"value\" x=\"%.1f\" y=\"%.1f\">%s%s</text></a>\n",
            bar->on_front ? " front" : "", bar->number, bar->number,
            chart->labels_above ? start : 1, bar_top + (chart->labels_above ? -4 : 9.5),
            fmin(kl_label_width(bar->label), room), bar->label, start, bar_top, end - start,
            BAR_HEIGHT, end + 5, bar_top + 9.5, kl_round_number(bar->value).text,
            bar->on_front ? " ◆" : "");
}

void kl_bars_add(kl_text *page, const kl_figure *figure, const kl_bar *bars, size_t count)
{
    const layout chart = layout_of(bars, count);
    kl_html(page, "<svg class=\"bars\" viewBox=\"0 0 %d %.0f\" role=\"group\" aria-label=\"%s\">\n",
            WIDTH, chart.height, kl_figure_title(figure).text);
    for (size_t i = 0; i < chart.ticks.count; i++) {
        kl_html(page, "<text class=\"tick middle\" x=\"%.1f\" y=\"13\">%s</text>\n",
                kl_scale_position(&chart.scale, chart.ticks.values[i]),
                kl_tick_label(chart.ticks.values[i]).text);
    }
    double top = AXIS_HEIGHT;
    for (size_t i = 0; i < count; i++) {
        if (starts_group(bars, i)) {
            kl_html(page, "<text class=\"heading\" x=\"1\" y=\"%.1f\">%s</text>\n",
                    top + HEADING_HEIGHT - 6, bars[i].heading);
            top += HEADING_HEIGHT;
        }
        add_bar(page, &chart, &bars[i], top);
        top += chart.row_height;
    }
    kl_html(page, "</svg>\n");
}
