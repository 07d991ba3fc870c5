/* A dump, once GTKWave's converters have read and rewritten it, holds the meter's toggles. */
#include <string.h>

#include "base/file.h"
#include "base/process.h"
#include "sim/vcd.h"
#include "support/circuits.h"
#include "support/metered.h"
#include "support/multiplier.h"
#include "support/unit.h"
#include "support/vcd_counts.h"

enum {
    CYCLES = 10,
    LANE = 77,
    WIDTH = 6
};

typedef struct {
    kl_vcd *vcd;
    metered *rig;
    kl_sim_watcher *meter_watcher;
} both_watchers;

static void watch_both(void *context, const kl_sim *sim, uint32_t half)
{
    both_watchers *both = context;
    kl_vcd_watch(both->vcd, sim, half);
    both->meter_watcher(both->rig->meter, sim, half);
    both->meter_watcher = kl_power_watch;
}

static void convert(const char *tool, const char *from, const char *to)
{
    const bool writes_fst = strcmp(tool, "vcd2fst") == 0;
    const char *arguments[] = {tool, writes_fst ? "-v" : "-f", from, writes_fst ? "-f" : "-o", to,
                               NULL};
    const kl_process process = {
        .arguments = arguments, .folder = scratch_path("."), .log_path = scratch_path("tool.log")};
    kl_error error;
    int exit_code = 0;
    REQUIRE_OK(kl_process_run(&process, &exit_code, &error), error);
    assert_int_equal(exit_code, 0);
}

static metered *dump(kl_netlist *netlist, kl_delay_model delays)
{
    kl_error error;
    const kl_vcd_setup setup = {
        netlist, kl_netlist_port(netlist, "clock")->nets[0], {delays, NULL}, LANE};
    both_watchers both = {kl_vcd_open(scratch_path("run.vcd"), &setup, &error),
                          start_metered(netlist, (kl_power_setup){.model = setup.model}, false),
                          kl_power_skip};
    REQUIRE_OK(both.vcd, error);
    both.rig->census.lanes = kl_lanes_all(false);
    kl_lane_set(&both.rig->census.lanes, LANE, true);
    kl_sim_watch(both.rig->sim, watch_both, &both);
    for (uint32_t cycle = 0; cycle < CYCLES; cycle++) {
        run_metered_cycle(both.rig, cycle);
    }
    REQUIRE_OK(kl_vcd_close(both.vcd, &error), error);
    convert("vcd2fst", "run.vcd", "run.fst");
    convert("fst2vcd", "run.fst", "again.vcd");
    return both.rig;
}

static void check_variable(const vcd_counts *counts, const metered *rig, const char *name,
                           const kl_net *nets, uint32_t width)
{
    const vcd_variable *variable = find_vcd_variable(counts, name);
    REQUIRE(variable && variable->width == width);
    uint64_t toggles = 0;
    for (uint32_t bit = 0; bit < width; bit++) {
        toggles += rig->census.toggles[nets[bit]];
        if (width > 1) {
            assert_int_equal(variable->value[width - 1 - bit] - '0',
                             kl_lane_get(kl_sim_value(rig->sim, nets[bit]), LANE));
        }
    }
    assert_true(toggles > 0);
    assert_int_equal(variable->toggles, toggles);
}

/* Returns the toggles of the product. Of the nets called "sum", the last row's are found. */
static uint64_t check_dump(kl_netlist *netlist, kl_delay_model delays)
{
    metered *rig = dump(netlist, delays);
    kl_error error;
    vcd_counts counts;
    REQUIRE_OK(count_vcd_toggles(scratch_path("again.vcd"), 1, &counts, &error), error);
    for (size_t i = 0; i < netlist->ports.count; i++) {
        const kl_port *port = &netlist->ports.items[i];
        check_variable(&counts, rig, port->name, port->nets, port->width);
    }
    check_variable(&counts, rig, "sum", kl_netlist_port(netlist, "upper")->nets, WIDTH);
    const uint64_t toggles = find_vcd_variable(&counts, "upper")->toggles;
    free_vcd_counts(&counts);
    stop_metered(rig);
    return toggles;
}

TEST(with_and_without_glitches)
{
    kl_library *library = read_open_library(0);
    kl_netlist *netlist = make_multiplier(library, WIDTH);
    netlist->scopes.items[2].name = "rows[2].$end \xc3\xa9";
    const uint64_t settled = check_dump(netlist, KL_DELAYS_NONE);
    assert_true(check_dump(netlist, KL_DELAYS_GRID) > settled);
    assert_true(check_dump(netlist, KL_DELAYS_UNIT) > settled);

    kl_error error;
    kl_text text = {0};
    REQUIRE_OK(kl_read_file(scratch_path("again.vcd"), &text, &error), error);
    assert_contains(text.bytes, "$scope module u_row6 $end");
    kl_text_free(&text);

    /* A falling-edge flop makes the netlist settle twice a cycle. */
    const kl_net late = add_port(netlist, "late", 1, true);
    add_cell(netlist, 0, "DFFNEGX1", "CLK", kl_netlist_port(netlist, "clock")->nets[0], "D",
             kl_netlist_port(netlist, "factors")->nets[0], "Q", late, NULL);
    check_dump(netlist, KL_DELAYS_GRID);
    kl_netlist_free(netlist);
    kl_library_free(library);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_and_without_glitches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
