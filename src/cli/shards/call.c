#include "cli/shards/call.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/name_list.h"
#include "cli/flags/given.h"

static const char *const setting_flags[] = {
    /* Synthesis and the power model */
    "pdk", "goal", "period", "flatten", "keep-gates", "no-keep-gates", "delays", "no-glitches",
    /* Simulated traces */
    "seed", "count", "no-masks", "cycles", "module", "samples-per-cycle", "noise", "leakage",
    "steps", "partial", "decrypt", "test", "key", "data",
    /* Trace files */
    "dataset", "column", "rows", "samples", "align", "align-window", "max-shift", "algorithm",
    /* Statistics */
    "order", "bivariate", "window", "no-locating", "model",
    /* Faults */
    "sites", "duration", "at-once", "watch", "no-shortcuts", "instructions",
    /* Sweeps */
    "fpga", "where", "assess", "faults", NULL};

static const char *const file_flags[] = {"liberty", "spef", "traces", NULL};
/* These also take "none", and "@" with a place inside the trace file. */
static const char *const field_flags[] = {"plaintexts", "ciphertexts", "keys", "groups", NULL};

bool kl_is_recorded_flag(const char *name)
{
    return kl_name_is_among(name, setting_flags) || kl_name_is_among(name, file_flags) ||
           kl_name_is_among(name, field_flags);
}

/* The --traces of a sweep is a number. */
static bool is_path(const kl_flag *flag, const char *value)
{
    return (kl_name_is_among(flag->name, file_flags) && strcmp(flag->value_name, "N") != 0) ||
           (kl_name_is_among(flag->name, field_flags) && value[0] != '@' &&
            strcmp(value, "none") != 0);
}

/* A path need not be UTF-8, as a JSON string must. */
static json_t *word_to_json(const char *word)
{
    json_t *string = json_string(word);
    return string ? string
                  : json_pack("{s:o}", "hex", kl_json_hex((const uint8_t *)word, strlen(word)));
}

json_t *kl_record_call(const kl_arguments *arguments)
{
    json_t *operands = json_array();
    for (size_t i = 0; i < arguments->operands.count; i++) {
        json_array_append_new(operands, word_to_json(arguments->operands.items[i]));
    }
    json_t *flags = json_array();
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const kl_given_flag *given = &arguments->flags.items[i];
        if (kl_is_recorded_flag(given->flag->name)) {
            json_t *value = given->flag->value_name ? word_to_json(given->value) : NULL;
            json_array_append_new(flags, json_pack("[s, o*]", given->flag->name, value));
        }
    }
    char *folder = getcwd(NULL, 0);
    json_t *call = json_pack("{s:o, s:o, s:o}", "folder", word_to_json(folder ? folder : "."),
                             "operands", operands, "flags", flags);
    free(folder);
    return call;
}

void kl_identify_flags(const kl_arguments *arguments, json_t *run)
{
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const kl_given_flag *given = &arguments->flags.items[i];
        if (kl_name_is_among(given->flag->name, setting_flags)) {
            char *name = kl_format("--%s", given->flag->name);
            json_object_set_new(run, name,
                                given->flag->value_name ? word_to_json(given->value) : json_true());
            free(name);
        }
    }
}

const kl_flag *kl_command_flag(const kl_command *command, const char *name)
{
    for (size_t i = 0; i < KL_MAX_FLAG_TABLES && command->flag_tables[i]; i++) {
        for (const kl_flag *flag = command->flag_tables[i]; flag->name; flag++) {
            if (strcmp(flag->name, name) == 0) {
                return flag;
            }
        }
    }
    return NULL;
}

/* NULL unless it is a word of at least one byte. Messages quote words, so none has an escape. */
static const char *word_of(const json_t *value, kl_arena *arena)
{
    const char *word = json_string_value(value);
    if (!word) {
        const char *digits = kl_json_string(value, "hex");
        const size_t length = strlen(digits) / 2;
        char *bytes = kl_arena_alloc(arena, length + 1, 1);
        word = kl_parse_hex(digits, (uint8_t *)bytes, length) ? bytes : "";
    }
    return *word && !strchr(word, '\033') ? word : NULL;
}

