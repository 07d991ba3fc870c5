/* Starting points for the S-box search from ordinary synthesis. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/temporary_folder.h"
#include "cli/optimise/sbox_job.h"
#include "flow/synthesis.h"
#include "logic/sbox/design.h"
#include "logic/sbox/module.h"

static const struct {
    const char *label;
    kl_module *(*build)(kl_rtl *rtl, const char *name, const kl_sbox_set *set);
    kl_goal goal;
} trials[] = {
    {"table, by ABC for area", kl_sbox_table_module, KL_GOAL_AREA},
    {"multiplexers, by ABC for area", kl_sbox_mux_module, KL_GOAL_AREA},
    {"table, by ABC for speed", kl_sbox_table_module, KL_GOAL_SPEED},
};

static kl_netlist *synthesise(const kl_sbox_job *job, const kl_sbox_set *set, size_t trial,
                              const char *folder, kl_error *error)
{
    kl_rtl *rtl = kl_rtl_new();
    char *path = kl_path_join(folder, "sbox.json");
    const bool written =
        kl_sbox_write_design(trials[trial].build(rtl, "sbox", set), set, folder, error);
    kl_design *design = written ? kl_design_read(path, error) : NULL;
    kl_netlist *netlist = NULL;
    if (design) {
        const kl_synthesis_settings settings = {trials[trial].goal, .threads = job->common.jobs};
        netlist = kl_synthesise(design, job->cells.library, &settings, error);
        kl_design_free(design);
    }
    free(path);
    kl_rtl_free(rtl);
    return netlist;
}

static bool add_start(const kl_sbox_job *job, const kl_sbox_set *set, size_t trial,
                      const char *folder, kl_sbox_starts *starts, kl_error *error)
{
    kl_netlist *netlist = synthesise(job, set, trial, folder, error);
    if (!netlist) {
        return false;
    }
    kl_sbox_start start = {.label = trials[trial].label};
    const bool ok =
        kl_sbox_circuit_of_netlist(netlist, set, &job->settings.costs, &start.circuit, error) &&
        kl_sbox_circuit_check(&start.circuit, set, error);
    if (ok && kl_sbox_circuit_depth(&start.circuit) <= KL_SBOX_MAX_DEPTH) {
        KL_PUSH(*starts, start);
    } else {
        kl_sbox_circuit_free(&start.circuit);
    }
    kl_netlist_free(netlist);
    return ok;
}

bool kl_sbox_abc_starts(const kl_sbox_job *job, const kl_sbox_unit *unit, double deadline,
                        kl_sbox_starts *starts, kl_error *error)
{
    kl_temporary_folder folder;
    if (!kl_temporary_folder_open(&folder, NULL, error)) {
        return false;
    }
    bool ok = true;
    for (size_t trial = 0; ok && trial < KL_COUNT(trials) && kl_seconds_now() < deadline; trial++) {
        ok = add_start(job, &unit->set, trial, folder.path, starts, error);
    }
    if (!ok) {
        kl_error_prefix(error, "starting points from ABC (--no-abc leaves them out)");
    }
    kl_temporary_folder_remove(&folder);
    return ok;
}
