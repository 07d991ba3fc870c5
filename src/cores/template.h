/* Fills in the files of templates/. */
#ifndef KL_CORES_TEMPLATE_H
#define KL_CORES_TEMPLATE_H

#include "base/text.h"

typedef struct {
    const char *name;  /* NULL ends a list */
    const char *value; /* NULL leaves out every line that uses the field */
} kl_field;

/* Appends the template, with each @NAME@ replaced by that field's value. */
void kl_fill_template(kl_text *text, const char *template_name, const kl_field *fields);

/* An empty field that keeps its template line only if `wanted`. */
static inline const char *kl_line_if(bool wanted)
{
    return wanted ? "" : NULL;
}

#endif
