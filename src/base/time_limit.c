#include "base/time_limit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

enum {
    DEFAULT_SECONDS = 4 * 60 * 60,
    TICK_MS = 50,
    LONGEST_COUNTED_SECONDS = 1, /* a longer tick was a suspension, which stops the tool too */
};

bool kl_time_limit_read(kl_time_limit *limit, double usual_seconds, kl_error *error)
{
    *limit = (kl_time_limit){.seconds = usual_seconds > 0 ? usual_seconds : DEFAULT_SECONDS};
    const char *setting = getenv(KL_TIME_LIMIT_VARIABLE);
    if (!setting || !*setting) {
        return true;
    }
    if (setting[strspn(setting, "0123456789")] != '\0') {
        return KL_FAIL(error, KL_BAD_INPUT,
                       KL_TIME_LIMIT_VARIABLE
                       " takes a whole number of seconds, or 0 for no limit, not '%s'",
                       setting);
    }
    const double seconds = strtod(setting, NULL);
    limit->seconds = seconds > 0 ? seconds : INFINITY;
    return true;
}

bool kl_time_limit_poll(kl_time_limit *limit, struct pollfd *watched, nfds_t count)
{
    for (nfds_t i = 0; i < count; i++) {
        watched[i].revents = 0;
    }
    const double start = limit->last_poll > 0 ? limit->last_poll : kl_seconds_now();
    const bool is_ready = poll(watched, count, TICK_MS) > 0;
    limit->last_poll = kl_seconds_now();
    limit->used += fmin(limit->last_poll - start, LONGEST_COUNTED_SECONDS);
    return is_ready;
}

bool kl_time_is_up(const kl_time_limit *limit)
{
    return limit->used >= limit->seconds;
}

bool kl_time_limit_fail(const kl_time_limit *limit, const char *program, kl_error *error)
{
    return KL_FAIL(error, KL_SYSTEM_FAILED,
                   "%s was stopped after %.0f s; if it needs longer, set " KL_TIME_LIMIT_VARIABLE
                   " to more seconds, or to 0 for no limit",
                   program, limit->seconds);
}
