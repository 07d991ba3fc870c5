#include "cluster/script.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"

#define SCRIPT_NAME "job.sh"
/* The controller soon forgets a job, but the log keeps its status. */
#define STATUS_LINE "exit status "

/* Everything that a user wrote stands above this, in quoted variables. */
static const char script_body[] =
    "task=$(($1 + SLURM_ARRAY_TASK_ID + 1))\n"
    "until cd \"$working_folder\" && [ -e \"$run_folder/" SCRIPT_NAME "\" ]; do\n"
    "    [ \"$file_wait\" -gt 0 ] || exit \"$lacks_folder\"\n"
    "    file_wait=$((file_wait - 1))\n"
    "    sleep 1\n"
    "done\n"
    "log=$run_folder/task-$task-job-$SLURM_ARRAY_JOB_ID.log\n"
    "echo \"task $task on $SLURMD_NODENAME\" >>\"$log\" || exit \"$lacks_folder\"\n"
    "exec >>\"$log\" 2>&1\n"
    "status=$lacks_program\n"
    "if [ -x \"$program\" ]; then\n"
    "    run_task \"$task/$task_count\"\n"
    "    status=$?\n"
    "fi\n"
    "echo \"" STATUS_LINE "$status\"\n"
    "exit \"$status\"\n";

char *kl_script_path(const kl_task_array *array)
{
    return kl_path_join(array->run_folder, SCRIPT_NAME);
}

char *kl_task_log_path(const kl_task_array *array, uint32_t task, uint64_t job)
{
    return kl_format("%s/task-%u-job-%" PRIu64 ".log", array->run_folder, task + 1, job);
}

/* No line of the script may start with a user's text: sbatch would obey "#SBATCH" there, and
 * refuses a carriage return before a line feed. */
static void add_quoted(kl_text *script, const char *word)
{
    for (const char *line_end; (line_end = strchr(word, '\n')); word = line_end + 1) {
        char *line = kl_format("%.*s", (int)(line_end - word), word);
        kl_text_add_shell_word(script, line);
        kl_text_add(script, "\"$newline\"");
        free(line);
    }
    kl_text_add_shell_word(script, word);
}

static void add_variable(kl_text *script, const char *name, const char *value)
{
    kl_text_printf(script, "%s=", name);
    add_quoted(script, value);
    kl_text_add(script, "\n");
}

bool kl_compose_script(const kl_task_array *array, kl_text *script, kl_error *error)
{
    char *working_folder = getcwd(NULL, 0);
    if (!working_folder) {
        return KL_FAIL(error, KL_SYSTEM_FAILED, "cannot find the working folder: %s",
                       strerror(errno));
    }
    kl_text_add(script, "#!/bin/sh\nnewline='\n'\n");
    add_variable(script, "working_folder", working_folder);
    add_variable(script, "run_folder", array->run_folder);
    add_variable(script, "program", array->command[0]);
    kl_text_printf(script, "task_count=%u\nfile_wait=%u\nlacks_folder=%d\nlacks_program=%d\n",
                   array->task_count, array->settings.file_wait_seconds, KL_NODE_LACKS_FOLDER,
                   KL_NODE_LACKS_PROGRAM);
    kl_text_add(script, "run_task() {\n    \"$program\"");
    for (const char *const *word = array->command + 1; *word; word++) {
        kl_text_add(script, " ");
        add_quoted(script, *word);
    }
    kl_text_printf(script, " \"$1\"\n}\n%s", script_body);
    free(working_folder);
    return true;
}

/* Cuts the last line off the text. */
static const char *take_last_line(kl_text *text)
{
    if (text->length == 0) {
        return "";
    }
    text->bytes[--text->length] = '\0';
    const char *before = memrchr(text->bytes, '\n', text->length);
    text->length = before ? (size_t)(before + 1 - text->bytes) : 0;
    return text->bytes + text->length;
}

int kl_read_task_log(const char *path, kl_text *last_words)
{
    kl_text log = {0};
    kl_error absent;
    const bool is_whole =
        kl_read_file(path, &log, &absent) && log.length > 0 && log.bytes[log.length - 1] == '\n';
    const char *last = is_whole ? take_last_line(&log) : "";
    int status = -1;
    if (kl_starts_with(last, STATUS_LINE)) {
        status = (int)(strtoul(last + strlen(STATUS_LINE), NULL, 10) & 0xff);
        kl_text_add(last_words, take_last_line(&log));
    }
    kl_text_free(&log);
    return status;
}
