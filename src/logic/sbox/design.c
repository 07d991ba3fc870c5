#include "logic/sbox/design.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/json.h"
#include "rtl/verilog.h"

static bool write_verilog(const kl_module *top, const char *folder, kl_error *error)
{
    kl_text text = {0};
    size_t count = 0;
    const kl_module **modules = kl_module_hierarchy(top, &count);
    for (size_t index = 0; index < count; index++) {
        kl_text_add(&text, index ? "\n" : "");
        kl_verilog_module(modules[index], &text);
    }
    char *path = kl_format("%s/%s.v", folder, kl_module_name(top));
    const bool ok = kl_write_text(path, &text, error);
    free(path);
    free(modules);
    kl_text_free(&text);
    return ok;
}

static json_t *port_in_role(const char *role, const char *port)
{
    return json_pack("{s:s, s:[s]}", "role", role, "ports", port);
}

static bool write_description(const char *name, bool has_select, const char *folder,
                              kl_error *error)
{
    json_t *description = json_pack(
        "{s:i, s:s, s:[s+], s:[o, o*], s:[o]}", "format", 1, "top", name, "sources", name, ".v",
        "inputs", port_in_role("data", "x_i"), has_select ? port_in_role("key", "select_i") : NULL,
        "outputs", port_in_role("data", "y_o"));
    char *path = kl_format("%s/%s.json", folder, name);
    const bool ok = kl_json_write(path, description, error);
    free(path);
    json_decref(description);
    return ok;
}

bool kl_sbox_write_design(const kl_module *top, const kl_sbox_set *set, const char *folder,
                          kl_error *error)
{
    return kl_rtl_check(kl_module_rtl(top), error) && write_verilog(top, folder, error) &&
           write_description(kl_module_name(top), set->count > 1, folder, error);
}
