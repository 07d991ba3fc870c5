#include "cli/flags/analysis.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/parallel.h"
#include "report/result_folder.h"

enum {
    MAX_JOBS = 1024
};

const kl_flag kl_analysis_flags[] = {
    {"output", 'o', "DIR", "write the results into this folder"},
    {"json", 0, NULL, "print the result as JSON"},
    {"seed", 0, "N", "seed of all random choices (default 1)"},
    {"jobs", 'j', "N", "how many cores to use (default: all)"},
    {0},
};

bool kl_read_analysis_flags(const kl_arguments *arguments, kl_analysis_settings *settings,
                            kl_error *error)
{
    uint64_t seed = 1;
    uint64_t jobs = kl_core_count();
    /* JSON results record the seed, and their integers are signed. */
    if (!kl_flag_integer(arguments, "seed", 0, INT64_MAX, &seed, error) ||
        !kl_flag_integer(arguments, "jobs", 1, MAX_JOBS, &jobs, error)) {
        return false;
    }
    *settings = (kl_analysis_settings){
        .json = kl_flag_given(arguments, "json"),
        .seed = seed,
        .jobs = (uint32_t)jobs,
        .output = kl_flag_text(arguments, "output"),
    };
    return true;
}

bool kl_prepare_output(const kl_analysis_settings *settings, const char *source, const char *name,
                       const char *const *endings, kl_error *error)
{
    if (!settings->output) {
        return true;
    }
    bool ok = kl_make_folders(settings->output, error);
    for (; ok && *endings; endings++) {
        char *path = kl_format("%s/%s%s", settings->output, name, *endings);
        ok = kl_check_spares_source(path, source, error);
        free(path);
    }
    return ok && kl_result_folder_begin(settings->output, NULL, error);
}
