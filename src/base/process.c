#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/child.h"
#include "base/clock.h"
#include "base/descriptor.h"
#include "base/file.h"
#include "base/time_limit.h"

enum {
    LEAST_FREE_BYTES = 1 << 16
};

static const double seconds_between_disk_checks = 0.04;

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

/* One run of a program. Its output passes through us, since tools ignore their failed writes. */
typedef struct {
    const kl_process *process;
    const char *name;
    kl_time_limit limit;
    kl_child child;
    int output;
    int log;
    double next_disk_check;
} supervision;

static bool refuse(const supervision *run, kl_error *error)
{
    return KL_FAIL(error, KL_SYSTEM_FAILED, "cannot run %s with its log in %s: %s", run->name,
                   run->process->log_path, strerror(errno));
}

/* Copies one chunk of what waits in the pipe, and sets `length`: 0 at the end, negative if none. */
static bool copy_output(const supervision *run, ssize_t *length, kl_error *error)
{
    char chunk[1 << 16];
    *length = read(run->output, chunk, sizeof chunk);
    return *length <= 0 || kl_write_fully(run->log, chunk, (size_t)*length) || refuse(run, error);
}

/* A tool on a full disk may leave cut files and still end with 0, so nothing of its is trusted. */
static bool check_disk(const supervision *run, kl_error *error)
{
    const char *folder = run->process->folder;
    struct statvfs disk;
    if (!folder || statvfs(folder, &disk) != 0 || disk.f_blocks == 0 ||
        (uint64_t)disk.f_bavail * disk.f_frsize >= LEAST_FREE_BYTES) {
        return true;
    }
    return KL_FAIL(error, KL_SYSTEM_FAILED, "%s cannot work in %s: %s", run->name, folder,
                   strerror(ENOSPC));
}

static bool check_limits(supervision *run, kl_error *error)
{
    if (kl_time_is_up(&run->limit)) {
        kl_time_limit_fail(&run->limit, run->name, error);
        return KL_FAIL(error, error->status, "%s; its log is %s", error->message,
                       run->process->log_path);
    }
    const double now = kl_seconds_now();
    if (now < run->next_disk_check) {
        return true;
    }
    run->next_disk_check = now + seconds_between_disk_checks;
    return check_disk(run, error);
}

static bool watch(supervision *run, kl_error *error)
{
    struct pollfd watched[] = {{.fd = run->child.channel, .events = POLLIN},
                               {.fd = run->output, .events = POLLIN}};
    for (;;) {
        kl_time_limit_poll(&run->limit, watched, KL_COUNT(watched));
        ssize_t length = -1;
        if (watched[1].revents && !copy_output(run, &length, error)) {
            return false;
        }
        if (length == 0) {
            watched[1].fd = -1;
        }
        const bool has_ended = watched[0].revents != 0;
        if (has_ended && length <= 0) {
            return check_disk(run, error);
        }
        if (!has_ended && !check_limits(run, error)) {
            return false;
        }
    }
}

static bool run_program(supervision *run, const char *program, int *exit_code, kl_error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return refuse(run, error);
    }
    run->output = ends[0];
    const char **environment = merged_environment(run->process->environment);
    const kl_child_plan plan = {program, run->process->arguments, environment, run->process->folder,
                                .streams = {-1, ends[1], ends[1]}};
    bool ok = kl_child_start(&run->child, &plan) || refuse(run, error);
    free(environment);
    close(ends[1]);
    if (ok) {
        ok = watch(run, error);
        *exit_code = kl_child_finish(&run->child);
    }
    close(ends[0]);
    return ok;
}

static bool run_with_log(supervision *run, const char *program, int *exit_code, kl_error *error)
{
    run->log = open(run->process->log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (run->log < 0) {
        return refuse(run, error);
    }
    const bool ok = run_program(run, program, exit_code, error);
    /* NFS reports a failed write only now. */
    return close(run->log) == 0 ? ok : ok && refuse(run, error);
}

kl_process_ending kl_process_supervise(const kl_process *process, double usual_seconds,
                                       int *exit_code, kl_error *error)
{
    const char *given = process->arguments[0];
    const char *slash = strrchr(given, '/');
    supervision run = {.process = process, .name = slash ? slash + 1 : given};
    char *program = kl_find_program(given);
    const bool ok =
        (program || KL_FAIL(error, KL_SYSTEM_FAILED, "%s was not found on PATH", given)) &&
        kl_time_limit_read(&run.limit, usual_seconds, error) &&
        run_with_log(&run, program, exit_code, error);
    free(program);
    if (ok) {
        return KL_PROCESS_ENDED;
    }
    return run.limit.used > 0 && kl_time_is_up(&run.limit) ? KL_PROCESS_TIMED_OUT
                                                           : KL_PROCESS_FAILED;
}

bool kl_process_run(const kl_process *process, int *exit_code, kl_error *error)
{
    return kl_process_supervise(process, 0, exit_code, error) == KL_PROCESS_ENDED;
}
