/* Joins the files of a library that comes in parts. Declared in reader.h. */
#include "netlist/liberty/reader.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

static bool differs(double first, double second)
{
    return fabs(first - second) > 1e-9 * fabs(first);
}

static void check_same_corner(kl_liberty_reader *reader, const kl_liberty_node *other)
{
    const kl_liberty_units ours = reader->units;
    const kl_liberty_units theirs = kl_liberty_read_units(reader, other);
    if (differs(ours.time_ns, theirs.time_ns) ||
        differs(ours.capacitance_pf, theirs.capacitance_pf) ||
        differs(ours.voltage_v, theirs.voltage_v) || differs(ours.leakage_mw, theirs.leakage_mw)) {
        kl_liberty_fail(reader, other,
                        "its units differ from those of %s; give parts of one library",
                        reader->library->path);
    }
    static const char *const corner[] = {"nom_voltage", "nom_temperature"};
    for (size_t i = 0; i < KL_COUNT(corner); i++) {
        const double first = kl_liberty_number(reader, reader->library, corner[i], NAN);
        if (differs(first, kl_liberty_number(reader, other, corner[i], first))) {
            kl_liberty_fail(reader, other,
                            "its %s differs from that of %s; give files of one corner", corner[i],
                            reader->library->path);
        }
    }
}

/* Files may give one template name different meanings, so each later file gets its own names. */
static void rename_templates(kl_arena *arena, kl_liberty_node *node, size_t file_number)
{
    const bool names_template = kl_liberty_is_template(node) || kl_liberty_child(node, "values");
    if (names_template && node->value_count > 0 && strcmp(node->values[0].text, "scalar") != 0) {
        node->values[0].text =
            kl_arena_format(arena, "file%zu_%s", file_number, node->values[0].text);
    }
    for (kl_liberty_node *child = node->children; child; child = child->next) {
        rename_templates(arena, child, file_number);
    }
}

void kl_liberty_merge(kl_liberty_reader *reader, kl_liberty_node *library, kl_liberty_node *other,
                      size_t file_number)
{
    check_same_corner(reader, other);
    rename_templates(reader->arena, other, file_number);
    kl_liberty_node **end = &library->children;
    while (*end) {
        end = &(*end)->next;
    }
    kl_liberty_node *node = other->children;
    while (node) {
        kl_liberty_node *next = node->next;
        const bool adds_default = kl_starts_with(node->name, "default_") &&
                                  !kl_liberty_statement(reader, node->name, NULL);
        if (kl_liberty_is_template(node) || kl_liberty_is(node, "cell") ||
            kl_liberty_is(node, "wire_load") || kl_liberty_is(node, "include_file") ||
            adds_default) {
            node->next = NULL;
            kl_liberty_index(reader, node);
            *end = node;
            end = &node->next;
        }
        node = next;
    }
}
