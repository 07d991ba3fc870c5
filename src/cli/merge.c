/* keylathe merge: calls the shards' own command again, with the shards in place of its long part.
 */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "cli/commands.h"
#include "cli/shards/call.h"
#include "shard/set.h"

/* The commands that go through kl_do_work(). */
static const kl_call_recall divisible_commands[] = {
    {&kl_tvla_command, .operands_are_paths = true},
    {&kl_cpa_command, .operands_are_paths = true},
    {&kl_explore_command, .operands_are_paths = false},
    {&kl_fault_command, .operands_are_paths = true},
};

static const kl_flag result_flags[] = {
    {"output", 'o', "DIR", "write the results into this folder"},
    {"json", 0, NULL, "print the result as JSON"},
    {"jobs", 'j', "N", "how many cores to use (default: all)"},
    {0},
};

static const kl_flag input_flags[] = {
    {"inputs", 0, "DIR", "where the design or the trace files are, if they have moved"},
    {0},
};

static bool choose_command(const kl_shard_header *header, kl_call_recall *recall, kl_error *error)
{
    for (size_t i = 0; i < KL_COUNT(divisible_commands); i++) {
        if (strcmp(divisible_commands[i].command->name, header->command) == 0) {
            *recall = divisible_commands[i];
            return true;
        }
    }
    return KL_FAIL(error, KL_BAD_INPUT, "this release cannot merge shards of '%s'",
                   header->command);
}

static void pass_on_result_flags(const kl_arguments *own, const kl_command *command,
                                 kl_arguments *arguments)
{
    for (const kl_flag *flag = result_flags; flag->name; flag++) {
        if (kl_flag_given(own, flag->name)) {
            KL_PUSH(arguments->flags, (kl_given_flag){kl_command_flag(command, flag->name),
                                                      kl_flag_text(own, flag->name)});
        }
    }
}

static bool finish_run(const kl_arguments *own, const kl_shard_set *shards, kl_error *error)
{
    const kl_shard_header *header = kl_shard_set_header(shards);
    kl_call_recall recall;
    const char *inputs = kl_flag_text(own, "inputs");
    if (!choose_command(header, &recall, error)) {
        return false;
    }
    if (inputs && !kl_is_folder(inputs)) {
        return KL_FAIL(error, KL_BAD_INPUT, "--inputs takes a folder, and %s is none", inputs);
    }
    if (strcmp(header->release, KL_VERSION) != 0) {
        kl_warn("release %s made these shards, and release " KL_VERSION " draws the conclusions",
                header->release);
    }
    kl_arena arena = {0};
    recall.arena = &arena;
    recall.inputs = inputs;
    kl_arguments arguments = {.shards = shards};
    pass_on_result_flags(own, recall.command, &arguments);
    const bool ok = kl_recall_call(&recall, header->call, &arguments, error) &&
                    recall.command->run(&arguments, error);
    free(arguments.operands.items);
    free(arguments.flags.items);
    kl_arena_free(&arena);
    return ok;
}

static bool run_merge(const kl_arguments *arguments, kl_error *error)
{
    kl_shard_set *shards =
        kl_shard_set_open(arguments->operands.items, arguments->operands.count, error);
    const bool ok = shards && finish_run(arguments, shards, error);
    kl_shard_set_close(shards);
    return ok;
}

const kl_command kl_merge_command = {
    .name = "merge",
    .usage = "FILE|FOLDER... [-o DIR] [--json]",
    .summary = "make the result of a run from the shards that --shard wrote",
    .details = "Gives the result and the exit status of the same command without --shard. It\n"
               "refuses missing, doubled, mismatched and damaged shards. It opens the run's\n"
               "design or trace files again, and checks that they are the same.\n",
    .example = "keylathe merge shards -o leakage",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .flag_tables = {result_flags, input_flags},
    .run = run_merge,
};
