#include "flow/layout/layout.h"

#include <math.h>
#include <stdlib.h>

#include "flow/layout/clock_buffers.h"
#include "flow/layout/floorplan.h"
#include "flow/layout/place.h"
#include "flow/tool.h"
#include "netlist/timing.h"

enum {
    FEWEST_CELLS = 20,
    ESTIMATED_ROUNDS = 6,
    ROUTED_ROUNDS = 3
};

/* Routing moves a slack by less than this, so repairing up to it spares a second routing. */
static const double hold_guard_ns = 0.04;
static const double buffer_delay_ns = 0.1;

/* Fitted to layouts of 1,000 to 4,000 cells. */
double kl_layout_seconds(const kl_netlist *netlist)
{
    return 8 * pow((double)netlist->instances.count / 1000, 1.75);
}

bool kl_layout_accepts(const kl_netlist *netlist, kl_error *error)
{
    if (netlist->memories.count > 0) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the memory %s needs a RAM macro, and osu018 has none; lay out a design "
                       "without large memories",
                       netlist->memories.items[0].name);
    }
    return netlist->instances.count >= FEWEST_CELLS ||
           KL_FAIL(error, KL_BAD_INPUT, "the design has %zu cells, and the placer needs %d or more",
                   netlist->instances.count, FEWEST_CELLS);
}

/* Our timer refuses a flop that the clock does not reach, which OpenSTA would leave untimed. */
static bool check_clock(const kl_netlist *netlist, kl_net clock, kl_error *error)
{
    kl_timing *timing = kl_timing_analyse(netlist, clock, error);
    if (!timing) {
        return false;
    }
    kl_timing_free(timing);
    return true;
}

/* So that a missing one is named before the others have run for minutes. */
static bool check_tools(kl_error *error)
{
    static const kl_tool tools[] = {KL_TOOL_GRAYWOLF, KL_TOOL_OPENSTA, KL_TOOL_QROUTER,
                                    KL_TOOL_MAGIC, KL_TOOL_NETGEN};
    for (size_t i = 0; i < KL_COUNT(tools); i++) {
        if (!kl_tool_is_installed(tools[i], error)) {
            return false;
        }
    }
    return true;
}

/* Buffers go right before the path's end, where they delay no other end. */
static void repair_hold(kl_layout *layout, double density)
{
    kl_chip *chip = &layout->chip;
    for (size_t i = 0; i < layout->slack.hold_slacks.count; i++) {
        const kl_timed_end *timed = &layout->slack.hold_slacks.items[i];
        const long buffers = lround(ceil((hold_guard_ns - timed->ns) / buffer_delay_ns));
        for (long added = 0; added < buffers; added++) {
            kl_chip_add_buffer(chip, KL_FOR_HOLD, &timed->end, 1);
        }
    }
    kl_chip_index(chip);
    kl_floorplan(chip, density);
}

static bool repair_before_routing(kl_layout *layout, const kl_layout_settings *settings,
                                  kl_error *error)
{
    for (int round = 0; settings->repairs_hold && round < ESTIMATED_ROUNDS; round++) {
        if (!kl_estimate_parasitics(&layout->chip, &layout->scratch, error) ||
            !kl_find_slack(&layout->chip, &settings->clocking, &layout->scratch, &layout->slack,
                           error)) {
            return false;
        }
        if (layout->slack.hold_ns >= hold_guard_ns) {
            break;
        }
        repair_hold(layout, settings->density);
    }
    return true;
}

static bool route_until_hold_is_met(kl_layout *layout, const kl_layout_settings *settings,
                                    kl_error *error)
{
    for (int round = 1;; round++) {
        if (!kl_route_chip(&layout->chip, &layout->scratch, &layout->wires, error) ||
            !kl_extract_parasitics(&layout->chip, &layout->wires, &layout->scratch, error) ||
            !kl_find_slack(&layout->chip, &settings->clocking, &layout->scratch, &layout->slack,
                           error)) {
            return false;
        }
        if (layout->slack.hold_ns >= 0 || !settings->repairs_hold || round == ROUTED_ROUNDS) {
            return true;
        }
        kl_warn("hold is missed by %.3f ns after routing; adding buffers and routing again",
                -layout->slack.hold_ns);
        repair_hold(layout, settings->density);
    }
}

bool kl_lay_out(const kl_netlist *netlist, kl_net clock, const kl_layout_settings *settings,
                kl_layout *layout, kl_error *error)
{
    *layout = (kl_layout){0};
    if (!kl_scratch_open(&layout->scratch, error) || !kl_layout_accepts(netlist, error) ||
        !check_clock(netlist, clock, error) || !check_tools(error) ||
        !kl_technology_read(netlist->library, &layout->technology, error)) {
        return false;
    }
    kl_chip *chip = &layout->chip;
    kl_chip_open(chip, &layout->technology, netlist, clock);
    if (!kl_place(chip, settings->density, settings->seed, error)) {
        return false;
    }
    kl_add_clock_buffers(chip);
    kl_floorplan(chip, settings->density);
    return repair_before_routing(layout, settings, error) &&
           route_until_hold_is_met(layout, settings, error) &&
           kl_chip_check_kept(chip, netlist, error) &&
           kl_check_physically(chip, &layout->scratch, &layout->checks, error);
}

void kl_layout_close(kl_layout *layout)
{
    kl_slack_free(&layout->slack);
    free(layout->wires.items);
    kl_chip_close(&layout->chip);
    free(layout->technology.outlines);
    kl_scratch_close(&layout->scratch);
}
