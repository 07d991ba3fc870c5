#include "cli/earlier_result.h"

#include <stdlib.h>

#include "base/console.h"
#include "base/file.h"
#include "report/result_folder.h"

static bool has_result(const char *folder)
{
    char *path = kl_path_join(folder, KL_RESULT_FILE);
    const bool found = kl_path_exists(path);
    free(path);
    return found;
}

bool kl_run_minding_earlier_result(const kl_command *command, const kl_arguments *arguments,
                                   const char *folder, kl_error *error)
{
    const bool had_result = folder && has_result(folder);
    const bool ok = command->run(arguments, error);
    if (ok || !had_result || has_result(folder)) {
        return ok;
    }
    if (error->status != KL_BAD_INPUT || !kl_result_folder_restore(folder)) {
        char *earlier = kl_path_join(folder, KL_EARLIER_FOLDER);
        kl_tell("The earlier result is in %s, until a run there finishes.", earlier);
        free(earlier);
    }
    return false;
}
