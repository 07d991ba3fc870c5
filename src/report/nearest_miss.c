/* The point that comes closest to a budget that none meets. Declared in exploration.h. */
#include <stdlib.h>

#include "report/exploration.h"
#include "report/sweep_page.h"

char *kl_report_nearest_miss(const json_t *document)
{
    kl_sweep_view view;
    kl_sweep_view_open(&view, document);
    char *sentence = NULL;
    for (size_t i = 0; !sentence && i < view.over_budget.count; i++) {
        const kl_view_point *point = &view.over_budget.items[i];
        if (point->number == (size_t)kl_json_number(document, "nearest")) {
            char *misses = kl_value_text(json_object_get(point->json, "misses"));
            sentence =
                kl_format("the nearest is #%zu %s, whose %s", point->number, point->title, misses);
            free(misses);
        }
    }
    kl_sweep_view_free(&view);
    return sentence ? sentence : kl_format("none has been measured and verified");
}
