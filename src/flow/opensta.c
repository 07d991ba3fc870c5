#include "flow/opensta.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "flow/tool.h"
#include "netlist/library_writer.h"
#include "netlist/opensta.h"
#include "netlist/verilog.h"

#define SLACK_LABEL "worst slack "

static bool write_inputs(kl_scratch *scratch, const kl_netlist *netlist, kl_net clock,
                         double period_ns, kl_error *error)
{
    /* Under a fixed name, the user's stays out of the script. */
    kl_netlist renamed = *netlist;
    renamed.scopes.items = kl_arena_duplicate(&scratch->arena, netlist->scopes.items,
                                              netlist->scopes.count, sizeof *netlist->scopes.items);
    renamed.scopes.items[0].name = renamed.scopes.items[0].module = "keylathe_top";
    kl_text script = {0};
    kl_text_add(&script,
                "read_liberty cells.lib\nread_verilog netlist.v\nlink_design keylathe_top\n");
    kl_opensta_add_constraints(netlist, clock, period_ns, &script);
    kl_text_add(&script, "report_worst_slack -digits 6\n");
    const bool ok =
        kl_library_write(netlist->library, KL_LIBERTY_FOR_TIMING,
                         kl_scratch_path(scratch, "cells.lib"), error) &&
        kl_netlist_write_verilog(&renamed, kl_scratch_path(scratch, "netlist.v"), error) &&
        kl_scratch_write(scratch, "timing.tcl", script.bytes, error);
    kl_text_free(&script);
    return ok;
}

/* OpenSTA carries on after errors, and exits with 0. */
static bool read_slack(kl_scratch *scratch, const char *log, double *slack, kl_error *error)
{
    static const char *const bad_signs[] = {"Error", "black box", "No paths", "INF"};
    for (size_t i = 0; i < KL_COUNT(bad_signs); i++) {
        char *line = kl_line_with(log, bad_signs[i]);
        if (line) {
            kl_tool_failed(KL_TOOL_OPENSTA, scratch, line, error);
            free(line);
            return false;
        }
    }
    const char *label = strstr(log, SLACK_LABEL);
    const char *number = label ? label + strlen(SLACK_LABEL) : "";
    number += strspn(number, "max "); /* newer versions name the kind of check */
    char *end = NULL;
    *slack = strtod(number, &end);
    return (end != number && isfinite(*slack)) ||
           kl_tool_failed(KL_TOOL_OPENSTA, scratch, "it reported no slack", error);
}

bool kl_opensta_delay(const kl_netlist *netlist, kl_net clock, double expected_ns, double *delay_ns,
                      kl_error *error)
{
    static const char *const arguments[] = {"-no_init", "-no_splash", "-exit", "timing.tcl", NULL};
    kl_scratch scratch;
    kl_text log = {0};
    double slack = 0;
    const bool ok = kl_scratch_open(&scratch, error) &&
                    write_inputs(&scratch, netlist, clock, expected_ns, error) &&
                    kl_tool_run(KL_TOOL_OPENSTA, &scratch, arguments, &log, error) &&
                    read_slack(&scratch, kl_text_string(&log), &slack, error);
    *delay_ns = expected_ns - slack * netlist->library->time_unit_ns;
    kl_text_free(&log);
    kl_scratch_close(&scratch);
    return ok;
}
