#include "cluster/client.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"

enum {
    /* With the controller's table of jobs full, sbatch keeps trying for two minutes. */
    COMMAND_SECONDS = 180,
    KILLED = 128
};

typedef struct {
    KL_LIST(const char *) words;
    kl_arena arena;
} command;

/* Slurm's commands exit with 1 whatever the cause, so it has to be read from their messages. */
static const struct {
    const char *phrase;
    kl_slurm_answer answer;
} known_messages[] = {
    {"Invalid job array specification", KL_SLURM_ARRAY_TOO_LARGE},
    {"SubmitJob", KL_SLURM_QUEUE_FULL}, /* AssocMaxSubmitJobLimit and its four kin */
    {"job queue full", KL_SLURM_QUEUE_FULL},
    {"temporarily unable to accept job", KL_SLURM_QUEUE_FULL},
    {"Unable to create job record", KL_SLURM_QUEUE_FULL},
    {"Unable to contact slurm controller", KL_SLURM_AWAY},
    {"Socket timed out", KL_SLURM_AWAY},
    {"Zero Bytes were transmitted", KL_SLURM_AWAY},
    {"Connection reset by peer", KL_SLURM_AWAY},
    {"standby mode", KL_SLURM_AWAY},
};

bool kl_slurm_is_installed(kl_error *error)
{
    static const char *const programs[] = {"sbatch", "squeue", "scancel"};
    for (size_t i = 0; i < KL_COUNT(programs); i++) {
        char *path = kl_find_program(programs[i]);
        if (!path) {
            return KL_FAIL(error, KL_SYSTEM_FAILED,
                           "--executor slurm needs %s, which is not on PATH; run this on a "
                           "cluster's login node, or install Debian's package slurm-client",
                           programs[i]);
        }
        free(path);
    }
    return true;
}

void kl_slurm_clear_environment(void)
{
    unsetenv("SBATCH_WAIT");
    KL_LIST(char *) filters = {0};
    for (char **entry = environ; *entry; entry++) {
        if (kl_starts_with(*entry, "SQUEUE_") || kl_starts_with(*entry, "SCANCEL_")) {
            KL_PUSH(filters, kl_format("%.*s", (int)strcspn(*entry, "="), *entry));
        }
    }
    for (size_t i = 0; i < filters.count; i++) {
        unsetenv(filters.items[i]);
        free(filters.items[i]);
    }
    free(filters.items);
}

static void add_word(command *call, const char *word)
{
    KL_PUSH(call->words, word);
}

/* Starts a command about our own jobs, on the cluster that sbatch sends them to. */
static command about_own_jobs(const kl_slurm *slurm, const char *program)
{
    command call = {0};
    add_word(&call, program);
    add_word(&call, kl_arena_format(&call.arena, "--user=%lu", (unsigned long)getuid()));
    for (const char *const *flag = slurm->sbatch_flags; *flag; flag++) {
        if (kl_starts_with(*flag, "--clusters=")) {
            add_word(&call, *flag);
        }
    }
    return call;
}

static kl_slurm_answer explain_failure(const char *program, kl_text *output, kl_error *error)
{
    while (output->length > 0 && output->bytes[output->length - 1] == '\n') {
        output->bytes[--output->length] = '\0';
    }
    kl_error_set(error, KL_SYSTEM_FAILED, "%s failed: %s", program, kl_text_string(output));
    for (size_t i = 0; i < KL_COUNT(known_messages); i++) {
        if (strstr(kl_text_string(output), known_messages[i].phrase)) {
            return known_messages[i].answer;
        }
    }
    return KL_SLURM_REFUSED;
}

/* Uses up the command. */
static kl_slurm_answer run(const kl_slurm *slurm, command *call, kl_text *output, kl_error *error)
{
    add_word(call, NULL);
    const kl_process process = {.arguments = call->words.items, .log_path = slurm->log_path};
    int exit_code = 0;
    kl_slurm_answer answer = KL_SLURM_AWAY;
    if (kl_process_supervise(&process, COMMAND_SECONDS, &exit_code, error) == KL_PROCESS_ENDED &&
        kl_read_file(slurm->log_path, output, error)) {
        answer =
            exit_code == 0 ? KL_SLURM_AGREED : explain_failure(call->words.items[0], output, error);
        /* Ctrl-C reaches the command too. */
        answer = exit_code > KILLED ? KL_SLURM_AWAY : answer;
    }
    free(call->words.items);
    kl_arena_free(&call->arena);
    return answer;
}

kl_slurm_answer kl_slurm_list(const kl_slurm *slurm, kl_queue *queue, kl_error *error)
{
    command call = about_own_jobs(slurm, "squeue");
    add_word(&call, "--all"); /* hidden partitions too */
    add_word(&call, "--array");
    add_word(&call, "--states=all");
    add_word(&call, "--Format=" KL_QUEUE_FORMAT);
    kl_slurm_answer answer = run(slurm, &call, &queue->listing, error);
    if (answer == KL_SLURM_AGREED && !kl_queue_parse(queue)) {
        answer = KL_SLURM_REFUSED;
        kl_error_set(error, KL_SYSTEM_FAILED, "squeue printed no table of jobs into %s",
                     slurm->log_path);
    }
    return answer;
}

/* Sites print notices around it. It is "JOB" or "JOB;CLUSTER". */
static uint64_t job_number_in(char *output)
{
    uint64_t job = 0;
    while (output) {
        const char *line = strsep(&output, "\n");
        const size_t digits = strspn(line, "0123456789");
        if (digits > 0 && (line[digits] == '\0' || line[digits] == ';')) {
            job = strtoull(line, NULL, 10);
        }
    }
    return job;
}

/* The script opens its own log, so no path of the user's is read as a pattern of file names. */
static void add_defaults(command *call)
{
    add_word(call, "--output=/dev/null");
    add_word(call, "--chdir=/");
    add_word(call, "--no-requeue"); /* so that every restart is ours, and is counted */
}

kl_slurm_answer kl_slurm_submit(const kl_slurm *slurm, const kl_submission *array, uint64_t *job,
                                kl_error *error)
{
    command call = {0};
    add_word(&call, "sbatch");
    add_defaults(&call);
    for (const char *const *flag = slurm->sbatch_flags; *flag; flag++) {
        add_word(&call, *flag);
    }
    add_word(&call, "--parsable");
    add_word(&call, kl_arena_format(&call.arena, "--job-name=%s", array->name));
    add_word(&call, kl_arena_format(&call.arena, "--array=%s", array->indices));
    add_word(&call, kl_arena_format(&call.arena, "--cpus-per-task=%u", array->cores));
    add_word(&call, "--");
    add_word(&call, array->script);
    add_word(&call, array->argument);
    kl_text output = {0};
    kl_slurm_answer answer = run(slurm, &call, &output, error);
    *job = answer == KL_SLURM_AGREED ? job_number_in(output.bytes) : 0;
    if (answer == KL_SLURM_AGREED && *job == 0) {
        answer = KL_SLURM_REFUSED;
        kl_error_set(error, KL_SYSTEM_FAILED, "sbatch printed no job's number");
    }
    kl_text_free(&output);
    return answer;
}

void kl_slurm_cancel(const kl_slurm *slurm, const char *name, const char *task)
{
    command call = about_own_jobs(slurm, "scancel");
    add_word(&call, kl_arena_format(&call.arena, "--name=%s", name));
    if (task) {
        add_word(&call, task);
    }
    kl_text output = {0};
    kl_error ignored;
    run(slurm, &call, &output, &ignored);
    kl_text_free(&output);
}
