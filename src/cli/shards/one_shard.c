/* A command's run with --shard. Declared in work.h. */
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "cli/shards/call.h"
#include "cli/shards/work.h"

typedef struct {
    const kl_divisible_work *work;
    const char *folder;
    char *path;
    kl_shard_header header;
    kl_shard_reader *earlier; /* the same shard of the round before, or NULL */
} shard_job;

static bool check_follows(shard_job *job, const char *after, const kl_shard_set *round,
                          kl_error *error)
{
    const kl_shard_header *earlier = kl_shard_set_header(round);
    kl_text differences = {0};
    job->header.earlier_rounds = earlier->earlier_rounds;
    const bool ok = !kl_shard_headers_differ(earlier, &job->header, &differences) ||
                    KL_FAIL(error, KL_BAD_INPUT, "the shards in %s and this run differ in %s",
                            after, kl_text_string(&differences));
    job->header.earlier_rounds++;
    kl_text_free(&differences);
    return ok;
}

static bool take_earlier_round(shard_job *job, const char *after, kl_error *error)
{
    if (!kl_check_spares_source(job->folder, after, error)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "other shards still need the round in %s; give -o another folder", after);
    }
    kl_shard_set *round = kl_shard_set_open(&after, 1, error);
    if (round && check_follows(job, after, round, error) &&
        kl_shard_set_visit(round, job->work->take_part, job->work->context, error)) {
        job->earlier = kl_shard_set_member(round, job->header.place.number, error);
    }
    kl_shard_set_close(round);
    return job->earlier != NULL;
}

static bool copy_payload(kl_shard_reader *from, kl_shard_writer *to, kl_error *error)
{
    uint8_t chunk[1 << 16];
    while (kl_shard_bytes_left(from) > 0) {
        const size_t length = (size_t)KL_MIN(kl_shard_bytes_left(from), sizeof chunk);
        if (!kl_shard_get(from, chunk, length, 1, error)) {
            return false;
        }
        kl_shard_put(to, chunk, length, 1);
    }
    return true;
}

static bool write_part(shard_job *job, kl_error *error)
{
    const kl_divisible_work *work = job->work;
    const kl_shard_place place = job->header.place;
    if (work->begin_part && !work->begin_part(work->context, place, &job->header.more, error)) {
        return false;
    }
    kl_shard_writer *shard = kl_shard_writer_open(job->path, &job->header, error);
    const bool ok = shard && (!job->earlier || copy_payload(job->earlier, shard, error)) &&
                    work->do_part(work->context, place, shard, error) &&
                    kl_shard_writer_commit(shard, error);
    kl_shard_writer_close(shard);
    return ok;
}

/* A design that fails a check is a finding of the whole run, so it is kept for the merge. */
static bool write_failure(shard_job *job, kl_error *error)
{
    const kl_error failure = *error;
    kl_warn("this shard ended early, and the merge will fail: %s", failure.message);
    job->header.more = false;
    kl_shard_header header = job->header;
    header.failure = failure.message;
    kl_shard_writer *shard = kl_shard_writer_open(job->path, &header, error);
    const bool ok = shard && kl_shard_writer_commit(shard, error);
    kl_shard_writer_close(shard);
    return ok;
}

static void print_json_receipt(const shard_job *job)
{
    const kl_shard_header *header = &job->header;
    json_t *receipt = kl_json_result("shard");
    json_object_update_new(receipt, json_pack("{s:s, s:i, s:i, s:o, s:b}", "of_command",
                                              header->command, "shard", (int)header->place.number,
                                              "shards", (int)header->place.count, "file",
                                              kl_json_text(job->path), "more", header->more));
    kl_json_print(receipt);
    json_decref(receipt);
}

static void print_receipt(const shard_job *job)
{
    printf("Wrote shard %u of %u to %s.\n"
           "It is no result: 'keylathe merge' makes that from all the shards.\n",
           job->header.place.number, job->header.place.count, job->path);
    if (job->header.more) {
        puts("The merge will do the steps that depend on this round; a further round, with\n"
             "--after and this folder, would divide the next of them.");
    }
}

bool kl_do_one_shard(const kl_arguments *arguments, const kl_divisible_work *work, json_t *run,
                     kl_error *error)
{
    const char *folder = kl_flag_text(arguments, "output");
    const char *after = kl_flag_text(arguments, "after");
    shard_job job = {work, folder ? folder : ".",
                     .header = {work->command, KL_VERSION, .run = run}};
    if (!kl_shard_place_parse(kl_flag_text(arguments, "shard"), &job.header.place, error)) {
        return false;
    }
    kl_remove_abandoned_drafts(job.folder);
    job.header.call = kl_record_call(arguments);
    job.path = kl_shard_path(folder ? folder : "", work->command, job.header.place);
    const bool ok =
        ((!after || take_earlier_round(&job, after, error)) && write_part(&job, error)) ||
        (error->status == KL_CHECK_FAILED && write_failure(&job, error));
    if (ok && kl_flag_given(arguments, "json")) {
        print_json_receipt(&job);
    } else if (ok) {
        print_receipt(&job);
    }
    kl_shard_reader_close(job.earlier);
    json_decref(job.header.call);
    free(job.path);
    return ok;
}
