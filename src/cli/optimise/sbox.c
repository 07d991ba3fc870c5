/* keylathe optimise sbox: small circuits for the user's S-boxes. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "cli/commands.h"
#include "cli/flags/library.h"
#include "cli/optimise/sbox_job.h"
#include "logic/numbers/table.h"

enum {
    DEFAULT_EFFORT_PER_INPUT_BIT = 250,
    DEFAULT_RUNS = 2,
    MAX_EFFORT = 1000000000,
    MAX_SPEED_PERCENT = 200,
    NAME_SIZE = 106,
};

static const kl_flag flags[] = {
    {"boxes", 0, "LIST", "only these boxes of the file, such as 0,2"},
    {"merge", 0, NULL, "make one unit of the boxes, with a select input"},
    {"inverse", 0, NULL, "use the inverse of each box"},
    {"with-inverses", 0, NULL, "with --merge: follow the boxes with their inverses"},
    {"goal", 0, "area|ands", "few library cells (default), or few ANDs, for masking"},
    {"input-bits", 0, "N", "of each box (default: from the number of entries)"},
    {"output-bits", 0, "N", "of each box (default: from the largest entry)"},
    {"radix", 0, "hex|dec", "how to read numbers without a prefix"},
    {"speed", 0, "N", "minimise area * delay^(N/100); 0 to 200 (default 40)"},
    {"depth", 0, "N", "at most this many gates on any path"},
    {"portable", 0, NULL, "search with typical areas, not the library's; implies --no-abc"},
    {"no-abc", 0, NULL, "leave out the starting points that need Yosys and ABC"},
    {"effort", 0, "N", "thousands of moves (default 250 an input bit), or trials"},
    {"time", 0, "SECONDS", "search for this long in all, in place of an effort"},
    {"runs", 0, "N", "starts to anneal to the end (default 2; with --time, -j)"},
    {"name", 0, "NAME", "call the module and its files sbox_NAME, not sbox"},
    {0},
};

static bool read_costs(kl_sbox_job *job, kl_error *error)
{
    kl_sbox_costs *costs = &job->settings.costs;
    *costs = kl_sbox_portable_costs();
    uint64_t depth = costs->depth_limit;
    uint64_t speed = (uint64_t)lround(100 * costs->speed);
    if (!kl_flag_integer(job->arguments, "depth", 1, KL_SBOX_MAX_DEPTH, &depth, error) ||
        !kl_flag_integer(job->arguments, "speed", 0, MAX_SPEED_PERCENT, &speed, error)) {
        return false;
    }
    costs->depth_limit = (uint32_t)depth;
    costs->speed = (double)speed / 100;
    if (!kl_flag_given(job->arguments, "portable")) {
        kl_sbox_cells_price(&job->cells, costs);
    }
    for (kl_sbox_gate_kind kind = KL_SBOX_INV; kind < KL_SBOX_GATE_KINDS; kind++) {
        if (costs->area[kind] != KL_SBOX_FORBIDDEN && !job->cells.by_kind[kind].cell) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "library %s has no usable %s cell, which --portable circuits may hold",
                           job->cells.library->name, kl_sbox_gate_types[kind].name);
        }
    }
    return true;
}

static bool read_length(kl_sbox_job *job, kl_error *error)
{
    kl_sbox_settings *settings = &job->settings;
    const bool timed = kl_flag_given(job->arguments, "time");
    if (timed && kl_flag_given(job->arguments, "effort")) {
        return KL_FAIL(error, KL_BAD_INPUT, "give --time or --effort, not both");
    }
    uint64_t runs = timed ? job->common.jobs : DEFAULT_RUNS;
    settings->seed = job->common.seed;
    settings->jobs = job->common.jobs;
    settings->effort = (uint64_t)DEFAULT_EFFORT_PER_INPUT_BIT * job->units.items[0].set.input_bits;
    const bool ok =
        kl_flag_integer(job->arguments, "effort", 0, MAX_EFFORT, &settings->effort, error) &&
        kl_flag_integer(job->arguments, "runs", 1, KL_SBOX_MAX_RUNS, &runs, error) &&
        kl_flag_positive(job->arguments, "time", &settings->seconds, error);
    settings->runs = (uint32_t)runs;
    return ok;
}

static bool read_file(const kl_arguments *arguments, kl_sbox_set *set, kl_error *error)
{
    uint64_t input_bits = 0;
    uint64_t output_bits = 0;
    kl_radix radix = KL_RADIX_UNKNOWN;
    if (!kl_flag_integer(arguments, "input-bits", 1, KL_SBOX_MAX_BITS, &input_bits, error) ||
        !kl_flag_integer(arguments, "output-bits", 1, KL_SBOX_MAX_BITS, &output_bits, error) ||
        !kl_radix_parse(kl_flag_text(arguments, "radix"), &radix, error)) {
        return false;
    }
    const char *path = arguments->operands.items[0];
    const kl_sbox_file_hints hints = {(uint32_t)input_bits, (uint32_t)output_bits, radix};
    if (!kl_sbox_set_read(path, &hints, set, error)) {
        return false;
    }
    if (kl_flag_given(arguments, "inverse") && !kl_sbox_set_invert(set, error)) {
        kl_error_prefix(error, "%s: cannot invert", path);
        return false;
    }
    return true;
}

/* Makes one unit of the boxes in `list`, or of all when that is NULL. */
static bool choose_boxes(const kl_sbox_set *all, const char *list, kl_sbox_unit *chosen,
                         kl_error *error)
{
    *chosen = (kl_sbox_unit){.set = *all};
    for (uint32_t box = 0; box < all->count; box++) {
        chosen->box_numbers[box] = box;
    }
    uint32_t taken = 0;
    for (const char *item = list; item; item = item[1] ? item + 2 : NULL) {
        const uint32_t box = (uint32_t)(*item - '0');
        if (box >= all->count || taken >> box & 1 || (item[1] && item[1] != ',')) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "--boxes takes different numbers from 0 to %u with commas between them, "
                           "not '%s'",
                           all->count - 1, list);
        }
        const uint32_t place = (uint32_t)__builtin_popcount(taken);
        memcpy(chosen->set.tables[place], all->tables[box], sizeof all->tables[box]);
        chosen->box_numbers[place] = box;
        chosen->set.count = place + 1;
        taken |= 1U << box;
    }
    return true;
}

