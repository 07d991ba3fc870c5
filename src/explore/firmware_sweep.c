/* Turns "routine=" into the names of cores, which sweeps know. Declared in firmware.h. */
#include "explore/firmware.h"

#include <string.h>

#include "base/name_list.h"
#include "routines/catalogue.h"

static bool runs_on_any(const kl_routine *routine, const char *cpus)
{
    bool runs = kl_name_is_listed("all", cpus);
    for (const char *const *cpu = routine->cpus; *cpu; cpu++) {
        runs |= kl_name_is_listed(*cpu, cpus);
    }
    return runs;
}

static const char *all_routines(const char *const *words, size_t word_count, kl_arena *arena,
                                kl_error *error)
{
    const char *cpus = "all";
    for (size_t i = 0; i < word_count; i++) {
        cpus = kl_starts_with(words[i], "cpu=") ? words[i] + strlen("cpu=") : cpus;
    }
    const char *names = NULL;
    for (const kl_routine *const *routine = kl_routines; *routine; routine++) {
        if (runs_on_any(*routine, cpus)) {
            names =
                names ? kl_arena_format(arena, "%s,%s", names, (*routine)->name) : (*routine)->name;
        }
    }
    if (!names) {
        kl_error_set(error, KL_BAD_INPUT,
                     "no routine runs on cpu=%s; `keylathe list firmware` shows the processors",
                     cpus);
    }
    return names;
}

static bool check_routines(const char *list, kl_arena *arena, kl_error *error)
{
    for (char *rest = kl_arena_string(arena, list); rest;) {
        if (!kl_routine_core_find(strsep(&rest, ","), arena, error)) {
            return false;
        }
    }
    return true;
}

/* The first routines go to the front, so that the options may come before them. `cores` has room
 * for a word more than `words`. */
static bool name_cores(const char *const *words, size_t word_count, const char **cores,
                       size_t *count, kl_arena *arena, kl_error *error)
{
    *count = 1;
    for (size_t i = 0; i < word_count; i++) {
        const char *routines = kl_routine_word_value(words[i]);
        if (!strchr(words[i], '=') || kl_starts_with(words[i], "goal=")) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "'%s' is no choice for firmware; `keylathe list firmware` shows them",
                           words[i]);
        }
        if (routines && strcmp(routines, "all") == 0) {
            continue;
        }
        if (routines && !check_routines(routines, arena, error)) {
            return false;
        }
        cores[routines && !cores[0] ? 0 : (*count)++] = routines ? routines : words[i];
    }
    cores[0] = cores[0] ? cores[0] : all_routines(words, word_count, arena, error);
    return cores[0] != NULL;
}

bool kl_sweep_expand_firmware(kl_sweep *sweep, const char *const *words, size_t word_count,
                              kl_error *error)
{
    *sweep = (kl_sweep){.title = "", .is_firmware = true};
    const char **cores = kl_arena_alloc(&sweep->arena, word_count + 1, sizeof *cores);
    size_t count = 0;
    return name_cores(words, word_count, cores, &count, &sweep->arena, error) &&
           kl_sweep_add(sweep, kl_routine_cores(&sweep->arena), cores, count, KL_GOAL_BALANCED,
                        error);
}
