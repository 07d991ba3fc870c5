/* keylathe optimise sbox --goal ands: circuits for masking. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/arena.h"
#include "cli/optimise/sbox_job.h"
#include "logic/sbox/ands.h"
#include "logic/sbox/design.h"
#include "report/result.h"
#include "report/result_folder.h"

enum {
    DEFAULT_TRIALS = 16,
    MAX_TRIALS = 1000000,
};

static bool refuse_area_flags(const kl_arguments *arguments, kl_error *error)
{
    static const kl_flag area_flags[] = {
        {.name = "speed"},   {.name = "depth"}, {.name = "portable"},
        {.name = "no-abc"},  {.name = "time"},  {.name = "runs"},
        {.name = "liberty"}, {.name = "pdk"},   {0}};
    return kl_refuse_flags(arguments, area_flags,
                           "belongs to --goal area; only --effort steers --goal ands", error);
}

static bool write_unit(const char *folder, const kl_sbox_unit *unit, const kl_sbox_ands *circuit,
                       const char *command, kl_error *error)
{
    kl_arena arena = {0};
    kl_text text = {0};
    kl_rtl *rtl = kl_rtl_new();
    kl_sbox_ands_print(circuit, kl_arena_format(&arena, "Made by:\n%s", command), &text);
    const bool ok = kl_write_or_rescue(kl_arena_format(&arena, "%s/%s.ands", folder, unit->name),
                                       &text, error) &&
                    kl_sbox_write_design(kl_sbox_ands_module(rtl, unit->name, circuit, false),
                                         &unit->set, folder, error);
    kl_rtl_free(rtl);
    kl_text_free(&text);
    kl_arena_free(&arena);
    return ok;
}

static json_t *describe_unit(const kl_sbox_unit *unit, const kl_sbox_ands *circuit,
                             const char *command)
{
    const kl_sbox_ands_cost cost = kl_sbox_ands_price(circuit);
    return json_pack("{s:s, s:o, s:i, s:i, s:i, s:i, s:i, s:f, s:o}", "name", unit->name, "boxes",
                     kl_sbox_box_numbers(unit), "ands", (int)cost.ands, "and_depth",
                     (int)cost.and_depth, "xors", (int)cost.xors, "selections",
                     (int)cost.selections, "waits", (int)cost.waits, "masked_ge", cost.masked_ge,
                     "made_by", kl_json_text(command));
}

static bool run_unit(const kl_sbox_job *job, const kl_sbox_unit *unit, uint64_t trials,
                     json_t *units, kl_error *error)
{
    fprintf(stderr, "searching for %s\n", unit->name);
    kl_sbox_ands circuit =
        kl_sbox_ands_search(&unit->set, job->common.seed, trials, job->common.jobs);
    kl_text command = {0};
    kl_sbox_add_command(job, unit, &command);
    kl_text_printf(&command, " --effort %" PRIu64, trials);
    json_array_append_new(units, describe_unit(unit, &circuit, command.bytes));
    const bool ok = kl_sbox_ands_check(&circuit, &unit->set, error) &&
                    (!job->common.output ||
                     write_unit(job->common.output, unit, &circuit, command.bytes, error));
    kl_text_free(&command);
    kl_sbox_ands_free(&circuit);
    return ok;
}

static void add_totals(json_t *result)
{
    const json_t *units = json_object_get(result, "units");
    double ands = 0;
    double depth = 0;
    for (size_t index = 0; index < json_array_size(units); index++) {
        ands += kl_json_number(json_array_get(units, index), "ands");
        depth = KL_MAX(depth, kl_json_number(json_array_get(units, index), "and_depth"));
    }
    json_object_update_new(result, json_pack("{s:i, s:i, s:b}", "ands", (int)ands, "and_depth",
                                             (int)depth, "verified", true));
}

static bool report(const kl_sbox_job *job, json_t *result, kl_error *error)
{
    static const kl_sbox_column columns[] = {
        {"name", "Unit", -1},
        {"ands", "ANDs", 0},
        {"and_depth", "AND-depth", 0},
        {"xors", "XORs", 0},
        {"selections", "Selections", 0},
        {"waits", "Waits", 0},
        {"masked_ge", "Masked GE, modelled", 0},
        {0},
    };
    add_totals(result);
    if (job->common.json) {
        kl_json_print(result);
    } else {
        printf("Circuits, each checked on every input:\n");
        kl_sbox_print_table(json_object_get(result, "units"), columns);
    }
    return !job->common.output || kl_report_write_result(job->common.output, result, error);
}

bool kl_sbox_run_for_ands(const kl_sbox_job *job, kl_error *error)
{
    static const char *const endings[] = {".ands", ".v", ".json", NULL};
    const char *path = job->arguments->operands.items[0];
    uint64_t trials = DEFAULT_TRIALS;
    bool ok = refuse_area_flags(job->arguments, error) &&
              kl_flag_integer(job->arguments, "effort", 0, MAX_TRIALS, &trials, error);
    for (size_t index = 0; ok && index < job->units.count; index++) {
        ok = kl_prepare_output(&job->common, path, job->units.items[index].name, endings, error);
    }
    json_t *result = kl_json_result("optimise sbox");
    json_object_update_new(result,
                           json_pack("{s:o, s:s, s:I, s:[]}", "file", kl_json_text(path), "goal",
                                     "ands", "seed", (json_int_t)job->common.seed, "units"));
    for (size_t index = 0; ok && index < job->units.count; index++) {
        ok = run_unit(job, &job->units.items[index], trials, json_object_get(result, "units"),
                      error);
    }
    ok = ok && report(job, result, error);
    json_decref(result);
    return ok;
}