/* A pipe or a device could keep the merge waiting for ever. */
static bool is_input(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

static const char *input_in(const char *folder, const char *path, kl_arena *arena)
{
    char *joined = kl_path_join(folder, path);
    const char *found = is_input(joined) ? kl_arena_string(arena, joined) : NULL;
    free(joined);
    return found;
}

/* Tries ever shorter tails of the path, since it may have moved with only some of its folders. */
static const char *moved_input(const char *folder, const char *path, kl_arena *arena)
{
    const char *found = NULL;
    for (path += strspn(path, "/"); !found && *path; path += strspn(path, "/")) {
        found = input_in(folder, path, arena);
        path += strcspn(path, "/");
    }
    return found;
}

/* "." and ".." are found from every folder, but mean the shards' input only from their own. */
static bool is_found_everywhere(const char *path)
{
    return path[strspn(path, "./")] == '\0';
}

static bool is_current_folder(const char *folder)
{
    char *current = getcwd(NULL, 0);
    const bool is_same = current && strcmp(current, folder) == 0;
    free(current);
    return is_same;
}

static const char *find_input(const kl_call_recall *recall, const char *first_folder,
                              const char *path, kl_error *error)
{
    const char *found = recall->inputs ? moved_input(recall->inputs, path, recall->arena) : NULL;
    if (!found && is_found_everywhere(path) && !is_current_folder(first_folder)) {
        found = input_in(first_folder, path, recall->arena);
    }
    found = found ? found : input_in("", path, recall->arena);
    found = found ? found : input_in(first_folder, path, recall->arena);
    if (!found) {
        kl_error_set(error, KL_BAD_INPUT,
                     "the merge needs %s, which the shards were made from in %s; give the folder "
                     "that holds it now with --inputs DIR",
                     path, first_folder);
    }
    return found;
}

static bool refuse_call(kl_error *error)
{
    return KL_FAIL(error, KL_BAD_INPUT, "the record of the call in shard 1 is unsound");
}

static bool recall_flag(const kl_call_recall *recall, const char *folder, const json_t *pair,
                        kl_arguments *arguments, kl_error *error)
{
    const char *name = word_of(json_array_get(pair, 0), recall->arena);
    const char *value = word_of(json_array_get(pair, 1), recall->arena);
    if (!name) {
        return refuse_call(error);
    }
    const kl_flag *flag = kl_is_recorded_flag(name) ? kl_command_flag(recall->command, name) : NULL;
    if (!flag) {
        return KL_FAIL(error, KL_BAD_INPUT, "shard 1 asks for --%s, which no shard of %s may", name,
                       recall->command->name);
    }
    if ((value != NULL) != (flag->value_name != NULL)) {
        return refuse_call(error);
    }
    if (value && flag->value_name && is_path(flag, value)) {
        value = find_input(recall, folder, value, error);
        if (!value) {
            return false;
        }
    }
    KL_PUSH(arguments->flags, (kl_given_flag){flag, value});
    return true;
}

bool kl_recall_call(const kl_call_recall *recall, const json_t *call, kl_arguments *arguments,
                    kl_error *error)
{
    const char *folder = word_of(json_object_get(call, "folder"), recall->arena);
    const json_t *operands = json_object_get(call, "operands");
    const json_t *flags = json_object_get(call, "flags");
    if (!folder || json_array_size(operands) < recall->command->min_operands ||
        json_array_size(operands) > recall->command->max_operands) {
        return refuse_call(error);
    }
    for (size_t i = 0; i < json_array_size(operands); i++) {
        const char *word = word_of(json_array_get(operands, i), recall->arena);
        if (!word) {
            return refuse_call(error);
        }
        word = recall->operands_are_paths ? find_input(recall, folder, word, error) : word;
        if (!word) {
            return false;
        }
        KL_PUSH(arguments->operands, word);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(flags); i++) {
        ok = recall_flag(recall, folder, json_array_get(flags, i), arguments, error);
    }
    return ok;
}
