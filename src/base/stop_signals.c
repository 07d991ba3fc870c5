#include "base/stop_signals.h"

#include <stdio.h>
#include <stdlib.h>

sigset_t kl_stop_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    struct sigaction on_hangup;
    if (sigaction(SIGHUP, NULL, &on_hangup) == 0 && on_hangup.sa_handler != SIG_IGN) {
        sigaddset(&signals, SIGHUP);
    }
    return signals;
}

bool kl_stop_is_pending(void)
{
    const sigset_t stops = kl_stop_signals();
    sigset_t pending;
    sigset_t both;
    sigpending(&pending);
    sigandset(&both, &pending, &stops);
    return !sigisemptyset(&both);
}

_Noreturn void kl_end_by_signal(int signal_number)
{
    fflush(NULL);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal_number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    _Exit(128 + signal_number);
}
