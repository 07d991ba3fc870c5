/* `hash --check`. Declared in job.h. */
#include "cli/hash/job.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "algorithms/hash/sum_line.h"
#include "algorithms/hash/sum_list.h"

typedef struct {
    const kl_hasher *start;
    size_t digest_bytes; /* 0 where each line may have its own */
    bool quiet;
    bool ignore_missing;
    size_t matching;
    size_t differing;
    size_t unread;
    size_t bad_lines;
    size_t bad_lists;
} checker;

static void print_verdict(const char *path, const char *verdict)
{
    kl_text line = {0};
    kl_text_add_sum_verdict(&line, path, verdict);
    fputs(line.bytes, stdout);
    fflush(stdout);
    kl_text_free(&line);
}

static bool is_missing(const char *path)
{
    return strcmp(path, "-") != 0 && access(path, F_OK) != 0 && errno == ENOENT;
}

static void check_sum(checker *check, const kl_sum *sum)
{
    if (check->ignore_missing && is_missing(sum->path)) {
        return;
    }
    uint8_t *digest = kl_alloc(sum->digest_bytes, 1);
    kl_error cause;
    if (!kl_hash_file(check->start, sum->path, digest, sum->digest_bytes, &cause)) {
        kl_warn("%s", cause.message);
        print_verdict(sum->path, "FAILED open or read");
        check->unread++;
    } else if (memcmp(digest, sum->digest, sum->digest_bytes) != 0) {
        print_verdict(sum->path, "FAILED");
        check->differing++;
    } else {
        check->matching++;
        if (!check->quiet) {
            print_verdict(sum->path, "OK");
        }
    }
    free(digest);
}

static bool check_list(checker *check, const char *path, kl_error *error)
{
    kl_sum_list list;
    const bool ok =
        kl_sum_list_read(&list, path, check->start->algorithm, check->digest_bytes, error);
    for (size_t i = 0; i < list.sums.count; i++) {
        check_sum(check, &list.sums.items[i]);
    }
    check->bad_lines += list.bad_lines;
    kl_sum_list_free(&list);
    return ok;
}

static void add_count(kl_text *summary, size_t count, const char *thing, const char *fate)
{
    if (count > 0) {
        kl_text_add_item(summary, "");
        kl_text_printf(summary, "%zu %s%s %s", count, thing, count == 1 ? "" : "s", fate);
    }
}

static bool conclude(const checker *check, kl_error *error)
{
    const size_t failed = check->differing + check->unread;
    if (failed + check->bad_lines + check->bad_lists == 0) {
        return check->matching > 0 ||
               KL_FAIL(error, KL_CHECK_FAILED, "none of the listed files exists");
    }
    kl_text summary = {0};
    add_count(&summary, check->differing, "file", "did not match");
    add_count(&summary, check->unread, "file", "could not be read");
    add_count(&summary, check->bad_lines, "line", "could not be used");
    add_count(&summary, check->bad_lists, "list", "could not be used");
    add_count(&summary, check->matching, "file", "matched");
    if (check->differing > 0 && check->matching == 0) {
        kl_text_printf(&summary, "; check that the list was made with %s and the same flags",
                       check->start->algorithm->name);
    }
    kl_error_set(error, failed > 0 ? KL_CHECK_FAILED : KL_BAD_INPUT, "%s", summary.bytes);
    kl_text_free(&summary);
    return false;
}

bool kl_hash_check(const kl_hash_job *job, const kl_arguments *arguments, kl_error *error)
{
    const bool length_is_open =
        kl_hash_function_of(job->start.algorithm)->any_length && !kl_flag_given(arguments, "bytes");
    checker check = {
        .start = &job->start,
        .digest_bytes = length_is_open ? 0 : job->digest_bytes,
        .quiet = kl_flag_given(arguments, "quiet"),
        .ignore_missing = kl_flag_given(arguments, "ignore-missing"),
    };
    for (size_t i = 0; i < job->paths.count; i++) {
        if (check_list(&check, job->paths.items[i], error)) {
            continue;
        }
        if (job->paths.count == 1) {
            return false;
        }
        kl_warn("%s", error->message);
        check.bad_lists++;
    }
    return conclude(&check, error);
}