static bool read_name(const kl_arguments *arguments, char *name, kl_error *error)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const char *suffix = kl_flag_text(arguments, "name");
    const int length =
        snprintf(name, NAME_SIZE, "sbox%s%s", suffix ? "_" : "", suffix ? suffix : "");
    if (length >= NAME_SIZE || name[strspn(name, plain)]) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "--name takes up to %zu letters, digits and _, not '%s'",
                       NAME_SIZE - sizeof "sbox_", suffix);
    }
    return true;
}

static bool add_inverses(const kl_arguments *arguments, kl_sbox_unit *unit, kl_error *error)
{
    if (!kl_flag_given(arguments, "with-inverses")) {
        return true;
    }
    kl_sbox_set inverses = unit->set;
    if (!kl_flag_given(arguments, "merge") || 2 * inverses.count > KL_SBOX_MAX_BOXES) {
        return KL_FAIL(error, KL_BAD_INPUT, "--with-inverses needs --merge, and %d boxes at most",
                       KL_SBOX_MAX_BOXES / 2);
    }
    if (!kl_sbox_set_invert(&inverses, error)) {
        return false;
    }
    for (uint32_t box = 0; box < inverses.count; box++) {
        unit->box_numbers[unit->set.count] = unit->box_numbers[box];
        memcpy(unit->set.tables[unit->set.count++], inverses.tables[box], KL_SBOX_MAX_ENTRIES);
    }
    return true;
}

static bool read_units(kl_sbox_job *job, kl_error *error)
{
    char name[NAME_SIZE];
    kl_sbox_set all;
    kl_sbox_unit chosen;
    if (!read_name(job->arguments, name, error) || !read_file(job->arguments, &all, error) ||
        !choose_boxes(&all, kl_flag_text(job->arguments, "boxes"), &chosen, error) ||
        !add_inverses(job->arguments, &chosen, error)) {
        return false;
    }
    if (chosen.set.count == 1 || kl_flag_given(job->arguments, "merge")) {
        chosen.name = kl_format("%s", name);
        KL_PUSH(job->units, chosen);
        return true;
    }
    for (uint32_t box = 0; box < chosen.set.count; box++) {
        KL_PUSH(job->units,
                (kl_sbox_unit){.name = kl_format("%s_%u", name, chosen.box_numbers[box]),
                               .box_numbers = {chosen.box_numbers[box]},
                               .set = kl_sbox_set_single(&chosen.set, box)});
    }
    return true;
}

