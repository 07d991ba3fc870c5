/* What the parts of the Liberty reader share: the units, the templates and the first error. */
#ifndef KL_NETLIST_LIBERTY_READER_H
#define KL_NETLIST_LIBERTY_READER_H

#include "base/name_map.h"
#include "netlist/liberty/syntax.h"
#include "netlist/table.h"

/* One unit of the file in ours. */
typedef struct {
    double time_ns;
    double capacitance_pf;
    double voltage_v;
    double leakage_mw; /* 0 where the file has no such unit */
} kl_liberty_units;

typedef struct {
    const kl_liberty_node *library;
    kl_liberty_units units;
    kl_arena *arena;
    KL_LIST(float) numbers;
    /* Equal axes share their points, so that timing can tell by the address. */
    KL_LIST(kl_axis) axes;
    kl_name_map axis_index;
    /* The library's statements that cells refer to, by name or by "KIND NAME" for a template. */
    KL_LIST(const kl_liberty_node *) statements;
    kl_name_map statement_index;
    /* The first error sticks. Later steps carry on with harmless values. */
    bool failed;
    kl_error *error;
} kl_liberty_reader;

void kl_liberty_reader_free(kl_liberty_reader *reader);
void kl_liberty_fail(kl_liberty_reader *reader, const kl_liberty_node *node, const char *format,
                     ...) KL_PRINTF(3);

/* Lets kl_liberty_statement() find a child of the library, unless an earlier one has its name. */
void kl_liberty_index(kl_liberty_reader *reader, const kl_liberty_node *node);
/* An attribute of the library, or with a `template_name`, that template. NULL if there is none. */
const kl_liberty_node *kl_liberty_statement(const kl_liberty_reader *reader, const char *name,
                                            const char *template_name);
bool kl_liberty_is_template(const kl_liberty_node *node);

/* One value of a node, and a child's value or `fallback`. Both must be finite. */
double kl_liberty_number_at(kl_liberty_reader *reader, const kl_liberty_node *node, uint32_t index);
double kl_liberty_number(kl_liberty_reader *reader, const kl_liberty_node *group, const char *name,
                         double fallback);
/* The same for an attribute of the library, which is 0 if it is absent. */
double kl_liberty_default(kl_liberty_reader *reader, const char *name, bool may_be_negative);
/* The same for a quantity that cannot be negative. */
double kl_liberty_amount(kl_liberty_reader *reader, const kl_liberty_node *group, const char *name,
                         double fallback);

bool kl_is_plain_name(const char *name);

/* In units.c. */
kl_liberty_units kl_liberty_read_units(kl_liberty_reader *reader, const kl_liberty_node *library);
double kl_liberty_read_voltage(kl_liberty_reader *reader, const kl_liberty_node *library);

/* In tables.c. A NULL node gives an absent table. Values are multiplied by `unit`. */
kl_table kl_liberty_read_table(kl_liberty_reader *reader, const kl_liberty_node *node, double unit);

/* In merge.c. Adds another file's cells and templates to `library`, taking `other` apart. */
void kl_liberty_merge(kl_liberty_reader *reader, kl_liberty_node *library, kl_liberty_node *other,
                      size_t file_number);

#endif
