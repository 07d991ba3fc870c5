#include "cli/shards/work.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/shards/call.h"

const kl_flag kl_shard_flags[] = {
    {"shard", 0, "I/N", "do only part I of N, into a file for 'keylathe merge'"},
    {0},
};

bool kl_check_shard_flags(const kl_arguments *arguments, kl_error *error)
{
    static const kl_flag single_runs[] = {{.name = "replay"}, {.name = "vcd"}, {0}};
    static const kl_flag whole_sets[] = {{.name = "save-traces"}, {0}};
    const char *text = kl_flag_text(arguments, "shard");
    kl_shard_place place;
    return !text ||
           (kl_shard_place_parse(text, &place, error) &&
            kl_refuse_flags(arguments, single_runs,
                            "is about a single run, which cannot be divided; leave out --shard",
                            error) &&
            kl_refuse_flags(arguments, whole_sets,
                            "writes all traces, and a shard has only some; leave out --shard",
                            error));
}

static json_t *identity_of(const kl_arguments *arguments, const kl_divisible_work *work,
                           kl_error *error)
{
    json_t *run = json_pack("{s:s}", "--seed", "1");
    kl_identify_flags(arguments, run);
    if (!work->identify(work->context, run, error)) {
        json_decref(run);
        return NULL;
    }
    return run;
}

/* A design that fails a check is a finding of the whole run, so it is kept for the merge. */
static bool keep_failure(const char *path, kl_shard_header header, kl_error *error)
{
    const kl_error failure = *error;
    header.failure = failure.message;
    kl_warn("this shard ended early, and the merge will fail: %s", failure.message);
    kl_shard_writer *shard = kl_shard_writer_open(path, &header, error);
    const bool ok = shard && kl_shard_writer_commit(shard, error);
    kl_shard_writer_close(shard);
    return ok;
}

static bool write_shard(const char *path, const kl_shard_header *header,
                        const kl_divisible_work *work, kl_error *error)
{
    kl_shard_writer *shard = kl_shard_writer_open(path, header, error);
    const bool ok = shard && work->do_part(work->context, header->place, shard, error) &&
                    kl_shard_writer_commit(shard, error);
    kl_shard_writer_close(shard);
    return ok || (error->status == KL_CHECK_FAILED && keep_failure(path, *header, error));
}

static void print_receipt(const kl_arguments *arguments, const kl_shard_header *header,
                          const char *path)
{
    const kl_shard_place place = header->place;
    if (!kl_flag_given(arguments, "json")) {
        printf("Wrote shard %u of %u to %s.\nIt is no result: 'keylathe merge' makes that from all "
               "the shards.\n",
               place.number, place.count, path);
        return;
    }
    json_t *receipt = kl_json_result("shard");
    json_object_update_new(receipt, json_pack("{s:s, s:i, s:i, s:o}", "of_command", header->command,
                                              "shard", (int)place.number, "shards",
                                              (int)place.count, "file", kl_json_text(path)));
    kl_json_print(receipt);
    json_decref(receipt);
}

static bool do_one_shard(const kl_arguments *arguments, const kl_divisible_work *work, json_t *run,
                         kl_error *error)
{
    kl_shard_header header = {work->command, KL_VERSION, .run = run};
    if (!kl_shard_place_parse(kl_flag_text(arguments, "shard"), &header.place, error)) {
        return false;
    }
    header.call = kl_record_call(arguments);
    const char *folder = kl_flag_text(arguments, "output");
    char *path = kl_shard_path(folder ? folder : "", work->command, header.place);
    const bool ok = write_shard(path, &header, work, error);
    if (ok) {
        print_receipt(arguments, &header, path);
    }
    free(path);
    json_decref(header.call);
    return ok;
}

static bool take_shards(const kl_shard_set *shards, const kl_divisible_work *work,
                        const json_t *run, kl_error *error)
{
    kl_text differences = {0};
    const bool ok = !kl_shard_runs_differ(kl_shard_set_header(shards)->run, run, &differences) ||
                    KL_FAIL(error, KL_BAD_INPUT,
                            "the shards and the inputs found now differ in %s; give the folder "
                            "with the shards' own inputs as --inputs DIR, or run the shards again",
                            kl_text_string(&differences));
    kl_text_free(&differences);
    return ok && kl_shard_set_visit(shards, work->take_part, work->context, error);
}

bool kl_do_work(const kl_arguments *arguments, const kl_divisible_work *work, kl_error *error)
{
    if (!arguments->shards && !kl_is_one_shard(arguments)) {
        return work->do_whole(work->context, error);
    }
    json_t *run = identity_of(arguments, work, error);
    const bool ok = run && (arguments->shards ? take_shards(arguments->shards, work, run, error)
                                              : do_one_shard(arguments, work, run, error));
    json_decref(run);
    return ok;
}
