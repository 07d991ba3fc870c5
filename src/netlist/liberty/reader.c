#include "netlist/liberty/reader.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

void kl_liberty_reader_free(kl_liberty_reader *reader)
{
    free(reader->numbers.items);
    free(reader->axes.items);
    kl_name_map_free(&reader->axis_index);
    free(reader->statements.items);
    kl_name_map_free(&reader->statement_index);
}

bool kl_liberty_is_template(const kl_liberty_node *node)
{
    return kl_liberty_is(node, "lu_table_template") || kl_liberty_is(node, "power_lut_template");
}

void kl_liberty_index(kl_liberty_reader *reader, const kl_liberty_node *node)
{
    const char *key =
        kl_liberty_is_template(node)
            ? kl_arena_format(reader->arena, "%s %s", node->name, kl_liberty_text(node))
            : node->name;
    if (kl_name_map_get(&reader->statement_index, key) == KL_NONE) {
        kl_name_map_set(&reader->statement_index, key, (uint32_t)reader->statements.count);
        KL_PUSH(reader->statements, node);
    }
}

const kl_liberty_node *kl_liberty_statement(const kl_liberty_reader *reader, const char *name,
                                            const char *template_name)
{
    char *key = template_name ? kl_format("%s %s", name, template_name) : NULL;
    const uint32_t index = kl_name_map_get(&reader->statement_index, key ? key : name);
    free(key);
    return index == KL_NONE ? NULL : reader->statements.items[index];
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

static double amount_of(kl_liberty_reader *reader, const kl_liberty_node *node)
{
    const double value = kl_liberty_number_at(reader, node, 0);
    if (value < 0) {
        kl_liberty_fail(reader, node, "%s cannot be negative", node->name);
    }
    return value;
}

double kl_liberty_amount(kl_liberty_reader *reader, const kl_liberty_node *group, const char *name,
                         double fallback)
{
    const kl_liberty_node *node = kl_liberty_child(group, name);
    return node ? amount_of(reader, node) : fallback;
}

double kl_liberty_default(kl_liberty_reader *reader, const char *name, bool may_be_negative)
{
    const kl_liberty_node *node = kl_liberty_statement(reader, name, NULL);
    if (!node) {
        return 0;
    }
    return may_be_negative ? kl_liberty_number_at(reader, node, 0) : amount_of(reader, node);
}

bool kl_is_plain_name(const char *name)
{
    const char *end = name;
    while (isalnum((unsigned char)*end) || *end == '_') {
        end++;
    }
    return end > name && !*end && !isdigit((unsigned char)*name);
}
