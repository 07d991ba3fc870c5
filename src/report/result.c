#include "report/result.h"

#include <stdlib.h>

#include "base/file.h"
#include "report/html.h"

static void add_page(kl_text *page, const json_t *result)
{
    char *title = kl_format("Result of %s", kl_json_string(result, "command"));
    kl_html_begin(page, title, "Figures are rounded here; result.json has them in full.");
    kl_html(page, "<section>\n");
    kl_html_object(page, result, 2);
    kl_html(page, "</section>\n");
    kl_html_end(page);
    free(title);
}

bool kl_report_write_result(const char *folder, const json_t *result, kl_error *error)
{
    kl_text page = {0};
    add_page(&page, result);
    char *json_path = kl_path_join(folder, "result.json");
    char *page_path = kl_path_join(folder, "report.html");
    const bool ok =
        kl_json_write(json_path, result, error) && kl_write_text(page_path, &page, error);
    free(page_path);
    free(json_path);
    kl_text_free(&page);
    return ok;
}
