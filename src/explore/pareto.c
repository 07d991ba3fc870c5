#include "explore/pareto.h"

#include <string.h>

bool kl_point_is_sound(const json_t *point)
{
    return strcmp(kl_json_string(point, "status"), "ok") == 0 &&
           json_is_true(json_object_get(point, "verified"));
}

/* A missing figure would read as zero, and so beat every real one. */
static bool competes(const json_t *point, const kl_objective *objectives, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!json_is_number(json_object_get(point, objectives[i].key))) {
            return false;
        }
    }
    return kl_point_is_sound(point);
}

static bool dominates(const json_t *rival, const json_t *point, const kl_objective *objectives,
                      size_t count)
{
    bool better_in_one = false;
    for (size_t i = 0; i < count; i++) {
        const double excess =
            kl_json_number(rival, objectives[i].key) - kl_json_number(point, objectives[i].key);
        const double lead = objectives[i].higher_is_better ? excess : -excess;
        if (lead < 0) {
            return false;
        }
        better_in_one = better_in_one || lead > 0;
    }
    return better_in_one && competes(rival, objectives, count) &&
           json_equal(json_object_get(rival, "group"), json_object_get(point, "group"));
}

void kl_mark_front(json_t *points, const kl_objective *objectives, size_t objective_count,
                   const char *mark)
{
    for (size_t i = 0; i < json_array_size(points); i++) {
        json_t *point = json_array_get(points, i);
        bool on_front = competes(point, objectives, objective_count);
        for (size_t j = 0; on_front && j < json_array_size(points); j++) {
            on_front = !dominates(json_array_get(points, j), point, objectives, objective_count);
        }
        json_object_set_new(point, mark, json_boolean(on_front));
    }
}
