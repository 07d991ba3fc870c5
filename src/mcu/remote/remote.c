#include "mcu/remote/remote.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/child.h"
#include "base/list.h"
#include "base/own_program.h"
#include "base/time_limit.h"
#include "mcu/remote/wire.h"

struct kl_remote {
    const kl_mcu_program *program;
    kl_child child; /* without a keeper until it runs */
    kl_time_limit limit;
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

/* Whether to try a failed call again. The limit is on each wait, not on a whole campaign. */
static bool wait_to_retry(const kl_remote *remote, short event, kl_error *error)
{
    if (errno != EAGAIN && errno != EINTR) {
        return lost(remote, error);
    }
    kl_time_limit limit = remote->limit;
    struct pollfd request = {.fd = remote->socket, .events = event};
    while (!kl_time_limit_poll(&limit, &request, 1)) {
        if (kl_time_is_up(&limit)) {
            return kl_time_limit_fail(&limit, runner_name(remote->program->layout.family), error);
        }
    }
    return true;
}

/* Not write(), whose signal would end us if the runner has died. */
static bool send_outgoing(kl_remote *remote, kl_error *error)
{
    const size_t length = remote->outgoing.length;
    remote->outgoing.length = 0;
    for (size_t done = 0; done < length;) {
        const ssize_t sent = send(remote->socket, remote->outgoing.bytes + done, length - done,
                                  MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent < 0 && !wait_to_retry(remote, POLLOUT, error)) {
            return false;
        }
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

static bool receive(const kl_remote *remote, void *bytes, size_t size, kl_error *error)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            recv(remote->socket, (uint8_t *)bytes + done, size - done, MSG_DONTWAIT);
        if (count == 0) {
            return lost(remote, error);
        }
        if (count < 0 && !wait_to_retry(remote, POLLIN, error)) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool spawn(kl_remote *remote, const char *path, kl_error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return KL_FAIL(error, KL_SYSTEM_FAILED, "cannot start %s: %s", path, strerror(errno));
    }
    const kl_child_plan plan = {
        .program = path,
        .arguments = (const char *const[]){path, NULL},
        .environment = (const char *const *)environ,
        /* Whatever its library prints must not spoil our standard output. */
        .streams = {ends[1], STDERR_FILENO, STDERR_FILENO},
    };
    const bool ok = kl_child_start(&remote->child, &plan) ||
                    KL_FAIL(error, KL_SYSTEM_FAILED, "cannot start %s: %s", path, strerror(errno));
    close(ends[1]);
    remote->socket = ends[0];
    return ok;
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
    if (!kl_time_limit_read(&remote->limit, 0, error) || !spawn(remote, path, error) ||
        !introduce(remote, error)) {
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
    if (remote->child.keeper > 0) {
        kl_child_finish(&remote->child);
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
