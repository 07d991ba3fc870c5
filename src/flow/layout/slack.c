#include "flow/layout/slack.h"

#include <stdlib.h>
#include <string.h>

#include "flow/layout/parasitics.h"
#include "flow/layout/words.h"
#include "flow/library_choice.h"
#include "flow/tool.h"
#include "netlist/verilog.h"

/* Ports are timed against the clock as it reaches the flops, as for neighbours on the same tree. */
static const char timing_script[] =
    "set arrivals {}\n"
    "foreach pin [all_registers -edge_triggered -clock_pins] {\n"
    "  foreach edge {rise fall} {\n"
    "    set vertex [lindex [$pin vertices] 0]\n"
    "    foreach at [$vertex arrivals_clk $edge [sta::find_clock clock] rise] {\n"
    "      if {abs($at) < 1} {lappend arrivals [expr {$at * 1e9}]}\n"
    "    }\n"
    "  }\n"
    "}\n"
    "set arrivals [lsort -real [expr {[llength $arrivals] ? $arrivals : 0}]]\n"
    "set latency [expr ([join $arrivals +]) / [llength $arrivals].0]\n"
    "create_clock -name outside -period $period\n"
    "set_clock_latency -source $latency [get_clocks outside]\n"
    "set_input_delay 0 -clock outside $data_ports\n"
    "set_output_delay 0 -clock outside [all_outputs]\n"
    "set_clock_uncertainty -hold $margin [all_clocks]\n"
    "proc put_worst {label ends} {\n"
    "  set worst [lindex $ends 0]\n"
    "  foreach end $ends {if {[$end slack] < [$worst slack]} {set worst $end}}\n"
    "  puts \"$label [expr {[$worst slack] * 1e9}]\"\n"
    "  foreach point [get_property $worst points] {\n"
    "    puts \"[get_full_name [get_property $point pin]] [expr {[$point arrival] * 1e9}]\"\n"
    "  }\n"
    "  puts \";\"\n"
    "}\n"
    "puts \"clock: $latency [expr {[lindex $arrivals end] - [lindex $arrivals 0]}]\"\n"
    "put_worst setup: [find_timing_paths -path_delay max]\n"
    "set ends [find_timing_paths -path_delay min -group_count 1000000]\n"
    "put_worst hold: $ends\n"
    "foreach end $ends {\n"
    "  puts \"[get_full_name [[$end vertex] pin]] [expr {[$end slack] * 1e9}]\"\n"
    "}\n"
    "puts \";\"\n";

static void add_instance(const kl_chip *chip, uint32_t index, kl_text *verilog)
{
    const kl_cell *cell = chip->netlist->instances.items[index].cell;
    kl_text_printf(verilog, "%s g%u (", cell->name, index);
    for (uint32_t pin = 0; pin < kl_cell_pin_count(cell); pin++) {
        kl_text_printf(verilog, "%s.%s(", pin > 0 ? ", " : "", cell->pins[pin].name);
        kl_verilog_add_net(chip->netlist, *kl_end_net(chip, (kl_net_end){index, pin}), verilog);
        kl_text_add(verilog, ")");
    }
    kl_text_add(verilog, ");\n");
}

/* Each port is named as its net, so that the SPEF's names fit and none of the user's is seen. */
static void add_verilog(const kl_chip *chip, kl_text *verilog)
{
    kl_text_add(verilog, "module chip (");
    for (size_t i = 0; i < chip->pins.count; i++) {
        kl_text_printf(verilog, "%s%s", i > 0 ? ", " : "",
                       chip->nets.items[*chip->pins.items[i].net].name);
    }
    kl_text_add(verilog, ");\n");
    for (size_t i = 0; i < chip->pins.count; i++) {
        const kl_chip_pin *pin = &chip->pins.items[i];
        kl_text_printf(verilog, "%s %s;\n", pin->is_output ? "output" : "input",
                       chip->nets.items[*pin->net].name);
    }
    for (uint32_t i = 0; i < chip->cells.count; i++) {
        add_instance(chip, i, verilog);
    }
    kl_text_add(verilog, "endmodule\n");
}

