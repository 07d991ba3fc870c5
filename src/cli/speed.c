#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "algorithms/speed.h"
#include "cli/commands.h"
#include "cli/standing.h"
#include "report/result.h"
#include "report/result_folder.h"

enum {
    USUAL_MESSAGE_BYTES = 1 << 14,
    MAX_MESSAGE_BYTES = 1 << 28,
};

typedef KL_LIST(const kl_algorithm *) algorithm_list;

static const kl_flag flags[] = {
    {"decrypt", 0, NULL, "measure decryption"},
    {"bytes", 0, "N", "the length of each message (default 16384)"},
    {"seconds", 0, "S", "processor time for each algorithm (default 0.25)"},
    {"path", 0, "NAME", "portable, avx2, neon, aes-ni or vaes, or the nearest (default: best)"},
    {"not-constant-time", 0, NULL, "use look-up tables, which leak the key through timing"},
    {"json", 0, NULL, "print the result as JSON"},
    {"output", 'o', "DIR", "write the results into this folder"},
    {0},
};

static bool read_path(const kl_arguments *arguments, kl_crypto_path *path, kl_error *error)
{
    const char *name = kl_flag_text(arguments, "path");
    if (kl_flag_given(arguments, "not-constant-time")) {
        *path = KL_CRYPTO_PATH_TABLES_NOT_CONSTANT_TIME;
        return !name ||
               KL_FAIL(error, KL_BAD_INPUT, "give --path or --not-constant-time, not both");
    }
    kl_text names = {0};
    bool found = !name;
    for (kl_crypto_path known = 0; !found && kl_crypto_path_name(known); known++) {
        if (kl_crypto_path_available(known) && known != KL_CRYPTO_PATH_TABLES_NOT_CONSTANT_TIME) {
            kl_text_add_item(&names, kl_crypto_path_name(known));
            found = strcmp(name, kl_crypto_path_name(known)) == 0;
            *path = known;
        }
    }
    if (!found) {
        kl_error_set(error, KL_BAD_INPUT, "no path '%s' on this processor; it has %s", name,
                     kl_text_string(&names));
    }
    kl_text_free(&names);
    return found;
}

static bool read_settings(const kl_arguments *arguments, kl_speed_settings *settings,
                          kl_error *error)
{
    uint64_t bytes = USUAL_MESSAGE_BYTES;
    *settings =
        (kl_speed_settings){.decrypt = kl_flag_given(arguments, "decrypt"), .seconds = 0.25};
    const bool ok = kl_flag_integer(arguments, "bytes", 1, MAX_MESSAGE_BYTES, &bytes, error) &&
                    kl_flag_positive(arguments, "seconds", &settings->seconds, error) &&
                    read_path(arguments, &settings->path, error);
    settings->message_bytes = (size_t)bytes;
    return ok;
}

/* `start` is NULL for all of them. */
static bool add_algorithms(algorithm_list *list, const char *start, kl_error *error)
{
    const size_t before = list->count;
    for (const kl_algorithm *row = kl_algorithms; row->name; row++) {
        if (!start || kl_algorithm_starts_with(row, start)) {
            KL_PUSH(*list, row);
        }
    }
    return list->count > before || kl_algorithm_find(start, KL_ANY_PURPOSE, error);
}

static json_t *result_json(const kl_algorithm *algorithm, const kl_speed *speed)
{
    json_t *result = json_pack("{s:s, s:f, s:s}", "algorithm", algorithm->name, "mb_per_s",
                               speed->mb_per_s, "path", kl_crypto_path_name(speed->path));
    if (algorithm->mode->purpose == KL_KEM) {
        json_object_set_new(result, "keygen_us", json_real(speed->keygen_us));
        json_object_set_new(result, "encaps_us", json_real(speed->encaps_us));
        json_object_set_new(result, "decaps_us", json_real(speed->decaps_us));
    }
    return result;
}

static void print_result(const kl_algorithm *algorithm, const kl_speed *speed)
{
    const char *path = kl_crypto_path_name(speed->path);
    if (algorithm->mode->purpose == KL_KEM) {
        printf("%-22s %9.1f us keygen %9.1f us encaps %9.1f us decaps  %s\n", algorithm->name,
               speed->keygen_us, speed->encaps_us, speed->decaps_us, path);
    } else {
        printf("%-22s %9.1f MB/s  %s\n", algorithm->name, speed->mb_per_s, path);
    }
    fflush(stdout);
}

/* Each line is printed as it is measured, which also shows the progress. */
static bool measure_all(const algorithm_list *list, const kl_speed_settings *settings,
                        bool print_lines, json_t *results, kl_error *error)
{
    for (size_t i = 0; i < list->count; i++) {
        kl_speed speed;
        if (!kl_measure_speed(list->items[i], settings, &speed, error)) {
            return false;
        }
        json_array_append_new(results, result_json(list->items[i], &speed));
        if (print_lines) {
            print_result(list->items[i], &speed);
        }
    }
    return true;
}

/* Once for each standing, since a list may hold dozens of them. */
static void warn_of_standings(const algorithm_list *list)
{
    uint32_t met = 0;
    for (size_t i = 0; i < list->count; i++) {
        const uint32_t standing = 1U << list->items[i]->standing;
        if (!(met & standing)) {
            kl_warn_of_standing(list->items[i]);
        }
        met |= standing;
    }
}

static bool publish(const kl_arguments *arguments, const kl_speed_settings *settings,
                    json_t *results, kl_error *error)
{
    json_t *document = kl_json_result("speed");
    json_object_set_new(document, "settings",
                        json_pack("{s:b, s:I, s:f, s:i}", "decrypt", settings->decrypt, "bytes",
                                  (json_int_t)settings->message_bytes, "seconds", settings->seconds,
                                  "threads", 1));
    json_object_update(document, json_array_get(results, 0));
    json_object_set(document, "results", results);
    if (kl_flag_given(arguments, "json")) {
        kl_json_print(document);
    }
    const char *folder = kl_flag_text(arguments, "output");
    const bool ok = !folder || kl_report_write_result(folder, document, error);
    json_decref(document);
    return ok;
}

static bool run(const kl_arguments *arguments, kl_error *error)
{
    const char *folder = kl_flag_text(arguments, "output");
    kl_speed_settings settings;
    algorithm_list list = {0};
    bool ok = read_settings(arguments, &settings, error) &&
              (arguments->operands.count > 0 || add_algorithms(&list, NULL, error));
    for (size_t i = 0; ok && i < arguments->operands.count; i++) {
        ok = add_algorithms(&list, arguments->operands.items[i], error);
    }
    if (ok && arguments->operands.count > 0) {
        warn_of_standings(&list);
    }
    json_t *results = json_array();
    ok = ok && kl_result_folder_begin(folder, NULL, error) &&
         measure_all(&list, &settings, !kl_flag_given(arguments, "json"), results, error) &&
         publish(arguments, &settings, results, error);
    json_decref(results);
    free(list.items);
    return ok;
}

const kl_command kl_speed_command = {
    .name = "speed",
    .usage = "[ALG...]",
    .summary = "measure the algorithms on this processor",
    .details = "Runs whole messages under one key, on one thread, and gives millions of bytes a\n"
               "second of processor time. ALG may be the start of a name, such as kalyna-128-256.\n"
               "Without one, every algorithm is measured. For a KEM, it gives the microseconds\n"
               "of a key generation, an encapsulation and a decapsulation.\n",
    .example = "keylathe speed kalyna-128-128-ctr kalyna-256-256",
    .max_operands = SIZE_MAX,
    .flag_tables = {flags},
    .run = run,
};
