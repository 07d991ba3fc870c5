/* Look-up tables and their templates. Declared in reader.h. */
#include "netlist/liberty/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DIMENSIONS = 3
};

typedef enum {
    AXIS_ROWS,
    AXIS_COLUMNS,
    AXIS_OTHER_OUTPUT, /* the load on a second output, which is taken at its first point */
    AXIS_ROLES
} axis_role;

static const struct {
    const char *name;
    axis_role role;
    bool is_time;
} variables[] = {
    {"input_net_transition", AXIS_ROWS, true},
    {"input_transition_time", AXIS_ROWS, true},
    {"related_pin_transition", AXIS_ROWS, true},
    {"total_output_net_capacitance", AXIS_COLUMNS, false},
    {"constrained_pin_transition", AXIS_COLUMNS, true},
    {"equal_or_opposite_output_net_capacitance", AXIS_OTHER_OUTPUT, false},
    {"related_out_total_output_net_capacitance", AXIS_OTHER_OUTPUT, false},
};

/* Where each role's axis lies among the file's values. */
typedef struct {
    kl_axis axes[AXIS_ROLES];
    size_t strides[AXIS_ROLES];
    size_t size;
} table_layout;

/* Fills reader->numbers from all of the node's lists. */
static void read_numbers(kl_liberty_reader *reader, const kl_liberty_node *node, double unit)
{
    static const char separators[] = ", \t\n";
    reader->numbers.count = 0;
    for (uint32_t i = 0; i < node->value_count; i++) {
        const char *at = node->values[i].text;
        for (at += strspn(at, separators); *at; at += strspn(at, separators)) {
            char *end = NULL;
            const double value = strtod(at, &end) * unit;
            if (end == at || !strchr(separators, *end) || !(fabs(value) < 1e30)) {
                kl_liberty_fail(reader, node, "%s holds \"%.*s\", which is not a number",
                                node->name, (int)KL_MIN(strcspn(at, separators), (size_t)40), at);
                return;
            }
            KL_PUSH(reader->numbers, (float)value);
            at = end;
        }
    }
}

static kl_axis read_axis(kl_liberty_reader *reader, const kl_liberty_node *node, double unit)
{
    const bool can_share = node->value_count == 1;
    const char *key = kl_liberty_text(node);
    const uint32_t known = can_share ? kl_name_map_get(&reader->axis_index, key) : KL_NONE;
    read_numbers(reader, node, unit);
    const float *points = reader->numbers.items;
    const uint32_t count = (uint32_t)reader->numbers.count;
    bool ascends = count > 0;
    for (uint32_t i = 1; i < count; i++) {
        ascends = ascends && points[i] > points[i - 1];
    }
    if (!ascends || reader->failed) {
        kl_liberty_fail(reader, node, "%s needs numbers in ascending order", node->name);
        return (kl_axis){NULL, 1};
    }
    /* The same text can stand for a time in one table and for a load in another. */
    if (known != KL_NONE && reader->axes.items[known].points[count - 1] == points[count - 1]) {
        return reader->axes.items[known];
    }
    const kl_axis axis = {kl_arena_duplicate(reader->arena, points, count, sizeof *points), count};
    if (can_share) {
        kl_name_map_set(&reader->axis_index, key, (uint32_t)reader->axes.count);
        KL_PUSH(reader->axes, axis);
    }
    return axis;
}

static const kl_liberty_node *find_template(kl_liberty_reader *reader, const kl_liberty_node *table)
{
    const char *name = kl_liberty_text(table);
    const char *kind = strstr(table->name, "power") ? "power_lut_template" : "lu_table_template";
    if (strcmp(name, "scalar") == 0) {
        return NULL;
    }
    const kl_liberty_node *template = kl_liberty_statement(reader, kind, name);
    if (!template) {
        kl_liberty_fail(reader, table, "there is no %s named \"%.80s\"", kind, name);
    }
    return template;
}

static void add_dimension(kl_liberty_reader *reader, const kl_liberty_node *variable,
                          const kl_liberty_node *index, table_layout *layout)
{
    for (size_t i = 0; i < KL_COUNT(variables); i++) {
        const axis_role role = variables[i].role;
        if (strcmp(variables[i].name, kl_liberty_text(variable)) == 0 &&
            layout->strides[role] == 0) {
            const kl_liberty_units *units = &reader->units;
            layout->axes[role] = read_axis(
                reader, index, variables[i].is_time ? units->time_ns : units->capacitance_pf);
            layout->strides[role] = layout->size;
            layout->size *= layout->axes[role].count;
            return;
        }
    }
    kl_liberty_fail(reader, variable, "the table variable \"%.80s\" is unknown or repeated",
                    kl_liberty_text(variable));
}

static table_layout read_layout(kl_liberty_reader *reader, const kl_liberty_node *table)
{
    static const char *const variable_names[] = {"variable_1", "variable_2", "variable_3"};
    static const char *const index_names[] = {"index_1", "index_2", "index_3"};
    const kl_liberty_node *template = find_template(reader, table);
    table_layout layout = {.axes = {{NULL, 1}, {NULL, 1}, {NULL, 1}}, .size = 1};
    for (size_t i = MAX_DIMENSIONS; i-- > 0;) {
        const kl_liberty_node *variable = kl_liberty_child(template, variable_names[i]);
        const kl_liberty_node *index = kl_liberty_child(table, index_names[i]);
        index = index ? index : kl_liberty_child(template, index_names[i]);
        if (variable && index) {
            add_dimension(reader, variable, index, &layout);
        } else if (variable) {
            kl_liberty_fail(reader, table, "neither the table nor its template has an %s",
                            index_names[i]);
        }
    }
    return layout;
}

kl_table kl_liberty_read_table(kl_liberty_reader *reader, const kl_liberty_node *node, double unit)
{
    if (!node || reader->failed) {
        return (kl_table){0};
    }
    const table_layout layout = read_layout(reader, node);
    const kl_liberty_node *values = kl_liberty_child(node, "values");
    if (!values) {
        kl_liberty_fail(reader, node, "the table %s has no values", node->name);
        return (kl_table){0};
    }
    read_numbers(reader, values, unit);
    if (reader->failed || reader->numbers.count != layout.size) {
        kl_liberty_fail(reader, values, "the table has %zu values, but its indices call for %zu",
                        reader->numbers.count, layout.size);
        return (kl_table){0};
    }
    const kl_axis rows = layout.axes[AXIS_ROWS];
    const kl_axis columns = layout.axes[AXIS_COLUMNS];
    float *sorted =
        kl_arena_alloc(reader->arena, (size_t)rows.count * columns.count, sizeof(float));
    for (size_t row = 0; row < rows.count; row++) {
        for (size_t column = 0; column < columns.count; column++) {
            const size_t at =
                row * layout.strides[AXIS_ROWS] + column * layout.strides[AXIS_COLUMNS];
            sorted[row * columns.count + column] = reader->numbers.items[at];
        }
    }
    return (kl_table){rows, columns, sorted};
}
