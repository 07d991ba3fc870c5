#include "cores/template.h"

#include <string.h>

#include "base/embedded.h"

extern const kl_embedded_file kl_core_templates[];

static const kl_field *field_at(const char *at, const kl_field *fields)
{
    for (; *at == '@' && fields->name; fields++) {
        const size_t length = strlen(fields->name);
        if (strncmp(at + 1, fields->name, length) == 0 && at[1 + length] == '@') {
            return fields;
        }
    }
    return NULL;
}

static void fill_line(kl_text *text, const char *at, const char *end, const kl_field *fields)
{
    kl_text line = {0};
    bool wanted = true;
    while (wanted && at < end) {
        const kl_field *field = field_at(at, fields);
        if (!field) {
            kl_text_append(&line, at++, 1);
        } else if (field->value) {
            kl_text_add(&line, field->value);
            at += strlen(field->name) + 2;
        } else {
            wanted = false;
        }
    }
    kl_text_add(text, wanted ? kl_text_string(&line) : "");
    kl_text_free(&line);
}

void kl_fill_template(kl_text *text, const char *template_name, const kl_field *fields)
{
    const char *at = kl_embedded_text(kl_core_templates, template_name);
    while (*at) {
        const char *end = strchrnul(at, '\n');
        end += *end == '\n';
        fill_line(text, at, end, fields);
        at = end;
    }
}
