/* Declared in draft.h. */
#include <stdlib.h>
#include <string.h>

#include "design/draft.h"

json_t *kl_draft_port_name(const kl_port_facts *port)
{
    char *name = kl_format(strchr(port->name, '[') ? "\\%s " : "%s", port->name);
    json_t *text = kl_json_text(name);
    free(name);
    return text;
}
