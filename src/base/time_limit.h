/* How long we wait for another program. */
#ifndef KL_BASE_TIME_LIMIT_H
#define KL_BASE_TIME_LIMIT_H

#include <poll.h>

#include "base/error.h"

#define KL_TIME_LIMIT_VARIABLE "KEYLATHE_TOOL_TIMEOUT"

/* It runs from the first poll. Of a suspension, no more than a second counts. */
typedef struct {
    double seconds; /* infinite when there is no limit */
    double used;
    double last_poll;
} kl_time_limit;

/* The user's limit, or else `usual_seconds`, for which 0 means four hours. */
bool kl_time_limit_read(kl_time_limit *limit, double usual_seconds, kl_error *error);

/* As poll(), for a twentieth of a second at most. True when a descriptor is ready. */
bool kl_time_limit_poll(kl_time_limit *limit, struct pollfd *watched, nfds_t count);

bool kl_time_is_up(const kl_time_limit *limit);

/* Sets the error for a program that was stopped at the limit, and returns false. */
bool kl_time_limit_fail(const kl_time_limit *limit, const char *program, kl_error *error);

#endif
