#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

/* Absolute, since the child may work in another folder. Links stay: tools read their own name. */
static char *program_in(const char *folder, const char *name)
{
    char *absolute_folder = realpath(*folder ? folder : ".", NULL);
    if (!absolute_folder) {
        return NULL;
    }
    char *path = kl_path_join(absolute_folder, name);
    free(absolute_folder);
    if (access(path, X_OK) == 0 && !kl_is_folder(path)) {
        return path;
    }
    free(path);
    return NULL;
}

char *kl_find_program(const char *name)
{
    if (strchr(name, '/')) {
        return program_in(".", name);
    }
    const char *search_path = getenv("PATH");
    char *folders = kl_format("%s", search_path ? search_path : "/usr/local/bin:/usr/bin:/bin");
    char *found = NULL;
    for (char *rest = folders; rest && !found;) {
        found = program_in(strsep(&rest, ":"), name);
    }
    free(folders);
    return found;
}

static bool is_overridden(const char *entry, const char *const *extra)
{
    const size_t name_length = strcspn(entry, "=") + 1;
    for (; extra && *extra; extra++) {
        if (strncmp(entry, *extra, name_length) == 0) {
            return true;
        }
    }
    return false;
}

static const char **merged_environment(const char *const *extra)
{
    KL_LIST(const char *) entries = {0};
    for (char **entry = environ; *entry; entry++) {
        if (!is_overridden(*entry, extra)) {
            KL_PUSH(entries, *entry);
        }
    }
    for (; extra && *extra; extra++) {
        KL_PUSH(entries, *extra);
    }
    KL_PUSH(entries, NULL);
    return entries.items;
}

/* Other threads may have held locks at the fork, so only system calls are made here. */
static _Noreturn void become(const kl_process *process, const char *program,
                             const char **environment, int log, pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t no_signals;
    sigemptyset(&no_signals);
    sigprocmask(SIG_SETMASK, &no_signals, NULL);
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    const bool redirected = dup2(nothing, STDIN_FILENO) >= 0 && dup2(log, STDOUT_FILENO) >= 0 &&
                            dup2(log, STDERR_FILENO) >= 0;
    if (getppid() == parent && redirected && (!process->folder || chdir(process->folder) == 0)) {
        execve(program, (char *const *)process->arguments, (char *const *)environment);
    }
    _exit(127);
}

static bool run_program(const kl_process *process, const char *program, int log, int *exit_code)
{
    const char **environment = merged_environment(process->environment);
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child == 0) {
        become(process, program, environment, log, parent);
    }
    free(environment);
    if (child < 0) {
        return false;
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) {
            return false;
        }
    }
    *exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return true;
}

bool kl_process_run(const kl_process *process, int *exit_code, kl_error *error)
{
    const char *name = process->arguments[0];
    char *program = kl_find_program(name);
    if (!program) {
        return KL_FAIL(error, KL_SYSTEM_FAILED, "%s was not found on PATH", name);
    }
    const int log = open(process->log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    const bool ok = log >= 0 && run_program(process, program, log, exit_code);
    if (!ok) {
        kl_error_set(error, KL_SYSTEM_FAILED, "cannot run %s with its log in %s: %s", name,
                     process->log_path, strerror(errno));
    }
    if (log >= 0) {
        close(log);
    }
    free(program);
    return ok;
}
