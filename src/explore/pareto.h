/* Pareto fronts over the points of an exploration. */
#ifndef KL_EXPLORE_PARETO_H
#define KL_EXPLORE_PARETO_H

#include "base/json.h"

typedef struct {
    const char *key;
    bool higher_is_better;
} kl_objective;

/* Whether the point's status is "ok" and it passed verification. */
bool kl_point_is_sound(const json_t *point);

/* Sets `mark` in every point: true when it is sound, has a figure for every objective, and no
 * such point of the same `group` is as good in all objectives and better in one. */
void kl_mark_front(json_t *points, const kl_objective *objectives, size_t objective_count,
                   const char *mark);

#endif
