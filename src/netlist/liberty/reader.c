#include "netlist/liberty/reader.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

void kl_liberty_reader_free(kl_liberty_reader *reader)
{
    free(reader->numbers.items);
    free(reader->axes.items);
    kl_name_map_free(&reader->axis_index);
}

void kl_liberty_fail(kl_liberty_reader *reader, const kl_liberty_node *node, const char *format,
                     ...)
{
    if (reader->failed) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    kl_error_at_line(reader->error, node->path, node->line, format, arguments);
    va_end(arguments);
    reader->failed = true;
}

double kl_liberty_number_at(kl_liberty_reader *reader, const kl_liberty_node *node, uint32_t index)
{
    const char *text = index < node->value_count ? node->values[index].text : "";
    char *end = NULL;
    const double value = strtod(text, &end);
    const bool has_digits = end != text;
    while (isspace((unsigned char)*end)) {
        end++;
    }
    if (!has_digits || *end || !(fabs(value) < 1e30)) {
        kl_liberty_fail(reader, node, "%s needs a number, not \"%.40s\"", node->name, text);
        return 0;
    }
    return value;
}

double kl_liberty_number(kl_liberty_reader *reader, const kl_liberty_node *group, const char *name,
                         double fallback)
{
    const kl_liberty_node *node = kl_liberty_child(group, name);
    return node ? kl_liberty_number_at(reader, node, 0) : fallback;
}

double kl_liberty_amount(kl_liberty_reader *reader, const kl_liberty_node *group, const char *name,
                         double fallback)
{
    const double value = kl_liberty_number(reader, group, name, fallback);
    const kl_liberty_node *node = kl_liberty_child(group, name);
    if (node && value < 0) {
        kl_liberty_fail(reader, node, "%s cannot be negative", name);
    }
    return value;
}

bool kl_is_plain_name(const char *name)
{
    const char *end = name;
    while (isalnum((unsigned char)*end) || *end == '_') {
        end++;
    }
    return end > name && !*end && !isdigit((unsigned char)*name);
}
