#include "cores/protection/supervisor.h"

#include <string.h>

#include "rtl/bundle.h"
#include "rtl/control.h"
#include "rtl/registers.h"

kl_sig kl_count_warm_up(kl_module *module, uint32_t cycles)
{
    if (cycles == 0) {
        return kl_constant(module, 1, 0);
    }
    const uint32_t width = kl_index_width(cycles + 1);
    const kl_sig left = kl_register_with_reset(module, "warm_up", width, cycles);
    const kl_sig warming = kl_name("warming", kl_nonzero(left));
    kl_next(left, kl_step_by(left, -1), warming);
    return warming;
}

static kl_module *isolated_module(const kl_engine *engine, const char *part)
{
    kl_rtl *rtl = kl_module_rtl(engine->control);
    kl_module *module = kl_module_new(rtl, kl_rtl_format(rtl, "%s_%s", engine->prefix, part));
    kl_module_isolate(module);
    return module;
}

static void export_controls(kl_module *module, const kl_bundle *controls)
{
    if (!controls) {
        return;
    }
    export_controls(module, controls->earlier);
    const char *name = controls->name;
    if (strcmp(name, "ready") != 0 && strcmp(name, "done") != 0 && strcmp(name, "state") != 0) {
        kl_output(module, name, controls->signal);
    }
}

static kl_sig set_and_reset(kl_sig reg, kl_sig set, kl_sig reset)
{
    return kl_or(set, kl_and(reg, kl_not(reset)));
}

static kl_sig run_once(kl_sig done)
{
    kl_output(done.module, "load", done);
    return done;
}

/* Restarts the control after the first run, and returns the end of the second. */
static kl_sig run_twice(kl_sig again, kl_sig done, kl_sig clear)
{
    kl_module *module = again.module;
    const kl_sig second = kl_register(module, "second", 1);
    const kl_sig first_done = kl_name("first_done", kl_and(done, kl_not(second)));
    const kl_sig second_done = kl_name("second_done", kl_and(done, second));
    kl_next(again, first_done, (kl_sig){0});
    kl_next(second, kl_xor(second, done), (kl_sig){0});
    kl_output(module, "load", first_done);
    kl_output(module, "compare", kl_and(second_done, kl_not(clear)));
    return second_done;
}

kl_module *kl_supervisor_module(const kl_engine *engine, bool twice, uint32_t check_cycles,
                                uint32_t warm_up_cycles)
{
    kl_module *module = isolated_module(engine, "supervisor");
    kl_module_describe(
        module,
        "Runs the sequencer %s for each block, and has the result released %u cycles "
        "later. A fault stops and clears everything until the next reset.",
        twice ? "twice" : "once", check_cycles + 1);
    const kl_sig start = kl_input(module, "start", 1);
    const kl_bundle *inputs = NULL;
    if (kl_has_input(engine->control, "decrypt")) {
        inputs = kl_bundle_add(inputs, "decrypt", kl_input(module, "decrypt", 1));
    }
    const kl_sig fault = kl_input(module, "fault", 1);
    const kl_sig busy = kl_register(module, "busy", 1);
    const kl_sig countdown = kl_register(module, "countdown", check_cycles);
    const kl_sig again = twice ? kl_register(module, "again", 1) : kl_constant(module, 1, 0);
    const kl_sig alarm = kl_low_bit(module, "alarm");
    const kl_sig alarmed = kl_name("alarmed", kl_or(alarm, fault));
    const kl_sig warming = kl_count_warm_up(module, warm_up_cycles);
    const kl_sig clear = kl_name("clear", kl_or(alarmed, kl_not(kl_reset_n(module))));
    const kl_sig ready = kl_name("ready", kl_not(kl_any(KL_SIGS(busy, warming, alarm))));
    const kl_sig accepted = kl_name("accepted", kl_and(start, ready));
    inputs = kl_bundle_add(kl_bundle_add(inputs, "clear", clear), "start", kl_or(accepted, again));
    const kl_bundle *controls = kl_bundle_call("control", engine->control, inputs, NULL);
    export_controls(module, controls);

    const kl_sig done = kl_bundle_get(controls, "done");
    const kl_sig finished = twice ? run_twice(again, done, clear) : run_once(done);
    const kl_sig present = kl_bit(countdown, check_cycles - 1);
    kl_next(countdown, kl_concat(KL_SIGS(finished, kl_slice(countdown, 0, check_cycles - 1))),
            (kl_sig){0});
    kl_next(busy, set_and_reset(busy, accepted, present), (kl_sig){0});
    kl_clear_registers(clear);
    kl_next(alarm, alarmed, (kl_sig){0});
    kl_output(module, "judge", kl_bit(countdown, check_cycles - 2));
    kl_output(module, "present", present);
    /* Twin generators may differ just after a reset, and no register must keep anything of that. */
    kl_output(module, "clear", kl_or(clear, warming));
    kl_output(module, "warming", warming);
    kl_output(module, "ready", ready);
    kl_output(module, "alarm", alarm);
    kl_output(module, "state",
              kl_concat(KL_SIGS(kl_bundle_get(controls, "state"), kl_all_registers(module))));
    return module;
}

/* From outside, a full lane can only be emptied or released, never changed. */
kl_module *kl_lane_module(const kl_engine *engine, uint32_t width)
{
    kl_module *module = isolated_module(engine, "lane");
    kl_module_describe(module, "Holds a result while it is checked, then shows it for one cycle, "
                               "with a done bit above it. An empty lane is zero.");
    const kl_sig result = kl_input(module, "result", width);
    const kl_sig load = kl_input(module, "load", 1);
    const kl_sig present = kl_input(module, "present", 1);
    const kl_sig working = kl_name("working", kl_not(kl_input(module, "clear", 1)));
    const kl_sig held = kl_register(module, "held", width);
    const kl_sig full = kl_register(module, "full", 1);
    const kl_sig showing = kl_register(module, "showing", 1);
    const kl_sig takes = kl_name("takes", kl_and(working, kl_and(load, kl_not(full))));
    const kl_sig keeps = kl_name("keeps", kl_and(working, kl_and(full, kl_not(showing))));
    kl_next(held, kl_choose(KL_SIGS(takes, result, keeps, held)), (kl_sig){0});
    kl_next(full, kl_or(takes, keeps), (kl_sig){0});
    kl_next(showing, kl_and(keeps, present), (kl_sig){0});
    kl_output(module, "shown", kl_concat(KL_SIGS(kl_gate(showing, held), showing)));
    kl_output(module, "held", held);
    kl_output(module, "state", kl_concat(KL_SIGS(full, showing)));
    return module;
}

kl_module *kl_voter_module(const kl_engine *engine, uint32_t width)
{
    kl_module *module = isolated_module(engine, "voter");
    kl_module_describe(module, "The majority of three lanes. These are the final output gates: "
                               "nothing checks them.");
    const kl_sig a = kl_input(module, "a", width);
    const kl_sig b = kl_input(module, "b", width);
    const kl_sig c = kl_input(module, "c", width);
    kl_output(module, "majority", kl_or(kl_and(a, b), kl_and(c, kl_or(a, b))));
    return module;
}
