#include "cli/generate/export.h"

#include "base/console.h"
#include "cores/export/export.h"
#include "explore/size.h"

const kl_flag kl_export_flags[] = {
    {"export", 0, "FLOW", "add librelane, siliconcompiler, tinytapeout or vivado; may be repeated"},
    {"period", 0, "NS", "the clock period that an export asks for (default 20)"},
    {"tiles", 0, "SIZE", "Tiny Tapeout's size, such as 4x2 (default: predicted by synthesis)"},
    {0},
};

static const double shortest_period_ns = 0.1;
static const double longest_period_ns = 1e6;

typedef struct {
    bool wants[KL_EXPORT_FLOWS];
    kl_export_settings settings;
} export_job;

static bool read_flows(const kl_arguments *arguments, export_job *job, kl_error *error)
{
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const kl_given_flag *given = &arguments->flags.items[i];
        if (strcmp(given->flag->name, "export") == 0) {
            kl_export_flow flow;
            if (!kl_export_find(given->value, &flow, error)) {
                return false;
            }
            job->wants[flow] = true;
        }
    }
    return true;
}

static bool read_period(const kl_arguments *arguments, export_job *job, kl_error *error)
{
    if (job->wants[KL_EXPORT_TINYTAPEOUT] && kl_flag_given(arguments, "period")) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "--period cannot reach Tiny Tapeout's flow; set CLOCK_PERIOD in its "
                       "template's src/config.json instead");
    }
    double *period_ns = &job->settings.period_ns;
    return kl_flag_positive(arguments, "period", period_ns, error) &&
           ((*period_ns >= shortest_period_ns && *period_ns <= longest_period_ns) ||
            KL_FAIL(error, KL_BAD_INPUT, "--period is in ns, from %.1f to %.0f", shortest_period_ns,
                    longest_period_ns));
}

static bool read_tiles(const kl_arguments *arguments, export_job *job, kl_error *error)
{
    const char *size = kl_flag_text(arguments, "tiles");
    if (size && !job->wants[KL_EXPORT_TINYTAPEOUT]) {
        return KL_FAIL(error, KL_BAD_INPUT, "--tiles needs --export tinytapeout");
    }
    return !size || kl_tiles_find(size, &job->settings.tiles, error);
}

static bool predict_tiles(const kl_generated_core *core, kl_tile_choice *tiles, kl_error *error)
{
    kl_tell("Synthesising the core to predict its tiles; --tiles skips this.");
    double kge = 0;
    if (!kl_size_in_kge(&core->files, &kge, error) || !kl_tiles_predict(kge, tiles, error)) {
        return false;
    }
    kl_tell("Predicted: %s tiles, %.0f%% filled, from %.2f kGE on osu018.", tiles->name,
            100 * tiles->filled, kge);
    return true;
}

static bool add_exports(export_job *job, kl_generated_core *core, kl_error *error)
{
    for (kl_export_flow flow = 0; flow < KL_EXPORT_FLOWS; flow++) {
        if (job->wants[flow] && !kl_export_check(flow, core, error)) {
            return false;
        }
    }
    if (job->wants[KL_EXPORT_TINYTAPEOUT] && !job->settings.tiles.name &&
        !predict_tiles(core, &job->settings.tiles, error)) {
        return false;
    }
    for (kl_export_flow flow = 0; flow < KL_EXPORT_FLOWS; flow++) {
        if (job->wants[flow]) {
            kl_export_add(flow, &job->settings, core);
        }
    }
    return true;
}

bool kl_generate_with_exports(const kl_arguments *arguments, const kl_configuration *configuration,
                              const char *folder, bool force, kl_error *error)
{
    if (!configuration->core->build) {
        return KL_FAIL(error, KL_BAD_INPUT, "--export takes a single core, which %s is not",
                       configuration->core->name);
    }
    export_job job = {.settings.period_ns = KL_EXPORT_DEFAULT_PERIOD_NS};
    if (!read_flows(arguments, &job, error) || !read_period(arguments, &job, error) ||
        !read_tiles(arguments, &job, error)) {
        return false;
    }
    kl_generated_core core;
    const bool ok = kl_generate_core(configuration, "", &core, error) &&
                    add_exports(&job, &core, error) &&
                    kl_file_set_write(&core.files, folder, force, error);
    kl_generated_core_free(&core);
    for (kl_export_flow flow = 0; ok && flow < KL_EXPORT_FLOWS; flow++) {
        if (job.wants[flow]) {
            kl_tell("Wrote %s/%s, which is untested: that flow has never run it.", folder,
                    kl_export_names[flow]);
        }
    }
    return ok;
}
