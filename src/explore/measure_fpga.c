/* Measures a design on an FPGA family. Declared in measure_steps.h. */
#include "explore/measure_steps.h"

#include "base/file.h"
#include "flow/library_choice.h"
#include "flow/route.h"
#include "flow/scratch.h"
#include "flow/synthesis.h"

static json_t *notes_of(const json_t *result)
{
    return json_object_get(result, "notes");
}

static bool add_frequency(json_t *result, const kl_fpga_netlist *netlist, uint64_t seed,
                          kl_error *error)
{
    kl_routing routing;
    if (!kl_route(netlist, seed, &routing, error)) {
        return false;
    }
    if (routing.fmax_mhz == 0) {
        json_object_set_new(
            result, "failure",
            json_sprintf("the design does not fit the " KL_ROUTED_DEVICE ", the largest iCE40, "
                         "which has %d logic cells and %d block RAMs: it needs %.0f LUTs, %.0f "
                         "flip-flops and %.0f block RAMs, and %u more cells to reach its ports; "
                         "choose a smaller core, or --fpga ecp5 for counts alone",
                         KL_DEVICE_LOGIC_CELLS, KL_DEVICE_BRAMS, kl_json_number(result, "luts"),
                         kl_json_number(result, "flops"), kl_json_number(result, "brams"),
                         routing.harness_cells));
        return true;
    }
    kl_set_figure(result, "fmax_mhz", true, routing.fmax_mhz);
    kl_set_figure(result, "delay_ns", true, 1000 / routing.fmax_mhz);
    kl_json_append_text(
        notes_of(result),
        "The frequency is nextpnr's model of one routing on an " KL_ROUTED_DEVICE ", with a "
        "register on every port. That harness takes %u logic cells, which the counts leave out.",
        routing.harness_cells);
    return true;
}

typedef enum {
    SIMULATED,
    NOT_MAPPED,
    NOT_RUN
} simulation_outcome;

/* The simulator knows only library cells, so `source` is mapped to the default library first. */
static simulation_outcome simulate(const kl_design *source, const char *vendor,
                                   const kl_measure_settings *settings, kl_verification *run,
                                   kl_error *error)
{
    kl_library *library = kl_library_open(&(kl_library_choice){0}, error);
    if (!library) {
        return NOT_RUN;
    }
    kl_netlist *netlist =
        kl_synthesise_quickly(source, vendor, library, settings->synthesis.threads, error);
    simulation_outcome outcome = NOT_MAPPED;
    if (netlist) {
        const kl_verify_request request = kl_measure_request(source, netlist, settings);
        outcome = kl_verify(&request, run, error) ? SIMULATED : NOT_RUN;
    }
    kl_netlist_free(netlist);
    kl_library_free(library);
    return outcome;
}

/* Where the source has the same fault, such as a loop, its message has the user's own names. */
static void blame_source(const kl_design *design, const char *vendor,
                         const kl_measure_settings *settings, kl_error *error)
{
    kl_verification run = {0};
    kl_error cause = {0};
    if (simulate(design, vendor, settings, &run, &cause) == SIMULATED) {
        kl_verification_free(&run);
        kl_error_prefix(error, "the source can be simulated, but not its FPGA netlist, in which "
                               "a latch may have become a loop of LUTs");
    } else if (cause.status == KL_BAD_INPUT) {
        *error = cause;
    }
}

static bool simulate_primitives(const kl_fpga_netlist *netlist, const kl_fpga_family *family,
                                const kl_measure_settings *settings, kl_verification *run,
                                kl_error *error)
{
    kl_scratch scratch;
    bool ok = kl_scratch_open(&scratch, error) &&
              kl_scratch_write(&scratch, "netlist.v", netlist->verilog.bytes, error);
    if (ok) {
        const char *path = kl_scratch_path(&scratch, "netlist.v");
        kl_design mapped = *netlist->design;
        mapped.sources = &path;
        mapped.source_count = 1;
        mapped.parameters.count = 0;
        ok = simulate(&mapped, family->vendor, settings, run, error) == SIMULATED;
    }
    kl_scratch_close(&scratch);
    if (!ok && error->status == KL_BAD_INPUT) {
        blame_source(netlist->design, family->vendor, settings, error);
    }
    return ok;
}

