#include "cli/firmware_subject.h"

#include <string.h>

#include "base/file.h"
#include "base/name_list.h"
#include "cli/shards/work.h"

bool kl_names_firmware(const kl_arguments *arguments)
{
    return arguments->operands.count > 0 && kl_is_firmware_design(arguments->operands.items[0]);
}

static bool is_allowed(const char *name, const char *const *flags)
{
    static const kl_flag *const common[] = {kl_analysis_flags, kl_shard_flags, kl_round_flags};
    bool allowed = kl_name_is_among(name, flags);
    for (size_t i = 0; i < KL_COUNT(common); i++) {
        for (const kl_flag *flag = common[i]; flag->name; flag++) {
            allowed |= strcmp(flag->name, name) == 0;
        }
    }
    return allowed;
}

bool kl_check_firmware_flags(const kl_arguments *arguments, const char *const *flags,
                             kl_error *error)
{
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const char *name = arguments->flags.items[i].flag->name;
        if (is_allowed(name, flags)) {
            continue;
        }
        kl_text names = {0};
        for (; *flags; flags++) {
            kl_text_printf(&names, "--%s, ", *flags);
        }
        kl_error_set(error, KL_BAD_INPUT,
                     "--%s is for hardware; firmware takes %s--output, --json, --seed and --jobs",
                     name, kl_text_string(&names));
        kl_text_free(&names);
        return false;
    }
    return true;
}

static bool spares(const kl_arguments *arguments, const kl_analysis_settings *analysis,
                   const char *source, kl_error *error)
{
    static const char *const in_folder[] = {"result.json", "report.html", NULL};
    const char *saved = kl_flag_text(arguments, "save-traces");
    return kl_prepare_output(analysis, source, "", in_folder, error) &&
           (!saved || kl_check_spares_source(saved, source, error));
}

bool kl_firmware_subject_open(const char *command, const char *const *flags,
                              const kl_arguments *arguments, const kl_analysis_settings *analysis,
                              kl_firmware_subject *subject, kl_error *error)
{
    *subject = (kl_firmware_subject){.document = kl_json_result(command)};
    subject->settings = json_pack("{s:I}", "seed", (json_int_t)analysis->seed);
    json_object_set_new(subject->document, "settings", subject->settings);
    kl_target *target = &subject->target;
    if (!kl_check_firmware_flags(arguments, flags, error) ||
        !kl_target_open(target, arguments->operands.items[0], kl_flag_given(arguments, "no-masks"),
                        error)) {
        return false;
    }
    kl_target_describe(target, subject->document);
    return spares(arguments, analysis, target->design->path, error) &&
           spares(arguments, analysis, target->firmware->elf, error);
}

void kl_firmware_subject_close(kl_firmware_subject *subject)
{
    json_decref(subject->document);
    kl_target_close(&subject->target);
    kl_arena_free(&subject->arena);
}
