#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/flags/analysis.h"
#include "cli/flags/given.h"
#include "cli/flags/library.h"
#include "cli/flags/synthesis.h"
#include "cli/predict/summary.h"
#include "explore/chip/prediction.h"
#include "report/result.h"
#include "report/result_folder.h"
#include "report/shmoo.h"

enum {
    USUAL_CLOCK_MHZ = 200,
    USUAL_BLOCK_COUNT = 256,
    MAX_BLOCK_COUNT = 1000000000
};

static const kl_flag predict_flags[] = {
    {"corner", 0, "FILE", "another corner of the library, as one Liberty file; repeatable"},
    {"mhz", 0, "N", "the clock for the energy, where a core reaches it (default 200)"},
    {"count", 'n', "N", "how many random blocks to verify on each core (default 256)"},
    {0},
};

typedef KL_LIST(kl_library *) library_list;

static bool read_settings(const kl_arguments *arguments, const kl_analysis_settings *analysis,
                          kl_prediction_settings *settings, kl_error *error)
{
    *settings = (kl_prediction_settings){
        .measure = {.seed = analysis->seed, .block_count = USUAL_BLOCK_COUNT},
        .clock_mhz = USUAL_CLOCK_MHZ,
    };
    kl_measure_settings *measure = &settings->measure;
    return kl_read_synthesis_flags(arguments, analysis->jobs, &measure->synthesis, error) &&
           kl_flag_positive(arguments, "mhz", &settings->clock_mhz, error) &&
           kl_flag_integer(arguments, "count", 1, MAX_BLOCK_COUNT, &measure->block_count, error);
}

static bool add_corner(library_list *libraries, const char *path, kl_error *error)
{
    kl_library *corner = kl_library_read(&path, 1, error);
    if (!corner) {
        return false;
    }
    KL_PUSH(*libraries, corner);
    for (size_t i = 0; i + 1 < libraries->count; i++) {
        if (strcmp(libraries->items[i]->digest.hex, corner->digest.hex) == 0) {
            return KL_FAIL(error, KL_BAD_INPUT, "--corner %s: that library is given already", path);
        }
    }
    return true;
}

/* The nominal one comes first. */
static bool read_libraries(const kl_arguments *arguments, library_list *libraries, kl_error *error)
{
    KL_PUSH(*libraries, kl_read_library_flags(arguments, error));
    bool ok = libraries->items[0] != NULL;
    const kl_flag_values corners = kl_values_of_flag(arguments, "corner");
    for (size_t i = 0; ok && i < corners.count; i++) {
        ok = add_corner(libraries, corners.items[i], error);
    }
    free(corners.items);
    return ok;
}

static bool report(const json_t *result, const kl_analysis_settings *analysis, kl_error *error)
{
    if (analysis->json) {
        kl_json_print(result);
    } else {
        kl_print_predict_summary(result);
    }
    kl_text plots = {0};
    kl_shmoo_add(&plots, result);
    const bool ok = !analysis->output ||
                    kl_report_write_plotted_result(analysis->output, result, &plots, error);
    kl_text_free(&plots);
    return ok;
}

static bool run(const kl_arguments *arguments, kl_error *error)
{
    kl_analysis_settings analysis;
    kl_prediction_settings settings;
    library_list libraries = {0};
    bool ok = kl_read_analysis_flags(arguments, &analysis, error) &&
              read_settings(arguments, &analysis, &settings, error) &&
              kl_result_folder_begin(analysis.output, NULL, error) &&
              read_libraries(arguments, &libraries, error);
    if (ok) {
        settings.measure.library = libraries.items[0];
        settings.corners = (const kl_library *const *)libraries.items + 1;
        settings.corner_count = libraries.count - 1;
        json_t *result = kl_predict_chip(arguments->operands.items[0], &settings, error);
        ok = result && report(result, &analysis, error);
        json_decref(result);
    }
    for (size_t i = 0; i < libraries.count; i++) {
        kl_library_free(libraries.items[i]);
    }
    free((void *)libraries.items);
    return ok;
}

const kl_command kl_predict_command = {
    .name = "predict",
    .usage = "DIR [FLAG...]",
    .summary = "predict a test chip's frequencies, energy, area and shmoo plot",
    .details = "DIR is from `generate testchip`. Each core is mapped to the nominal library and\n"
               "verified, and that netlist is timed at every corner. With -o it writes\n"
               "result.json and report.html. All figures are predictions, before layout.\n",
    .example = "keylathe predict my-chip --liberty typical.lib --corner slow.lib -o predicted",
    .min_operands = 1,
    .max_operands = 1,
    .flag_tables = {predict_flags, kl_library_flags, kl_synthesis_flags, kl_analysis_flags},
    .run = run,
};
