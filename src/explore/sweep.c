#include "explore/sweep.h"

#include <ctype.h>
#include <stdlib.h>

#include "explore/choices.h"

enum {
    MAX_COMBINATIONS = 100 * 1000
};

/* One core's share of the sweep. */
typedef struct {
    kl_sweep *sweep;
    const kl_core_choices *chosen;
    const kl_axis *goals;
    bool used[KL_MAX_OPTIONS];
    kl_error reason; /* for which its first point was left out */
} expansion;

static bool refuse_absent(const kl_option *option, const char *complaint, kl_error *error)
{
    kl_text conditions = {0};
    kl_option_add_conditions(option, &conditions);
    kl_error_set(error, KL_BAD_INPUT, "%s %s only with %s", option->name, complaint,
                 kl_text_string(&conditions));
    kl_text_free(&conditions);
    return false;
}

/* Someone who asks for a protection must not be offered a core that lacks it. */
static bool check_protected(const expansion *work, const kl_configuration *configuration,
                            kl_error *error)
{
    for (uint32_t i = 0; i < configuration->core->option_count; i++) {
        const kl_axis *axis = &work->chosen->axes[i];
        if (axis->values.count > 0 && axis->option->protects && !configuration->values[i] &&
            !kl_axis_has(axis, axis->option->default_value)) {
            return refuse_absent(axis->option, "exists", error);
        }
    }
    return true;
}

static void add_point(expansion *work, const kl_point *point)
{
    kl_sweep *sweep = work->sweep;
    kl_error reason;
    if (check_protected(work, &point->configuration, &reason) &&
        kl_configuration_check(&point->configuration, &reason)) {
        KL_PUSH(sweep->points, *point);
        return;
    }
    if (work->reason.status == KL_OK) {
        work->reason = reason;
    }
    if (sweep->left_out++ == 0) {
        sweep->first_reason = reason;
    }
}

static void add_for_each_goal(expansion *work, kl_point point)
{
    for (size_t i = 0; i < KL_MAX(work->goals->values.count, 1); i++) {
        if (work->goals->values.count > 0) {
            kl_error never;
            kl_goal_find(work->goals->values.items[i], &point.goal, &never);
        }
        add_point(work, &point);
    }
}

static size_t value_count(const kl_axis *axis)
{
    size_t count = axis->values.count;
    while (axis->values.count == 0 && axis->option->swept_by_default &&
           axis->option->values[count]) {
        count++;
    }
    return KL_MAX(count, 1);
}

static const char *value_at(const kl_axis *axis, size_t index, const kl_configuration *so_far)
{
    if (axis->values.count > 0) {
        return axis->values.items[index];
    }
    return axis->option->swept_by_default ? axis->option->values[index]
                                          : kl_option_default(so_far, axis->option);
}

static bool is_too_large(const kl_sweep *sweep)
{
    return sweep->points.count + sweep->left_out > MAX_COMBINATIONS;
}

static void expand_from(expansion *work, uint32_t index, kl_point point)
{
    if (index == work->chosen->core->option_count) {
        add_for_each_goal(work, point);
        return;
    }
    const kl_axis *axis = &work->chosen->axes[index];
    if (!kl_option_applies(&point.configuration, axis->option)) {
        expand_from(work, index + 1, point);
        return;
    }
    work->used[index] = true;
    for (size_t i = 0; i < value_count(axis) && !is_too_large(work->sweep); i++) {
        point.configuration.values[index] = value_at(axis, i, &point.configuration);
        expand_from(work, index + 1, point);
    }
}

static bool check_all_used(const expansion *work, kl_error *error)
{
    for (uint32_t i = 0; i < work->chosen->core->option_count; i++) {
        if (work->chosen->axes[i].values.count > 0 && !work->used[i]) {
            return refuse_absent(work->chosen->axes[i].option,
                                 "applies to no point of this sweep: it exists", error);
        }
    }
    return true;
}

static void add_word(kl_text *words, const char *name, const char *value)
{
    kl_text_printf(words, "%s%s%s%s", words->length > 0 ? " " : "", name, *name ? "=" : "", value);
}

