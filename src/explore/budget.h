/* The limits that --where puts on a point's figures. Start from {0}. */
#ifndef KL_EXPLORE_BUDGET_H
#define KL_EXPLORE_BUDGET_H

#include "base/json.h"

typedef struct {
    const char *key;
    const struct kl_comparison *comparison;
    double bound;
} kl_limit;

typedef KL_LIST(kl_limit) kl_budget;

/* Adds comparisons such as "area_kge<10, cycles<=80", joined by ",", "and" or "&&".
 * `keys` is NULL-terminated, and must outlive the budget. */
bool kl_budget_add(kl_budget *budget, const char *expression, const char *const *keys,
                   kl_error *error);

/* ["area_kge < 10", ...] */
json_t *kl_budget_json(const kl_budget *budget);

/* The limits that the point misses, each as "area_kge is 17.5, not < 10". Empty when it fits. */
json_t *kl_budget_misses(const kl_budget *budget, const json_t *point);

/* How far the point is from fitting: the sum of its misses, each relative to its size. */
double kl_budget_distance(const kl_budget *budget, const json_t *point);

#endif
