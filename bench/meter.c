/* meter FILE COMMAND...: runs the command, and writes to FILE, as JSON, what it cost itself apart
 * from what the programs that it started cost. It exits as the command does. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    POLL_NS = 4 * 1000 * 1000,
    KIB_PER_MIB = 1024
};

/* 0 once the process has ended. Linux keeps the peak, so only the last moments can be missed. */
static double own_peak_mib(pid_t child)
{
    char text[256];
    snprintf(text, sizeof text, "/proc/%d/status", (int)child);
    FILE *status = fopen(text, "r");
    double peak = 0;
    while (status && fgets(text, sizeof text, status)) {
        if (strncmp(text, "VmHWM:", strlen("VmHWM:")) == 0) {
            peak = strtod(text + strlen("VmHWM:"), NULL) / KIB_PER_MIB;
        }
    }
    if (status) {
        fclose(status);
    }
    return peak;
}

/* Leaves it a zombie, whose clock can still be read. */
static bool has_ended(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

static double own_seconds(pid_t child)
{
    clockid_t clock;
    struct timespec spent;
    if (clock_getcpuclockid(child, &clock) != 0 || clock_gettime(clock, &spent) != 0) {
        perror("meter: the command's processor time");
        exit(3);
    }
    return (double)spent.tv_sec + (double)spent.tv_nsec / 1e9;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static int measure(pid_t child, FILE *out)
{
    double peak = 0;
    while (!has_ended(child)) {
        const double now = own_peak_mib(child);
        peak = now > peak ? now : peak;
        nanosleep(&(struct timespec){.tv_nsec = POLL_NS}, NULL);
    }
    const double own = own_seconds(child);
    int status = 0;
    struct rusage all = {0};
    wait4(child, &status, 0, &all);
    const double total = seconds_of(all.ru_utime) + seconds_of(all.ru_stime);
    fprintf(out, "{\"own_s\": %f, \"children_s\": %f, \"own_mib\": %f, \"largest_mib\": %f}\n", own,
            total > own ? total - own : 0, peak, (double)all.ru_maxrss / KIB_PER_MIB);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 3;
}

int main(int argc, char **argv)
{
    FILE *out = argc >= 3 ? fopen(argv[1], "we") : NULL;
    if (!out) {
        fputs("usage: meter FILE COMMAND..., with a FILE that can be written\n", stderr);
        return 2;
    }
    const pid_t child = fork();
    if (child == 0) {
        execvp(argv[2], argv + 2);
    }
    if (child <= 0) {
        perror(argv[2]);
        _exit(3);
    }
    const int status = measure(child, out);
    return fclose(out) == 0 ? status : 3;
}
