#include "flow/layout/physical_checks.h"

#include <stdlib.h>
#include <string.h>

#include "flow/layout/blockages.h"
#include "flow/layout/route.h"
#include "flow/layout/words.h"
#include "flow/tool.h"

/* At the end a wire that is too thin is drawn beside the die, to show that rules apply. */
static const char magic_script[] =
    "proc broken_rules {report} {\n"
    "  drc catchup\n"
    "  select top cell\n"
    "  set count 0\n"
    "  foreach {rule boxes} [drc listall why] {\n"
    "    foreach box $boxes {\n"
    "      puts $report \"$rule at [lmap at $box {format %.2f [expr {$at * [cif scale out]}]}] "
    "um\"\n"
    "      incr count\n"
    "    }\n"
    "  }\n"
    "  close $report\n"
    "  return $count\n"
    "}\n"
    "lef read " KL_OSU018_LEF "\n"
    "def read " KL_ROUTED_DEF "\n"
    "load chip\nselect top cell\nexpand\n"
    "extract no all\nextract all\n"
    "ext2spice hierarchy on\next2spice format ngspice\next2spice scale off\n"
    "ext2spice renumber off\next2spice cthresh infinite\next2spice rthresh infinite\n"
    "ext2spice blackbox on\next2spice subcircuit top on\next2spice global off\next2spice\n"
    "gds write " KL_CHIP_GDS "\n"
    "drc on\nselect top cell\ndrc check\n"
    "set errors [broken_rules [open " KL_DRC_REPORT " w]]\n"
    "box -5um 0um -4.9um 10um\npaint metal2\ndrc check\n"
    "puts \"rules: $errors [broken_rules [open planted.txt w]]\"\n"
    "quit -noprompt\n";

static bool read_drc(kl_word_reader *log, kl_scratch *scratch, uint32_t *errors, kl_error *error)
{
    kl_words_start(log);
    kl_words_pass(log, "rules:");
    const double found = kl_words_number(log);
    const double with_planted = kl_words_number(log);
    if (log->is_damaged || found < 0) {
        return kl_tool_failed(KL_TOOL_MAGIC, scratch, "it did not finish", error);
    }
    *errors = (uint32_t)found;
    return with_planted > found ||
           kl_tool_failed(KL_TOOL_MAGIC, scratch, "it missed a planted rule violation", error);
}

/* A whole stream ends with the record ENDLIB, and then perhaps padding. */
static bool check_gds(kl_scratch *scratch, kl_error *error)
{
    static const char last_record[] = {0, 4, 4};
    kl_text gds = {0};
    bool ok = kl_scratch_read(scratch, KL_CHIP_GDS, &gds, error);
    size_t end = gds.length;
    while (end > 0 && gds.bytes[end - 1] == 0) {
        end--;
    }
    ok = ok &&
         ((end >= sizeof last_record && end < gds.length &&
           memcmp(gds.bytes + end - sizeof last_record, last_record, sizeof last_record) == 0) ||
          kl_tool_failed(KL_TOOL_MAGIC, scratch, "its GDS is cut short", error));
    kl_text_free(&gds);
    return ok;
}

static bool run_magic(kl_scratch *scratch, uint32_t *drc_errors, kl_error *error)
{
    static const char start_up[] = KL_OSU018_FOLDER "/osu018.magicrc";
    const char *const arguments[] = {"-dnull", "-noconsole", "-rcfile",
                                     start_up, "check.tcl",  NULL};
    kl_word_reader log = {0};
    const bool ok = kl_scratch_write(scratch, "check.tcl", magic_script, error) &&
                    kl_tool_run(KL_TOOL_MAGIC, scratch, arguments, &log.text, error) &&
                    read_drc(&log, scratch, drc_errors, error) && check_gds(scratch, error);
    kl_text_free(&log.text);
    return ok;
}

static bool add_shorts_to_cells(const kl_chip *chip, kl_scratch *scratch, uint32_t *drc_errors,
                                kl_error *error)
{
    kl_text report = {0};
    const bool ok = kl_scratch_read(scratch, KL_DRC_REPORT, &report, error) &&
                    kl_check_blockages(chip, scratch, &report, drc_errors, error) &&
                    kl_scratch_write(scratch, KL_DRC_REPORT, kl_text_string(&report), error);
    kl_text_free(&report);
    return ok;
}

