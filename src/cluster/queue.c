#include "cluster/queue.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/name_list.h"

enum {
    JOB,
    INDEX,
    STATE,
    EXIT_CODE,
    NODE,
    NAME,
    FIELDS_BEFORE_REASON
};

static kl_job_phase phase_of(const char *state)
{
    static const char *const pending[] = {"PENDING",       "REQUEUED",     "REQUEUE_HOLD",
                                          "RESV_DEL_HOLD", "SPECIAL_EXIT", NULL};
    static const char *const ended[] = {
        "COMPLETED",     "FAILED",    "CANCELLED", "TIMEOUT", "PREEMPTED", "NODE_FAIL",
        "OUT_OF_MEMORY", "BOOT_FAIL", "DEADLINE",  "REVOKED", NULL};
    if (kl_name_is_among(state, pending)) {
        return KL_JOB_PENDING;
    }
    if (kl_name_is_among(state, ended)) {
        return KL_JOB_ENDED;
    }
    return strcmp(state, "COMPLETING") == 0 ? KL_JOB_LEAVING : KL_JOB_RUNNING;
}

/* Slurm 22.05 prints what wait() gave. Its other commands write STATUS:SIGNAL, so take that too. */
static void read_exit_code(const char *text, kl_queued_job *job)
{
    char *end = NULL;
    const unsigned long number = strtoul(text, &end, 10);
    job->exit_status = (int)((*end == ':' ? number : number >> 8) & 0xff);
    job->signal_number = (int)((*end == ':' ? strtoul(end + 1, NULL, 10) : number) & 0x7f);
}

static bool read_line(char *line, kl_queued_job *job)
{
    const char *fields[FIELDS_BEFORE_REASON];
    for (size_t i = 0; i < FIELDS_BEFORE_REASON; i++) {
        fields[i] = strsep(&line, "|");
        if (!line) {
            return false;
        }
    }
    *job = (kl_queued_job){
        .job = strtoull(fields[JOB], NULL, 10),
        .has_index = isdigit((unsigned char)fields[INDEX][0]) != 0,
        .index = (uint32_t)strtoul(fields[INDEX], NULL, 10),
        .phase = phase_of(fields[STATE]),
        .state = fields[STATE],
        .node = fields[NODE],
        .name = fields[NAME],
        .reason = line,
    };
    read_exit_code(fields[EXIT_CODE], job);
    return job->job != 0;
}

bool kl_queue_parse(kl_queue *queue)
{
    bool has_heading = false;
    for (char *rest = queue->listing.bytes; rest;) {
        char *line = strsep(&rest, "\n");
        has_heading |= strstr(line, "|STATE|") != NULL;
        kl_queued_job job;
        if (read_line(line, &job)) {
            KL_PUSH(queue->jobs, job);
        }
    }
    return has_heading;
}

void kl_queue_free(kl_queue *queue)
{
    kl_text_free(&queue->listing);
    free(queue->jobs.items);
    *queue = (kl_queue){0};
}

bool kl_job_can_never_run(const kl_queued_job *job)
{
    static const char *const reasons[] = {
        "PartitionConfig", "PartitionTimeLimit", "BadConstraints",           "MaxMemPerLimit",
        "QOSNotAllowed",   "AccountNotAllowed",  "DependencyNeverSatisfied", NULL};
    /* Such as QOSMaxWallDurationPerJobLimit: one task alone asks for too much, or too little. */
    const bool breaks_limit =
        strstr(job->reason, "PerJob") || kl_starts_with(job->reason, "QOSMin");
    return job->phase == KL_JOB_PENDING && (breaks_limit || kl_name_is_among(job->reason, reasons));
}

bool kl_job_failed_to_launch(const kl_queued_job *job)
{
    return job->phase == KL_JOB_PENDING &&
           (strstr(job->reason, "requeued held") || strcmp(job->reason, "JobHoldMaxRequeue") == 0);
}

bool kl_job_is_blocked(const kl_queued_job *job)
{
    static const char *const turns[] = {"None", "Priority", "Resources", "JobArrayTaskLimit", NULL};
    return job->phase == KL_JOB_PENDING && !kl_name_is_among(job->reason, turns);
}