/* As the values of a main axis, such as an architecture, do. */
static bool speaks_for_itself(const kl_option *option, const char *value)
{
    return option->swept_by_default && !option->only_with && !isdigit((unsigned char)*value);
}

static void name_point(kl_sweep *sweep, const kl_swept_core *swept, bool among_others,
                       kl_point *point)
{
    const kl_core *core = swept->core;
    kl_text group = {0};
    kl_text name = {0};
    kl_text varied_group = {0};
    if (among_others) {
        add_word(&group, "", core->name);
        add_word(&name, "", core->name);
    }
    for (uint32_t i = 0; i < core->option_count; i++) {
        const kl_option *option = &core->options[i];
        const char *value = point->configuration.values[i];
        if (value && option->changes_function) {
            add_word(&group, option->name, value);
            if (swept->varies[i]) {
                add_word(&varied_group, option->name, value);
            }
        } else if (value && (option->swept_by_default || swept->varies[i])) {
            add_word(&name, speaks_for_itself(option, value) ? "" : option->name, value);
        }
    }
    if (sweep->varies_goal) {
        add_word(&name, "goal", kl_goal_name(point->goal));
    }
    point->group = kl_arena_string(&sweep->arena, group.length > 0 ? group.bytes : core->name);
    point->name = kl_arena_string(&sweep->arena, name.length > 0 ? name.bytes : core->name);
    point->title =
        kl_arena_format(&sweep->arena, "%s%s%s", point->name, varied_group.length > 0 ? " " : "",
                        kl_text_string(&varied_group));
    kl_text_free(&varied_group);
    kl_text_free(&name);
    kl_text_free(&group);
}

static bool add_core(kl_sweep *sweep, const kl_choices *choices, size_t index, kl_goal goal,
                     kl_error *error)
{
    const kl_core_choices *chosen = &choices->cores.items[index];
    expansion work = {.sweep = sweep, .chosen = chosen, .goals = &choices->goals};
    const size_t first_point = sweep->points.count;
    expand_from(&work, 0, (kl_point){.configuration.core = chosen->core, .goal = goal});
    if (is_too_large(sweep)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the sweep has more combinations than the limit of %d; choose fewer values",
                       MAX_COMBINATIONS);
    }
    kl_swept_core swept = {.core = chosen->core};
    for (uint32_t i = 0; i < chosen->core->option_count; i++) {
        swept.varies[i] = work.used[i] && value_count(&chosen->axes[i]) > 1;
    }
    KL_PUSH(sweep->cores, swept);
    sweep->title = kl_arena_format(&sweep->arena, "%s%s%s", sweep->title, index > 0 ? ", " : "",
                                   chosen->core->name);
    for (size_t i = first_point; i < sweep->points.count; i++) {
        name_point(sweep, &swept, choices->cores.count > 1, &sweep->points.items[i]);
    }
    if (!check_all_used(&work, error)) {
        return false;
    }
    if (sweep->points.count == first_point) {
        *error = work.reason;
    }
    return sweep->points.count > first_point;
}

bool kl_sweep_expand(kl_sweep *sweep, const kl_core *const *known, const char *const *words,
                     size_t word_count, kl_goal goal, kl_error *error)
{
    *sweep = (kl_sweep){.title = ""};
    return kl_sweep_add(sweep, known, words, word_count, goal, error);
}

bool kl_sweep_add(kl_sweep *sweep, const kl_core *const *known, const char *const *words,
                  size_t word_count, kl_goal goal, kl_error *error)
{
    kl_choices choices;
    bool ok = kl_choices_read(&choices, known, words, word_count, &sweep->arena, error);
    sweep->names_goals = choices.goals.values.count > 0;
    sweep->varies_goal = choices.goals.values.count > 1;
    for (size_t i = 0; ok && i < choices.cores.count; i++) {
        ok = add_core(sweep, &choices, i, goal, error);
        if (!ok && choices.cores.count > 1) {
            kl_error_prefix(error, "%s", choices.cores.items[i].core->name);
        }
    }
    kl_choices_free(&choices);
    return ok;
}

void kl_sweep_free(kl_sweep *sweep)
{
    free(sweep->points.items);
    free(sweep->cores.items);
    kl_arena_free(&sweep->arena);
    *sweep = (kl_sweep){0};
}
