/* Starting points for the S-box search from ordinary synthesis. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/file.h"
#include "cli/optimise_sbox_job.h"
#include "flow/synthesis.h"
#include "logic/sbox_module.h"

typedef struct {
    uint32_t leaf_bits; /* 0 for the whole table */
    kl_goal goal;
} abc_trial;

static const abc_trial trials[] = {
    {0, KL_GOAL_AREA},
    {0, KL_GOAL_BALANCED},
    {4, KL_GOAL_AREA},
    {6, KL_GOAL_AREA},
};

static kl_netlist *synthesise(const kl_sbox_job *job, const kl_sbox_set *set, abc_trial trial,
                              const char *folder, kl_error *error)
{
    kl_rtl *rtl = kl_rtl_new();
    const kl_module *module = trial.leaf_bits
                                  ? kl_sbox_tree_module(rtl, "sbox", set, trial.leaf_bits)
                                  : kl_sbox_table_module(rtl, "sbox", set);
    char *path = kl_path_join(folder, "sbox.v");
    const char *const sources[] = {path};
    const kl_design design = {.path = path, .top = "sbox", .sources = sources, .source_count = 1};
    const kl_synthesis_settings settings = {.goal = trial.goal, .threads = job->common.jobs};
    kl_netlist *netlist = kl_sbox_write_verilog(module, path, error)
                              ? kl_synthesise(&design, job->cells.library, &settings, error)
                              : NULL;
    free(path);
    kl_rtl_free(rtl);
    return netlist;
}

static bool add_start(const kl_sbox_job *job, const kl_sbox_set *set, abc_trial trial,
                      const char *folder, kl_sbox_starts *starts, kl_error *error)
{
    kl_sbox_start start = {0};
    if (trial.leaf_bits) {
        snprintf(start.label, sizeof start.label, "ABC %s: 2:1... over %u-bit tables",
                 kl_goal_name(trial.goal), trial.leaf_bits);
    } else {
        snprintf(start.label, sizeof start.label, "ABC %s: one table", kl_goal_name(trial.goal));
    }
    kl_netlist *netlist = synthesise(job, set, trial, folder, error);
    if (!netlist) {
        return false;
    }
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
    char *folder = kl_make_scratch_folder(NULL, error);
    if (!folder) {
        return false;
    }
    bool ok = true;
    for (size_t index = 0; ok && index < KL_COUNT(trials) && kl_seconds_now() < deadline; index++) {
        ok = trials[index].leaf_bits >= unit->set.input_bits ||
             add_start(job, &unit->set, trials[index], folder, starts, error);
    }
    if (!ok) {
        kl_error_prefix(error, "starting points from ABC (--no-abc leaves them out)");
    }
    kl_remove_tree(folder);
    free(folder);
    return ok;
}
