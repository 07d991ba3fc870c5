/* The signals by which a user stops us. Long work blocks them and waits for them, so that there are
 * no handlers and no races with them. */
#ifndef KL_BASE_STOP_SIGNALS_H
#define KL_BASE_STOP_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

/* SIGINT and SIGTERM, and SIGHUP unless we run under nohup. */
sigset_t kl_stop_signals(void);

/* Whether one of them is blocked and waiting. */
bool kl_stop_is_pending(void);

/* Ends our process as the signal would have, which is what makes a shell stop its script too. */
_Noreturn void kl_end_by_signal(int signal_number);

#endif
