/* What the layout command shows and leaves behind. */
#ifndef KL_CLI_LAYOUT_OUTPUT_H
#define KL_CLI_LAYOUT_OUTPUT_H

#include "base/json.h"
#include "flow/layout/layout.h"

#define KL_PLACEMENT_PICTURE "placement.png"
#define KL_ROUTING_PICTURE "routing.png"

void kl_print_layout_summary(const json_t *result);

/* Writes placement.png and routing.png, and adds both to the page. */
bool kl_draw_layout(const kl_layout *layout, const char *folder, kl_text *page, kl_error *error);

#endif
