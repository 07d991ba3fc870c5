/* A library's look-up table, in our units and with its axes in one fixed order. */
#ifndef KL_NETLIST_TABLE_H
#define KL_NETLIST_TABLE_H

#include <stdint.h>

typedef struct {
    const float *points; /* ascending */
    uint32_t count;      /* 1 where the table does not depend on this axis */
} kl_axis;

/* Rows are the input's slew and columns the output's load.
 * In a setup table, rows are the clock's slew and columns the checked pin's. */
typedef struct {
    kl_axis rows;
    kl_axis columns;
    const float *values; /* row by row; NULL where the library has no such table */
} kl_table;

/* A place on an axis. Outside the axis, the fraction leaves [0, 1] and so extrapolates. */
typedef struct {
    uint32_t low;
    uint32_t high;
    float fraction;
} kl_axis_place;

static inline kl_axis_place kl_axis_find(kl_axis axis, float value)
{
    if (axis.count < 2) {
        return (kl_axis_place){0};
    }
    uint32_t low = 0;
    while (low + 2 < axis.count && value >= axis.points[low + 1]) {
        low++;
    }
    const float span = axis.points[low + 1] - axis.points[low];
    return (kl_axis_place){low, low + 1, (value - axis.points[low]) / span};
}

static inline float kl_table_between(const kl_table *table, kl_axis_place row, kl_axis_place column)
{
    const float *low = &table->values[(uint64_t)row.low * table->columns.count];
    const float *high = &table->values[(uint64_t)row.high * table->columns.count];
    const float at_low = low[column.low] + column.fraction * (low[column.high] - low[column.low]);
    const float at_high =
        high[column.low] + column.fraction * (high[column.high] - high[column.low]);
    return at_low + row.fraction * (at_high - at_low);
}

/* Bilinear interpolation. An absent table is zero everywhere. */
static inline float kl_table_at(const kl_table *table, float row, float column)
{
    if (!table->values) {
        return 0;
    }
    return kl_table_between(table, kl_axis_find(table->rows, row),
                            kl_axis_find(table->columns, column));
}

#endif
