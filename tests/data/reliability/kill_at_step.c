/* Preloaded, this kills its program just before the Nth change to a name, N being $KILL_AT_STEP.
 * Between two such changes, nothing that a reader of the folder could see is different. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static void step(void)
{
    static _Atomic long steps;
    const char *fatal = getenv("KILL_AT_STEP");
    if (fatal && ++steps == strtol(fatal, NULL, 10)) {
        raise(SIGKILL);
    }
}

int stepping_rename(const char *from, const char *to) __asm__("rename");
int stepping_unlink(const char *path) __asm__("unlink");

int stepping_rename(const char *from, const char *to)
{
    step();
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int stepping_unlink(const char *path)
{
    step();
    return unlinkat(AT_FDCWD, path, 0);
}

long call_system(long number, ...) __asm__("syscall");
int stepping_linkat(int from_folder, const char *from, int to_folder, const char *to,
                    int flags) __asm__("linkat");

int stepping_linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
{
    step();
    return (int)call_system(SYS_linkat, from_folder, from, to_folder, to, flags);
}
