#include "flow/abc.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "flow/blif.h"
#include "flow/tool.h"

static bool run_recipes(kl_scratch *scratch, const kl_recipes *recipes, kl_text *log,
                        kl_error *error)
{
    kl_text script = {0};
    kl_text_add(&script, "read_lib -w cells.lib\n");
    for (size_t i = 0; recipes->scripts[i]; i++) {
        kl_text_printf(&script, "read_blif logic.blif\n%s\ntopo\nprint_stats\n",
                       recipes->scripts[i]);
        kl_text_printf(&script, "write_blif mapped%zu.blif\n", i);
    }
    static const char *const arguments[] = {"-s", "-f", "script.abc", NULL};
    const bool ok = kl_scratch_write(scratch, "script.abc", script.bytes, error) &&
                    kl_tool_run(KL_TOOL_ABC, scratch, arguments, log, error);
    kl_text_free(&script);
    return ok;
}

static kl_circuit *read_result(kl_scratch *scratch, size_t index, const kl_circuit *generic,
                               const kl_library *library, kl_error *error)
{
    kl_text blif = {0};
    kl_circuit *mapped = NULL;
    const char *name = kl_arena_format(&scratch->arena, "mapped%zu.blif", index);
    if (kl_scratch_read(scratch, name, &blif, error)) {
        mapped = kl_blif_substitute(generic, kl_text_string(&blif), library);
    }
    if (!mapped) {
        kl_tool_failed(KL_TOOL_ABC, scratch, "it left logic unmapped", error);
    }
    kl_text_free(&blif);
    return mapped;
}

/* ABC's delay ignores loads. It ranks the results of one module, and is never reported. */
static double next_delay(const char **log)
{
    const char *label = strstr(*log, "delay =");
    if (!label) {
        return 1;
    }
    *log = label + strlen("delay =");
    return strtod(*log, NULL);
}

static kl_circuit *choose_result(kl_scratch *scratch, const char *log, const kl_circuit *generic,
                                 const kl_library *library, const kl_recipes *recipes,
                                 kl_error *error)
{
    kl_circuit *best = NULL;
    double best_cost = 0;
    for (size_t i = 0; recipes->scripts[i]; i++) {
        kl_circuit *mapped = read_result(scratch, i, generic, library, error);
        if (!mapped) {
            kl_circuit_free(best);
            return NULL;
        }
        const double cost =
            kl_circuit_area(mapped, library) * pow(next_delay(&log), recipes->delay_weight);
        const bool wins = !best || cost < best_cost;
        kl_circuit_free(wins ? best : mapped);
        if (wins) {
            best = mapped;
            best_cost = cost;
        }
    }
    return best;
}

kl_circuit *kl_abc_map(const kl_circuit *generic, const kl_library *library,
                       const char *liberty_path, const kl_recipes *recipes, kl_error *error)
{
    kl_text blif = {0};
    if (!kl_blif_format(generic, &blif)) {
        kl_text_free(&blif);
        return kl_blif_substitute(generic, ".end", library);
    }
    kl_scratch scratch;
    kl_text log = {0};
    kl_circuit *mapped = NULL;
    if (kl_scratch_open(&scratch, error) &&
        kl_scratch_link(&scratch, "cells.lib", liberty_path, error) &&
        kl_scratch_write(&scratch, "logic.blif", blif.bytes, error) &&
        run_recipes(&scratch, recipes, &log, error)) {
        mapped = choose_result(&scratch, kl_text_string(&log), generic, library, recipes, error);
    }
    kl_scratch_close(&scratch);
    kl_text_free(&log);
    kl_text_free(&blif);
    return mapped;
}
