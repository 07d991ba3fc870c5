#include "base/embedded.h"

#include <string.h>

const char *kl_embedded_text(const kl_embedded_file *table, const char *name)
{
    for (const kl_embedded_file *file = table; file->name; file++) {
        if (strcmp(file->name, name) == 0) {
            return file->text;
        }
    }
    return NULL;
}