static void add_script(const kl_chip *chip, const kl_clocking *clocking, kl_text *script)
{
    const kl_library *library = chip->netlist->library;
    kl_text_printf(script,
                   "read_liberty " KL_DEFAULT_LIBERTY "\nread_verilog chip.v\nlink_design chip\n"
                   "set period %.9g\nset margin %.9g\nset data_ports [all_inputs]\n",
                   clocking->period_ns, clocking->hold_margin_ns);
    if (chip->clock != KL_NONE) {
        kl_text_printf(script,
                       "set clock_port [get_ports %s]\n"
                       "set data_ports [lsearch -all -inline -not -exact $data_ports $clock_port]\n"
                       "create_clock -name clock -period $period $clock_port\n"
                       "set_propagated_clock [get_clocks clock]\n",
                       chip->nets.items[chip->clock].name);
    }
    kl_text_printf(script,
                   "set_driving_cell -lib_cell %s [all_inputs]\n"
                   "set_load -pin_load %.9g [all_outputs]\nread_spef " KL_CHIP_SPEF "\n%s",
                   library->driving_cell->name, library->output_load_pf, timing_script);
}

static bool write_inputs(const kl_chip *chip, const kl_clocking *clocking, kl_scratch *scratch,
                         kl_error *error)
{
    kl_text verilog = {0};
    kl_text script = {0};
    add_verilog(chip, &verilog);
    add_script(chip, clocking, &script);
    const bool ok = kl_scratch_write(scratch, "chip.v", verilog.bytes, error) &&
                    kl_scratch_write(scratch, "slack.tcl", script.bytes, error);
    kl_text_free(&script);
    kl_text_free(&verilog);
    return ok;
}

/* OpenSTA only warns of a net in the SPEF that it cannot find, and then times it without wire. */
static bool judge_log(const char *log, kl_scratch *scratch, kl_error *error)
{
    char *line = kl_line_with(log, "Error");
    line = line ? line : kl_line_with(log, "Warning");
    const bool ok = !line || kl_tool_failed(KL_TOOL_OPENSTA, scratch, line, error);
    free(line);
    return ok;
}

static bool read_ends(const kl_chip *chip, kl_word_reader *words, kl_timed_ends *ends)
{
    ends->count = 0;
    while (!kl_words_accept(words, ";")) {
        kl_timed_end timed;
        if (!kl_find_end(chip, kl_words_take(words), &timed.end)) {
            return false;
        }
        timed.ns = kl_words_number(words);
        KL_PUSH(*ends, timed);
    }
    return ends->count > 0;
}

static bool read_report(const kl_chip *chip, kl_word_reader *words, kl_slack *slack)
{
    kl_words_start(words);
    kl_words_pass(words, "clock:");
    slack->clock_latency_ns = kl_words_number(words);
    slack->clock_skew_ns = kl_words_number(words);
    kl_words_pass(words, "setup:");
    slack->setup_ns = kl_words_number(words);
    if (!read_ends(chip, words, &slack->setup_path) || !kl_words_accept(words, "hold:")) {
        return false;
    }
    slack->hold_ns = kl_words_number(words);
    return read_ends(chip, words, &slack->hold_path) &&
           read_ends(chip, words, &slack->hold_slacks) && !words->is_damaged;
}

bool kl_find_slack(const kl_chip *chip, const kl_clocking *clocking, kl_scratch *scratch,
                   kl_slack *slack, kl_error *error)
{
    static const char *const arguments[] = {"-no_init", "-no_splash", "-exit", "slack.tcl", NULL};
    kl_word_reader words = {0};
    const bool ok = write_inputs(chip, clocking, scratch, error) &&
                    kl_tool_run(KL_TOOL_OPENSTA, scratch, arguments, &words.text, error) &&
                    judge_log(kl_text_string(&words.text), scratch, error) &&
                    (read_report(chip, &words, slack) ||
                     kl_tool_failed(KL_TOOL_OPENSTA, scratch, "it reported no slack", error));
    kl_text_free(&words.text);
    return ok;
}

void kl_slack_free(kl_slack *slack)
{
    free(slack->setup_path.items);
    free(slack->hold_path.items);
    free(slack->hold_slacks.items);
}
