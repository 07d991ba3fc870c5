/* Keeps an output folder from showing one run's files as another's, without losing either. */
#ifndef KL_REPORT_RESULT_FOLDER_H
#define KL_REPORT_RESULT_FOLDER_H

#include "base/json.h"

#define KL_RESULT_FILE "result.json"
#define KL_REPORT_FILE "report.html"
#define KL_EARLIER_FOLDER "keylathe-earlier"

/* Call it before the work, and again if more `names` become known. Makes the folder, and moves an
 * earlier result into its subfolder keylathe-earlier, with the report and the files of `names`.
 * Those are what this run will write there; they end with NULL, or are NULL. A NULL folder is none.
 */
bool kl_result_folder_begin(const char *folder, const char *const *names, kl_error *error);

/* Drops what was set aside, once the new result is whole. */
void kl_result_folder_end(const char *folder);

/* Puts back what was set aside. Returns false instead if the folder has gained a file since, which
 * would then pass for a part of that result. */
bool kl_result_folder_restore(const char *folder);

/* For a result that its folder could not take. Tries to save it in a temporary folder, and adds
 * that place and the verdict to the error. Returns false. */
bool kl_rescue_result(const json_t *result, kl_error *error);

/* As kl_write_text(), for what a search found: if that fails, it too is saved elsewhere. */
bool kl_write_or_rescue(const char *path, const kl_text *text, kl_error *error);

#endif
