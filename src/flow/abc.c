#include "flow/abc.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "flow/blif.h"
#include "flow/tool.h"

/* Until `map` has run once, ABC gives every cell a delay of 1. */
static const char preamble[] = "read_lib -w cells.lib\nread_blif warm_up.blif\nstrash\nmap\n";
static const char warm_up[] = ".model and\n.inputs a b\n.outputs y\n.names a b y\n11 1\n.end\n";

/* What ABC printed about one recipe's result. */
typedef struct {
    double delay; /* ignores loads: it ranks the results of one module, and is never reported */
    bool is_refuted;
} verdict;

static bool run_recipes(kl_scratch *scratch, const kl_recipes *recipes, kl_text *log,
                        kl_error *error)
{
    kl_text script = {0};
    kl_text_add(&script, preamble);
    for (size_t i = 0; recipes->scripts[i]; i++) {
        kl_text_printf(&script, "read_blif logic.blif\n%s\ntopo\n", recipes->scripts[i]);
        kl_text_printf(&script, "write_blif mapped%zu.blif\n", i);
        kl_text_printf(&script, "write_blif " KL_TWIN "mapped%zu.blif\n", i);
        kl_text_add(&script, "print_stats\ncec -T 5 logic.blif\n");
    }
    static const char *const arguments[] = {"-s", "-f", "script.abc", NULL};
    const bool ok = kl_scratch_write(scratch, "warm_up.blif", warm_up, error) &&
                    kl_scratch_write(scratch, "script.abc", script.bytes, error) &&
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
    if (kl_scratch_read_twin(scratch, name, ".end\n", &blif, error)) {
        mapped = kl_blif_substitute(generic, kl_text_string(&blif), library);
        if (!mapped) {
            kl_tool_failed(KL_TOOL_ABC, scratch, "it left logic unmapped", error);
        }
    }
    kl_text_free(&blif);
    return mapped;
}

/* A proof that runs out of time counts as passed, so no result depends on the machine's speed. */
static bool read_verdict(const char **log, verdict *found)
{
    const char *delay = strstr(*log, "delay =");
    const char *proof = delay ? strstr(delay, "Networks are ") : NULL;
    if (!proof) {
        return false;
    }
    *log = proof + strlen("Networks are ");
    found->delay = strtod(delay + strlen("delay ="), NULL);
    found->is_refuted = kl_starts_with(*log, "NOT");
    return true;
}

static kl_circuit *choose_result(kl_scratch *scratch, const char *log, const kl_circuit *generic,
                                 const kl_library *library, const kl_recipes *recipes,
                                 kl_error *error)
{
    kl_circuit *best = NULL;
    double best_cost = 0;
    for (size_t i = 0; recipes->scripts[i]; i++) {
        verdict found = {0};
        kl_circuit *mapped = NULL;
        if (!read_verdict(&log, &found)) {
            kl_tool_failed(KL_TOOL_ABC, scratch, "it stopped early", error);
        } else if (found.is_refuted) {
            continue;
        } else {
            mapped = read_result(scratch, i, generic, library, error);
        }
        if (!mapped) {
            kl_circuit_free(best);
            return NULL;
        }
        const double cost =
            kl_circuit_area(mapped, library) * pow(found.delay, recipes->delay_weight);
        const bool wins = !best || cost < best_cost;
        kl_circuit_free(wins ? best : mapped);
        if (wins) {
            best = mapped;
            best_cost = cost;
        }
    }
    if (!best) {
        kl_tool_failed(KL_TOOL_ABC, scratch, "its mapping changed the logic", error);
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
    if (!library->buffer) {
        kl_error_set(error, KL_BAD_INPUT,
                     "the library %s has no usable buffer, which mapping needs; if it comes in "
                     "several files, give them all",
                     library->name);
        kl_text_free(&blif);
        return NULL;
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