/* A source that instantiates block RAMs or multipliers itself cannot be mapped, and leaves `run`
 * empty. */
static bool simulate_source(json_t *result, const kl_design *design,
                            const kl_measure_settings *settings, kl_verification *run,
                            kl_error *error)
{
    const simulation_outcome outcome = simulate(design, NULL, settings, run, error);
    if (outcome == NOT_MAPPED && error->status == KL_BAD_INPUT) {
        kl_json_append_text(notes_of(result), "Nothing was simulated: %s", error->message);
        return true;
    }
    kl_json_append_text(notes_of(result),
                        "The source was simulated, NOT the FPGA netlist, which has block RAMs or "
                        "multipliers.");
    return outcome == SIMULATED;
}

static bool verify(json_t *result, const kl_fpga_netlist *netlist, const kl_fpga_family *family,
                   const kl_measure_settings *settings, kl_verification *run, kl_error *error)
{
    /* Yosys has no working model of most block RAMs and multipliers. */
    if (kl_json_number(result, "brams") + kl_json_number(result, "dsps") > 0) {
        return simulate_source(result, netlist->design, settings, run, error);
    }
    kl_json_append_text(notes_of(result),
                        "The FPGA netlist itself was simulated, through Yosys's models of its "
                        "primitives and without their initial values.");
    return simulate_primitives(netlist, family, settings, run, error);
}

/* Simulation comes first, since it names the faults on which a router merely gives up. */
static bool verify_and_route(json_t *result, const kl_fpga_netlist *netlist,
                             const kl_fpga_family *family, const kl_measure_settings *settings,
                             kl_error *error)
{
    kl_verification run = {0};
    if (!verify(result, netlist, family, settings, &run, error)) {
        return false;
    }
    const bool ok = !family->routed || add_frequency(result, netlist, settings->seed, error);
    kl_measure_add_run(result, netlist->design, &run, kl_json_number(result, "delay_ns"));
    kl_verification_free(&run);
    return ok;
}

/* A network of gates that was chosen for standard cells, and is cut into kept stages, takes many
 * more LUTs than its table. */
static void note_gate_networks(json_t *result, const kl_hierarchy *source)
{
    for (size_t i = 0; i < source->modules.count; i++) {
        const kl_source_module *module = &source->modules.items[i];
        if (module->keep_gates && module->keep_hierarchy) {
            kl_json_append_text(
                notes_of(result),
                "This design holds gate networks made for standard cells. An FPGA "
                "does far better with tables and plain adders; for a generated core, "
                "choose sbox=table adder=generic.");
            return;
        }
    }
}

static void note_masking(json_t *result, const kl_design *design)
{
    if (kl_design_is_masked(design)) {
        kl_json_append_text(notes_of(result),
                            "A LUT merges written gates, so shares may have been recombined within "
                            "a module. Give each gate that must stay apart a module of its own.");
    }
}

bool kl_measure_fpga(const kl_design *design, const kl_measure_settings *settings, json_t *result,
                     kl_error *error)
{
    const kl_fpga_family *family = kl_fpga_family_find(settings->fpga, error);
    if (!family) {
        return false;
    }
    kl_fpga_netlist netlist;
    bool ok = kl_fpga_synthesise(design, family, settings->synthesis.flatten, &netlist, error);
    if (ok) {
        json_object_update(result, netlist.counts);
        kl_set_figure(result, "delay_ns", false, 0);
        json_object_set_new(result, "notes", json_array());
        kl_json_append_text(notes_of(result),
                            "Counts are those of Yosys's mapping, %s. LUTs are not packed slices, "
                            "and leave out the route-throughs: those that placement spends as "
                            "wires into a carry chain or a flip-flop.",
                            settings->synthesis.flatten ? "across modules" : "module by module");
        note_gate_networks(result, netlist.source);
        note_masking(result, design);
    }
    ok =
        ok && verify_and_route(result, &netlist, family, settings, error) &&
        (!settings->netlist_path || kl_write_text(settings->netlist_path, &netlist.verilog, error));
    kl_fpga_netlist_free(&netlist);
    return ok;
}
