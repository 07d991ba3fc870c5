#include "algorithms/stream/signal_cleanup.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU};

/* A signal handler can be told of a file in no other way. */
static char *_Atomic path_to_remove;

static void remove_and_die(int signal_number)
{
    const char *path = path_to_remove;
    if (path) {
        unlink(path);
    }
    raise(signal_number);
}

bool kl_remove_on_signals(const char *path)
{
    if (path_to_remove) {
        return false;
    }
    path_to_remove = kl_format("%s", path);
    const struct sigaction removal = {.sa_handler = remove_and_die, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < KL_COUNT(fatal_signals); i++) {
        struct sigaction current;
        if (sigaction(fatal_signals[i], NULL, &current) == 0 && current.sa_handler == SIG_DFL) {
            sigaction(fatal_signals[i], &removal, NULL);
        }
    }
    return true;
}

void kl_cancel_removal_on_signals(void)
{
    free(atomic_exchange(&path_to_remove, NULL));
}
