/* Runs the commands for a user's program. Sharing all their code keeps the results the same. */
#include <errno.h>
#include <locale.h>
#include <string.h>

#include "api/result.h"
#include "base/console.h"
#include "cli/command_line.h"
#include "cli/commands.h"
#include "cli/earlier_result.h"

typedef struct {
    const kl_command *command;
    const char *operand;          /* the core or the design folder, or NULL */
    const char *const *words;     /* the caller's, or NULL */
    const char *const *own_words; /* parsed last, so that they prevail */
} command_call;

static const kl_flag command_line_only[] = {
    {.name = "help"}, {.name = "shard"}, {.name = "executor"}, {0}};

static bool run_command(const command_call *call, kl_error *error)
{
    const kl_command *command = call->command;
    kl_arguments arguments = {0};
    if (call->operand) {
        KL_PUSH(arguments.operands, call->operand);
    }
    const bool ok =
        (!call->words || kl_parse_words(command, call->words, &arguments, error)) &&
        kl_parse_words(command, call->own_words, &arguments, error) &&
        kl_refuse_flags(&arguments, command_line_only, "is only for the keylathe command", error) &&
        kl_check_operands(command, &arguments, error) &&
        kl_run_minding_earlier_result(command, &arguments, kl_flag_text(&arguments, "output"),
                                      error);
    kl_arguments_free(&arguments);
    return ok;
}

static bool cannot_keep_output(kl_error *error)
{
    return KL_FAIL(error, KL_SYSTEM_FAILED, "cannot keep the output: %s", strerror(errno));
}

static bool close_stream(FILE *stream)
{
    const bool whole = stream && !ferror(stream);
    return stream && fclose(stream) == 0 && whole;
}

/* Keeps in the result what the command prints. */
static bool run_quietly(const command_call *call, kl_toolkit_result *result)
{
    size_t json_length = 0;
    size_t messages_length = 0;
    const kl_console console = {
        .results = open_memstream(&result->json, &json_length),
        .messages = open_memstream(&result->messages, &messages_length),
    };
    bool ok = console.results && console.messages;
    if (ok) {
        const kl_console former = kl_use_console(console);
        ok = run_command(call, &result->error);
        kl_use_console(former);
    }
    const bool has_results = close_stream(console.results);
    if (!close_stream(console.messages) || !has_results) {
        return cannot_keep_output(&result->error);
    }
    result->document = json_loads(result->json, JSON_ALLOW_NUL, NULL);
    return ok;
}

static kl_toolkit_result *make_call(const command_call *call)
{
    kl_toolkit_result *result = kl_alloc(1, sizeof *result);
    /* Under the caller's locale, 0.5 in a cell library might read as 0. */
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        kl_error_set(&result->error, KL_SYSTEM_FAILED, "cannot use the C locale: %s",
                     strerror(errno));
        return result;
    }
    const locale_t former = uselocale(plain);
    if (run_quietly(call, result)) {
        result->error = (kl_error){0};
    }
    uselocale(former);
    freelocale(plain);
    return result;
}

static kl_toolkit_result *analyse(const kl_command *command, const char *folder,
                                  const char *const *words)
{
    static const char *const as_json[] = {"--json", NULL};
    return make_call(&(command_call){command, folder, words, as_json});
}

const char *kl_toolkit_version(void)
{
    return KL_VERSION;
}

kl_toolkit_result *kl_toolkit_generate(const char *core, const char *folder,
                                       const char *const *words)
{
    const char *const into_folder[] = {"--output", folder, NULL};
    return make_call(&(command_call){&kl_generate_command, core, words, into_folder});
}

kl_toolkit_result *kl_toolkit_verify(const char *folder, const char *const *words)
{
    return analyse(&kl_verify_command, folder, words);
}

kl_toolkit_result *kl_toolkit_synth(const char *folder, const char *const *words)
{
    return analyse(&kl_synth_command, folder, words);
}

kl_toolkit_result *kl_toolkit_probe(const char *folder, const char *const *words)
{
    return analyse(&kl_probe_command, folder, words);
}

kl_toolkit_result *kl_toolkit_fault(const char *folder, const char *const *words)
{
    return analyse(&kl_fault_command, folder, words);
}

kl_toolkit_result *kl_toolkit_tvla(const char *folder, const char *const *words)
{
    return analyse(&kl_tvla_command, folder, words);
}

kl_toolkit_result *kl_toolkit_cpa(const char *folder, const char *const *words)
{
    return analyse(&kl_cpa_command, folder, words);
}
