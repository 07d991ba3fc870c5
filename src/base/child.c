/* Other threads may have held locks at the fork, so the keeper makes only system calls. */
#include "base/child.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/descriptor.h"

enum {
    CHANNEL = KL_CHILD_STREAMS, /* the keeper's descriptor for its end of it */
    NOT_EXECUTED = 127,
    SIGNALLED = 128,
    OWNER_CHECK_MS = 200,
};

typedef struct {
    pid_t owner;
    pid_t program;
    int exit_code; /* negative while the program runs */
} keeper;

static void close_from(int first)
{
    if (syscall(SYS_close_range, first, ~0U, 0) != 0) {
        for (int descriptor = getdtablesize(); descriptor-- > first;) {
            close(descriptor);
        }
    }
}

/* The owner's other descriptors must not stay open here: they may be locks, or ends of pipes. */
static bool arrange_descriptors(const int streams[KL_CHILD_STREAMS], int channel)
{
    int copies[CHANNEL + 1];
    for (int i = 0; i <= CHANNEL; i++) {
        const int given = i == CHANNEL ? channel : streams[i];
        copies[i] = fcntl(given < 0 ? open("/dev/null", O_RDWR) : given, F_DUPFD, CHANNEL + 1);
    }
    for (int i = 0; i <= CHANNEL; i++) {
        if (copies[i] < 0 || dup2(copies[i], i) < 0) {
            return false;
        }
    }
    close_from(CHANNEL + 1);
    return true;
}

/* What the owner ignores stays ignored, as under nohup, unless that would hide a failed write. */
static void reset_signals(void)
{
    for (int number = 1; number < NSIG; number++) {
        struct sigaction current;
        if (sigaction(number, NULL, &current) == 0 &&
            (current.sa_handler != SIG_IGN || number == SIGPIPE || number == SIGXFSZ)) {
            signal(number, SIG_DFL);
        }
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static _Noreturn void become_program(const kl_child_plan *plan, pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(CHANNEL);
    reset_signals();
    if (getppid() == parent && (!plan->folder || chdir(plan->folder) == 0)) {
        execve(plan->program, (char *const *)plan->arguments, (char *const *)plan->environment);
    }
    _exit(NOT_EXECUTED);
}

/* Collects the children that have ended. False when none is left. */
static bool reap(keeper *self)
{
    int status = 0;
    pid_t ended = 0;
    while ((ended = waitpid(-1, &status, WNOHANG)) > 0) {
        if (ended == self->program) {
            self->exit_code =
                WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
        }
    }
    return ended == 0;
}

/* The owner's death closes the channel, unless a fork of the owner holds it too. */
static void await_any_end(keeper *self, int child_signals)
{
    struct pollfd watched[] = {{.fd = CHANNEL, .events = POLLIN},
                               {.fd = child_signals, .events = POLLIN}};
    while (reap(self) && self->exit_code < 0 && !watched[0].revents && getppid() == self->owner) {
        struct signalfd_siginfo taken;
        if (poll(watched, 2, OWNER_CHECK_MS) > 0 && watched[1].revents &&
            read(child_signals, &taken, sizeof taken) < 0) {
            watched[1].fd = -1;
        }
    }
}

/* Only our own children can be waited for, and their numbers stay theirs until we reap them. */
static bool kill_if_child(const char *name)
{
    pid_t process = 0;
    for (; *name >= '0' && *name <= '9'; name++) {
        process = 10 * process + (*name - '0');
    }
    siginfo_t ignored;
    return process > 0 &&
           waitid(P_PID, (id_t)process, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           kill(process, SIGKILL) == 0;
}

static bool kill_children(void)
{
    const int listing = open("/proc", O_RDONLY | O_DIRECTORY);
    _Alignas(struct dirent64) char entries[1 << 13];
    bool killed_any = false;
    for (ssize_t length = 0; (length = getdents64(listing, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < length;) {
            const struct dirent64 *entry = (const void *)(entries + at);
            killed_any |= kill_if_child(entry->d_name);
            at += entry->d_reclen;
        }
    }
    close(listing);
    return killed_any;
}

static void await_a_death(void)
{
    siginfo_t ignored;
    waitid(P_ALL, 0, &ignored, WEXITED | WNOWAIT);
}

/* A generation at a time: the children of the dead become ours. */
static void kill_descendants(keeper *self)
{
    if (self->exit_code < 0) {
        kill(self->program, SIGKILL);
        await_a_death();
    }
    while (reap(self) && kill_children()) {
        await_a_death();
    }
}

static _Noreturn void become_keeper(const kl_child_plan *plan, int channel, pid_t owner)
{
    prctl(PR_SET_NAME, "tool-keeper"); /* out of reach of `killall -9 keylathe` */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGCHLD, SIG_DFL);
    const pid_t own_number = getpid();
    keeper self = {owner, arrange_descriptors(plan->streams, channel) ? fork() : -1, -1};
    if (self.program == 0) {
        become_program(plan, own_number);
    }
    if (self.program < 0) {
        _exit(NOT_EXECUTED);
    }
    /* The program stays in the owner's group, for Ctrl-Z. We must survive a kill of that group. */
    setpgid(0, 0);
    for (int stream = 0; stream < KL_CHILD_STREAMS; stream++) {
        close(stream);
    }
    sigset_t only_child;
    sigemptyset(&only_child);
    sigaddset(&only_child, SIGCHLD);
    await_any_end(&self, signalfd(-1, &only_child, 0));
    kill_descendants(&self);
    const uint8_t report = self.exit_code < 0 ? SIGNALLED + SIGKILL : (uint8_t)self.exit_code;
    send(CHANNEL, &report, sizeof report, MSG_NOSIGNAL);
    _exit(0);
}

bool kl_child_start(kl_child *child, const kl_child_plan *plan)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return false;
    }
    /* They stay blocked in the keeper, so none ends it early or runs a handler of the owner's. */
    sigset_t all;
    sigset_t earlier;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &earlier);
    const pid_t owner = getpid();
    *child = (kl_child){.keeper = fork(), .channel = ends[0]};
    if (child->keeper == 0) {
        become_keeper(plan, ends[1], owner);
    }
    const int cause = errno;
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);
    close(ends[1]);
    if (child->keeper < 0) {
        close(ends[0]);
    }
    errno = cause;
    return child->keeper > 0;
}

/* The exit code comes through the channel, since our caller may ignore SIGCHLD or reap at large. */
int kl_child_finish(kl_child *child)
{
    shutdown(child->channel, SHUT_WR);
    uint8_t report = 0;
    size_t count = 0;
    kl_read_fully(child->channel, &report, sizeof report, &count);
    close(child->channel);
    int status = 0;
    while (waitpid(child->keeper, &status, 0) < 0 && errno == EINTR) {
    }
    *child = (kl_child){.channel = -1};
    if (count == sizeof report) {
        return report;
    }
    return WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : NOT_EXECUTED;
}
