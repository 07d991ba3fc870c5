/* What `explore` reads from its command line. The parts are the sweep's words and a budget. */
#include <stdlib.h>
#include <string.h>

#include "cores/table.h"
#include "explore/budget.h"
#include "explore/sweep.h"
#include "rig/rig.h"

static void expand(char *line)
{
    KL_LIST(const char *) words = {0};
    while (line) {
        KL_PUSH(words, strsep(&line, " "));
    }
    kl_error error = {0};
    kl_sweep sweep;
    const bool ok =
        kl_sweep_expand(&sweep, kl_cores, words.items, words.count, KL_GOAL_AREA, &error);
    if (fuzz_accepted(ok, &error)) {
        FUZZ_REQUIRE(sweep.points.count > 0);
        for (size_t i = 1; i < sweep.points.count; i++) {
            FUZZ_REQUIRE(strcmp(sweep.points.items[i - 1].title, sweep.points.items[i].title) != 0);
        }
    }
    kl_sweep_free(&sweep);
    free(words.items);
}

static void judge(const char *expression)
{
    static const char *const keys[] = {"area_kge", "cycles", "leaks", NULL};
    kl_error error = {0};
    kl_budget budget = {0};
    if (fuzz_accepted(kl_budget_add(&budget, expression, keys, &error), &error)) {
        json_t *point = json_pack("{s:f, s:b}", "area_kge", 9.5, "leaks", 0);
        json_t *misses = kl_budget_misses(&budget, point);
        FUZZ_REQUIRE(budget.count > 0);
        FUZZ_REQUIRE(json_array_size(misses) > 0 || kl_budget_distance(&budget, point) == 0);
        json_decref(misses);
        json_decref(point);
    }
    free(budget.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_part parts[2];
    fuzz_split(data, size, parts, KL_COUNT(parts));
    char *line = fuzz_string(parts[0].bytes, parts[0].size);
    char *expression = fuzz_string(parts[1].bytes, parts[1].size);
    /* An option may name a file, which must not be one of this machine's. */
    if (!strstr(line, "sboxes")) {
        expand(line);
    }
    judge(expression);
    free(expression);
    free(line);
    return 0;
}