static bool search_unit(const kl_sbox_job *job, kl_sbox_unit *unit, kl_error *error)
{
    kl_sbox_settings settings = job->settings;
    const double start = kl_seconds_now();
    const double seconds = settings.seconds / (double)job->units.count;
    const bool use_abc =
        !kl_flag_given(job->arguments, "no-abc") && !kl_flag_given(job->arguments, "portable");
    fprintf(stderr, "searching for %s\n", unit->name);
    kl_sbox_starts starts = {0};
    /* Synthesis seldom gives the best start, so it gets little of a time limit. */
    const double abc_deadline = seconds > 0 ? start + seconds / 10 : INFINITY;
    bool ok = !use_abc || kl_sbox_abc_starts(job, unit, abc_deadline, &starts, error);
    settings.given_starts = starts.items;
    settings.given_start_count = starts.count;
    settings.seconds = fmax(seconds - (kl_seconds_now() - start), seconds / 2);
    ok = ok && kl_sbox_search(&unit->set, &settings, &unit->result, error);
    for (size_t index = 0; index < starts.count; index++) {
        kl_sbox_circuit_free(&starts.items[index].circuit);
    }
    free(starts.items);
    return ok;
}

static bool prepare_output(const kl_sbox_job *job, kl_error *error)
{
    static const char *const endings[] = {".sbox", ".v", "_netlist.v", ".json", NULL};
    bool ok = true;
    for (size_t index = 0; ok && index < job->units.count; index++) {
        ok = kl_prepare_output(&job->common, job->arguments->operands.items[0],
                               job->units.items[index].name, endings, error);
    }
    return ok;
}

static bool run_job(kl_sbox_job *job, const kl_library *library, kl_error *error)
{
    bool ok = kl_sbox_cells_find(library, &job->cells, error) && read_costs(job, error) &&
              prepare_output(job, error);
    json_t *result = ok ? kl_sbox_report_start(job) : NULL;
    for (size_t index = 0; ok && index < job->units.count; index++) {
        kl_sbox_unit *unit = &job->units.items[index];
        ok = search_unit(job, unit, error) && kl_sbox_report_unit(job, unit, result, error);
    }
    ok = ok && kl_sbox_report_finish(job, result, error);
    json_decref(result);
    return ok;
}

static bool run_for_area(kl_sbox_job *job, kl_error *error)
{
    kl_library *library =
        read_length(job, error) ? kl_read_library_flags(job->arguments, error) : NULL;
    const bool ok = library && run_job(job, library, error);
    kl_library_free(library);
    return ok;
}

static bool run_for_goal(kl_sbox_job *job, kl_error *error)
{
    const char *goal = kl_flag_text(job->arguments, "goal");
    if (!goal || strcmp(goal, "area") == 0) {
        return run_for_area(job, error);
    }
    return strcmp(goal, "ands") == 0
               ? kl_sbox_run_for_ands(job, error)
               : KL_FAIL(error, KL_BAD_INPUT, "--goal is area or ands, not '%s'", goal);
}

static bool run_optimise_sbox(const kl_arguments *arguments, kl_error *error)
{
    kl_sbox_job job = {.arguments = arguments};
    const bool ok = kl_read_analysis_flags(arguments, &job.common, error) &&
                    read_units(&job, error) && run_for_goal(&job, error);
    for (size_t index = 0; index < job.units.count; index++) {
        free(job.units.items[index].name);
        kl_sbox_result_free(&job.units.items[index].result);
    }
    free(job.units.items);
    return ok;
}

const kl_command kl_optimise_sbox_command = {
    .name = "optimise sbox",
    .usage = "FILE [FLAG...]",
    .summary = "find a small circuit for S-boxes of up to 8 bits",
    .details = "Finds a small network of library cells for each S-box in FILE, or one for them\n"
               "all with --merge, and checks it on every input. FILE lists the entries of one\n"
               "box after another. With -o it writes portable Verilog, the mapped netlist, the\n"
               "circuit and the result. With --goal ands, the circuit is one of XORs and few\n"
               "ANDs, as masking needs.\n"
               "The same seed, effort and runs give the same circuit at any -j.\n",
    .example = "keylathe optimise sbox examples/kalyna-sboxes.txt --boxes 0 --time 10 -o s0",
    .min_operands = 1,
    .max_operands = 1,
    .flag_tables = {flags, kl_library_flags, kl_analysis_flags},
    .run = run_optimise_sbox,
};
