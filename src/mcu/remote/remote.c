#include "mcu/remote/remote.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/list.h"
#include "base/own_program.h"
#include "mcu/remote/wire.h"

struct kl_remote {
    const kl_mcu_program *program;
    pid_t child;
    int socket;
    kl_text outgoing;
};

static const char *runner_name(kl_cpu_family family)
{
    return family == KL_CPU_AVR ? "keylathe-simavr" : "keylathe-unicorn";
}

char *kl_find_runner(kl_cpu_family family)
{
    return kl_find_own_program(runner_name(family));
}

static bool lost(const kl_remote *remote, kl_error *error)
{
    return KL_FAIL(error, KL_SYSTEM_FAILED, "%s stopped without an answer",
                   runner_name(remote->program->layout.family));
}

/* Not write(), whose signal would end us if the runner has died. */
static bool send_outgoing(kl_remote *remote, kl_error *error)
{
    const size_t length = remote->outgoing.length;
    remote->outgoing.length = 0;
    for (size_t done = 0; done < length;) {
        const ssize_t sent =
            send(remote->socket, remote->outgoing.bytes + done, length - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return lost(remote, error);
        }
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

static bool receive(const kl_remote *remote, void *bytes, size_t size, kl_error *error)
{
    size_t count = 0;
    return (kl_read_fully(remote->socket, bytes, size, &count) && count == size) ||
           lost(remote, error);
}

static bool spawn(kl_remote *remote, char *path, kl_error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return KL_FAIL(error, KL_SYSTEM_FAILED, "cannot start %s: %s", path, strerror(errno));
    }
    /* Whatever its library prints must not spoil our standard output. */
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    char *const arguments[] = {path, NULL};
    const int failure = posix_spawn(&remote->child, path, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    remote->socket = ends[0];
    if (failure != 0) {
        remote->child = 0;
        return KL_FAIL(error, KL_SYSTEM_FAILED, "cannot start %s: %s", path, strerror(failure));
    }
    return true;
}

static bool introduce(kl_remote *remote, kl_error *error)
{
    const kl_mcu_program *program = remote->program;
    kl_greeting greeting = kl_our_greeting();
    kl_text_append(&remote->outgoing, &greeting, sizeof greeting);
    kl_text_append(&remote->outgoing, &program->layout, sizeof program->layout);
    for (uint32_t i = 0; i < program->layout.region_count; i++) {
        const kl_section *region = &program->regions[i];
        kl_text_append(&remote->outgoing, region, sizeof *region);
        if (region->bytes) {
            kl_text_append(&remote->outgoing, region->bytes, region->size);
        }
    }
    return send_outgoing(remote, error) && receive(remote, &greeting, sizeof greeting, error);
}

kl_remote *kl_remote_start(const kl_mcu_program *program, kl_error *error)
{
    const kl_cpu_family family = program->layout.family;
    char *path = kl_find_runner(family);
    if (!path) {
        kl_error_set(error, KL_SYSTEM_FAILED,
                     "%s is neither beside keylathe nor on PATH; install the package "
                     "keylathe-runners, or %s and build again",
                     runner_name(family),
                     family == KL_CPU_AVR ? "libsimavr-dev" : "libunicorn-dev");
        return NULL;
    }
    kl_remote *remote = kl_alloc(1, sizeof *remote);
    *remote = (kl_remote){.program = program, .socket = -1};
    if (!spawn(remote, path, error) || !introduce(remote, error)) {
        kl_remote_stop(remote);
        remote = NULL;
    }
    free(path);
    return remote;
}

void kl_remote_stop(kl_remote *remote)
{
    if (!remote) {
        return;
    }
    if (remote->socket >= 0) {
        close(remote->socket);
    }
    if (remote->child > 0) {
        kill(remote->child, SIGKILL);
        while (waitpid(remote->child, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    kl_text_free(&remote->outgoing);
    free(remote);
}

static bool send_batch(kl_remote *remote, const kl_batch_request *batch, const kl_mcu_call *calls,
                       kl_error *error)
{
    kl_text_append(&remote->outgoing, batch, sizeof *batch);
    for (size_t i = 0; i < batch->count; i++) {
        kl_text_append(&remote->outgoing, &calls[i], sizeof calls[i]);
        kl_text_append(&remote->outgoing, calls[i].data, remote->program->layout.data_size);
    }
    return send_outgoing(remote, error);
}

static bool receive_answer(const kl_remote *remote, kl_mcu_call *call, kl_answer *answer,
                           kl_error *error)
{
    if (!receive(remote, answer, sizeof *answer, error)) {
        return false;
    }
    call->result = answer->result;
    return receive(remote, call->data, remote->program->layout.data_size, error);
}

bool kl_remote_run(kl_remote *remote, kl_mcu_call *calls, size_t count, kl_ending *endings,
                   kl_error *error)
{
    if (!send_batch(remote, &(kl_batch_request){.count = count}, calls, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        kl_answer answer;
        if (!receive_answer(remote, &calls[i], &answer, error)) {
            return false;
        }
        if (endings) {
            endings[i] = answer.ending;
        }
    }
    return true;
}

bool kl_remote_record(kl_remote *remote, kl_mcu_call *call, kl_step_log *log, kl_error *error)
{
    const kl_batch_request batch = {.count = 1, .step_limit = log->limit, .wants_steps = true};
    kl_answer answer;
    if (!send_batch(remote, &batch, call, error) || !receive_answer(remote, call, &answer, error)) {
        return false;
    }
    KL_RESIZE(log->steps, answer.step_count);
    return receive(remote, log->steps.items, log->steps.count * sizeof(kl_step), error);
}

bool kl_remote_follow_secrets(kl_remote *remote, kl_mcu_call *call, kl_dependences *dependences,
                              kl_error *error)
{
    const kl_batch_request batch = {.count = 1, .follows_secrets = true};
    kl_answer answer;
    if (!send_batch(remote, &batch, call, error) || !receive_answer(remote, call, &answer, error)) {
        return false;
    }
    *dependences = answer.dependences;
    return true;
}