/* Netgen pairs the pins of black boxes by position, and Magic keeps them in LEF's order. */
static void add_black_boxes(const kl_technology *technology, kl_text *spice)
{
    for (size_t i = 0; i < technology->library->cell_count; i++) {
        const kl_outline *outline = &technology->outlines[i];
        kl_text_printf(spice, ".subckt %s", technology->library->cells[i].name);
        for (uint32_t pin = 0; pin < outline->lef_pin_count; pin++) {
            kl_text_printf(spice, " %s", outline->lef_pins[pin]);
        }
        kl_text_add(spice, "\n.ends\n");
    }
}

static void add_instance(const kl_chip *chip, uint32_t index, kl_text *spice)
{
    const kl_cell *cell = chip->netlist->instances.items[index].cell;
    const kl_outline *outline = kl_chip_outline(chip, index);
    kl_text_printf(spice, "Xg%u", index);
    for (uint32_t i = 0; i < outline->lef_pin_count; i++) {
        const char *name = outline->lef_pins[i];
        const kl_net_end end = {index, kl_cell_pin(cell, name)};
        if (end.pin == KL_NONE) {
            kl_text_printf(spice, " %s", name); /* a supply */
        } else if (*kl_end_net(chip, end) == KL_NONE) {
            kl_text_printf(spice, " open%u%s", index, name);
        } else {
            kl_text_printf(spice, " %s", chip->nets.items[*kl_end_net(chip, end)].name);
        }
    }
    kl_text_printf(spice, " %s\n", cell->name);
}

static bool write_schematic(const kl_chip *chip, kl_scratch *scratch, kl_error *error)
{
    kl_text spice = {0};
    kl_text_add(&spice, "* The netlist that the layout must match.\n");
    add_black_boxes(chip->technology, &spice);
    kl_text_add(&spice, ".subckt chip gnd vdd\n");
    for (size_t i = 0; i < chip->pins.count; i++) {
        kl_text_printf(&spice, "+ %s\n", chip->nets.items[*chip->pins.items[i].net].name);
    }
    for (uint32_t i = 0; i < chip->cells.count; i++) {
        add_instance(chip, i, &spice);
    }
    kl_text_add(&spice, ".ends\n");
    const bool ok = kl_scratch_write(scratch, "schematic.spice", spice.bytes, error);
    kl_text_free(&spice);
    return ok;
}

/* Netgen also says that circuits match when they are empty, or when their ports are swapped. */
static bool is_match(const kl_chip *chip, const char *log, const char *report, kl_arena *arena)
{
    const char *counts =
        kl_arena_format(arena, "Circuit 1 contains %zu devices, Circuit 2 contains %zu devices.",
                        chip->cells.count, chip->cells.count);
    return strstr(log, "Result: Circuits match uniquely.") && strstr(log, counts) &&
           strstr(report, "Device classes chip and chip are equivalent.") &&
           !strstr(report, "**Mismatch**") && !strstr(report, "(no matching pin)");
}

static bool run_netgen(const kl_chip *chip, kl_scratch *scratch, bool *match, kl_error *error)
{
    static const char *const arguments[] = {
        "-batch",    "lvs",         "chip.spice chip", "schematic.spice chip",
        "setup.tcl", KL_LVS_REPORT, "-blackbox",       NULL};
    kl_text log = {0};
    kl_text report = {0};
    const bool ok = write_schematic(chip, scratch, error) &&
                    kl_scratch_write(scratch, "setup.tcl", "property parallel none\n", error) &&
                    kl_tool_run(KL_TOOL_NETGEN, scratch, arguments, &log, error) &&
                    (strstr(kl_text_string(&log), "Result: ") ||
                     kl_tool_failed(KL_TOOL_NETGEN, scratch, "it gave no verdict", error)) &&
                    kl_scratch_read(scratch, KL_LVS_REPORT, &report, error);
    *match = ok && is_match(chip, kl_text_string(&log), kl_text_string(&report), &scratch->arena);
    kl_text_free(&report);
    kl_text_free(&log);
    return ok;
}

bool kl_check_physically(const kl_chip *chip, kl_scratch *scratch, kl_physical_checks *checks,
                         kl_error *error)
{
    return run_magic(scratch, &checks->drc_errors, error) &&
           add_shorts_to_cells(chip, scratch, &checks->drc_errors, error) &&
           run_netgen(chip, scratch, &checks->lvs_match, error);
}
