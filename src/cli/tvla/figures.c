/* How tvla prints a value of t. Declared in job.h. */
#include "cli/tvla/job.h"

kl_short_text kl_t_text(const json_t *object, const char *key)
{
    const double value = kl_json_number(object, key);
    const bool is_infinite = value >= KL_LARGEST_T || value <= -KL_LARGEST_T;
    return is_infinite ? (kl_short_text){"infinite"} : kl_round_number(value);
}
