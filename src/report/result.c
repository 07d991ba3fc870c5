#include "report/result.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/console.h"
#include "base/file.h"
#include "report/html.h"
#include "report/result_folder.h"

/* The members in the order to read them: the findings, and then how they were obtained. */
static json_t *for_reading(const json_t *result)
{
    static const char *const in_heading[] = {"format", "command", "failure", "verdict",
                                             "escape_map"};
    static const char *const last[] = {"settings", "tools"};
    json_t *members = json_deep_copy(result);
    for (size_t i = 0; i < KL_COUNT(in_heading); i++) {
        json_object_del(members, in_heading[i]);
    }
    for (size_t i = 0; i < KL_COUNT(last); i++) {
        if (json_object_del(members, last[i]) == 0) {
            json_object_set(members, last[i], json_object_get(result, last[i]));
        }
    }
    return members;
}

static void add_page(kl_text *page, const json_t *result, const kl_text *plots)
{
    char *title = kl_format("Result of %s", kl_json_string(result, "command"));
    kl_html_begin(
        page, title,
        "Figures come from models and tools, or from the trace files named. They are rounded here; "
        "result.json has them in full.");
    if (*kl_json_string(result, "failure")) {
        kl_html(page, "<p class=\"notice warning\"><strong>Failed:</strong> %s</p>\n",
                kl_json_string(result, "failure"));
    }
    if (*kl_json_string(result, "verdict")) {
        kl_html(page, "<p class=\"notice%s\">%s</p>\n",
                json_is_true(json_object_get(result, "leaks")) ||
                        json_is_false(json_object_get(result, "passed")) ||
                        kl_json_number(result, "escaped") > 0
                    ? " warning"
                    : "",
                kl_json_string(result, "verdict"));
    }
    kl_text_add(page, kl_text_string(plots));
    json_t *members = for_reading(result);
    kl_html(page, "<section>\n");
    kl_html_object(page, members, 2);
    kl_html(page, "</section>\n");
    kl_html_end(page);
    json_decref(members);
    free(title);
}

bool kl_report_write_result(const char *folder, const json_t *result, kl_error *error)
{
    return kl_report_write_plotted_result(folder, result, &(kl_text){0}, error);
}

bool kl_report_write_plotted_result(const char *folder, const json_t *result, const kl_text *plots,
                                    kl_error *error)
{
    kl_text page = {0};
    add_page(&page, result, plots);
    char *json_path = kl_path_join(folder, KL_RESULT_FILE);
    char *page_path = kl_path_join(folder, KL_REPORT_FILE);
    /* The result goes first, since it is the smaller and the dearer. */
    unlink(page_path);
    const bool ok = (kl_json_write(json_path, result, error) || kl_rescue_result(result, error)) &&
                    kl_write_text(page_path, &page, error);
    if (ok) {
        kl_result_folder_end(folder);
        kl_tell("Wrote %s, beside result.json.", page_path);
    }
    free(page_path);
    free(json_path);
    kl_text_free(&page);
    return ok;
}
