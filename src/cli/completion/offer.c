#include "cli/completion/offer.h"

#include <stdlib.h>
#include <string.h>

/* Several cores may have one option. */
static bool is_offered(const kl_offer *offer, const char *candidate)
{
    const char *lines = kl_text_string(&offer->lines);
    char *line_start = kl_format("\n%s\t", candidate);
    const bool found = kl_starts_with(lines, line_start + 1) || strstr(lines, line_start);
    free(line_start);
    return found;
}

void kl_offer_add(kl_offer *offer, const char *candidate, const char *description)
{
    if (kl_starts_with(candidate, offer->rest) && !is_offered(offer, candidate)) {
        kl_text_printf(&offer->lines, "%s\t%s\n", candidate, description ? description : "");
    }
}

void kl_offer_skip_items(kl_offer *offer, const char *separators)
{
    for (const char *mark = NULL; (mark = strpbrk(offer->rest, separators));) {
        offer->rest = mark + 1;
    }
}
