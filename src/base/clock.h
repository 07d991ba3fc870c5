#ifndef KL_BASE_CLOCK_H
#define KL_BASE_CLOCK_H

/* Seconds on a clock that never steps back. */
double kl_seconds_now(void);

#endif
