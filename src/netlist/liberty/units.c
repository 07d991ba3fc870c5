/* A library's units and supply voltage. Declared in reader.h. */
#include "netlist/liberty/reader.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* With numbers below 1e30, this keeps every figure within a float. */
static const double most_unit_ratio = 1e8;

/* The factor of "ps", "kohm" and the like over the bare `symbol`, or 0. */
static double prefix_factor(const char *unit, const char *symbol)
{
    static const char prefixes[] = "fpnumk";
    static const double factors[] = {1e-15, 1e-12, 1e-9, 1e-6, 1e-3, 1e3};
    unit += strspn(unit, " ");
    if (strcasecmp(unit, symbol) == 0) {
        return 1;
    }
    const char *prefix = *unit ? strchr(prefixes, tolower((unsigned char)*unit)) : NULL;
    return prefix && strcasecmp(unit + 1, symbol) == 0 ? factors[prefix - prefixes] : 0;
}

/* Reads `name : 10ps` or `name (10, ps)`, in units of `symbol`. `usual` if it is absent. */
static double read_unit(kl_liberty_reader *reader, const kl_liberty_node *library, const char *name,
                        const char *symbol, double usual)
{
    const kl_liberty_node *node = kl_liberty_child(library, name);
    if (!node) {
        return usual;
    }
    char *rest = NULL;
    const double count = strtod(kl_liberty_text(node), &rest);
    const double unit =
        count * prefix_factor(node->value_count > 1 ? node->values[1].text : rest, symbol);
    if (!(unit > 0) || !isfinite(unit)) {
        kl_liberty_fail(reader, node, "%s needs a number and a unit, such as 1 and p%s", name,
                        symbol);
        return usual;
    }
    if (unit > usual * most_unit_ratio || unit < usual / most_unit_ratio) {
        kl_liberty_fail(reader, node, "%s is beyond the limit, a factor of %g from %g %s", name,
                        most_unit_ratio, usual, symbol);
        return usual;
    }
    return unit;
}

kl_liberty_units kl_liberty_read_units(kl_liberty_reader *reader, const kl_liberty_node *library)
{
    /* Liberty has defaults for the others. A guess here could be wrong a thousandfold. */
    if (!kl_liberty_child(library, "capacitive_load_unit")) {
        kl_liberty_fail(reader, library,
                        "the library has no capacitive_load_unit; add one, such as "
                        "\"capacitive_load_unit (1, pf);\"");
    }
    /* Only checked: our wires have no resistance, but the outside tools are handed this. */
    read_unit(reader, library, "pulling_resistance_unit", "ohm", 1e3);
    return (kl_liberty_units){
        .time_ns = 1e9 * read_unit(reader, library, "time_unit", "s", 1e-9),
        .capacitance_pf = 1e12 * read_unit(reader, library, "capacitive_load_unit", "f", 1e-12),
        .voltage_v = read_unit(reader, library, "voltage_unit", "V", 1),
        .leakage_mw = kl_liberty_child(library, "leakage_power_unit")
                          ? 1e3 * read_unit(reader, library, "leakage_power_unit", "W", 1e-8)
                          : 0,
    };
}

double kl_liberty_read_voltage(kl_liberty_reader *reader, const kl_liberty_node *library)
{
    const kl_liberty_node *conditions = kl_liberty_child(library, "operating_conditions");
    const double voltage = kl_liberty_number(reader, library, "nom_voltage",
                                             kl_liberty_number(reader, conditions, "voltage", 0));
    if (voltage <= 0) {
        kl_liberty_fail(reader, library,
                        "the library states no supply voltage; add a nom_voltage attribute");
    }
    return voltage * reader->units.voltage_v;
}
