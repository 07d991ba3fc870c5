#include "soc/sources.h"

#include "cores/template.h"
#include "routines/catalogue.h"
#include "routines/settings.h"

/* Adds a routine's sources. `words` has two, of which the second may be NULL. */
static bool add_routine(kl_routine_product *program, const char *cpu, const char *const *words,
                        kl_error *error)
{
    kl_routine_product routine = {.cpu = kl_cpu_named(cpu, error)};
    const char *const all[] = {kl_arena_format(&routine.arena, "cpu=%s", cpu), words[0], words[1]};
    kl_configuration configuration;
    const bool ok =
        kl_routine_configure(&configuration, all, words[1] ? 3 : 2, &routine.arena, error) &&
        kl_routine_of(configuration.core)->build(&configuration, &routine, error);
    kl_file_set_copy(&program->files, "", &routine.files, "src/");
    kl_file_set_free(&routine.files);
    kl_arena_free(&routine.arena);
    return ok;
}

static bool add_software(const kl_soc_plan *plan, kl_routine_product *program, kl_error *error)
{
    static const char *const sneiken[] = {"routine=sneiken", "key=128"};
    if (plan->software && !(add_routine(program, "rv32i", plan->software->routine, error) &&
                            kl_routine_add_source(program, plan->software->source, error))) {
        return false;
    }
    return !plan->has_sneiken || (add_routine(program, "rv32i-sneik", sneiken, error) &&
                                  kl_routine_add_source(program, "soc/software_sneiken.c", error));
}

static uint32_t key_bytes_of(const kl_soc_plan *plan)
{
    return plan->task == KL_SOC_OPENS ? 0 : plan->core->peripheral.map.bytes[KL_REG_KEY];
}

static bool add_settings(const kl_soc_plan *plan, kl_routine_product *program, kl_error *error)
{
    const uint32_t block_bytes[KL_SOC_TASK_COUNT] = {
        [KL_SOC_BLOCKS] = plan->core->peripheral.block_bytes,
        [KL_SOC_HASH] = 1,
        [KL_SOC_KEYSTREAM] = 1,
    };
    const kl_setting settings[] = {
        {"SOC_KEY_BYTES", key_bytes_of(plan)},
        {"SOC_BLOCK_BYTES", block_bytes[plan->task]},
        {"SOC_DIGEST_BYTES",
         plan->task == KL_SOC_HASH ? plan->core->product.model.output_bytes : 0},
        {"SOC_HAS_SOFTWARE", plan->software != NULL},
        {"SOC_HAS_SNEIKEN", plan->has_sneiken},
        {0},
    };
    return kl_routine_add_settings(program, "soc/soc_config.h", settings, error);
}

static const char *block_call_of(const kl_peripheral *peripheral)
{
    if (peripheral->only_decrypts) {
        return "decrypt";
    }
    return peripheral->product->decrypts && !peripheral->is_unified ? "run" : "encrypt";
}

/* The calls of the driver. */
static void add_hardware(const kl_soc_plan *plan, kl_routine_product *program)
{
    const kl_peripheral *peripheral = &plan->core->peripheral;
    const char *name = kl_module_name(peripheral->product->top);
    const kl_field fields[] = {
        {"name", name},
        {"NAME", kl_driver_macro_prefix(peripheral)},
        {"CALL", block_call_of(peripheral)},
        {"DIGEST_BYTES",
         kl_arena_format(&program->arena, "%u", peripheral->product->model.output_bytes)},
        {0},
    };
    const bool is_shared = plan->task == KL_SOC_BLOCKS && peripheral->map.shares > 1;
    kl_text *text = kl_file_set_add(&program->files, "src/hardware.c");
    kl_fill_template(text, "soc/firmware/open.c.in", fields);
    if (key_bytes_of(plan) > 0 && !is_shared) {
        kl_fill_template(text, "soc/firmware/key.c.in", fields);
    }
    if (plan->task != KL_SOC_OPENS) {
        kl_fill_template(text,
                         kl_arena_format(&program->arena, "soc/firmware/%s%s.c.in",
                                         is_shared ? "shared_" : "", kl_soc_task_names[plan->task]),
                         fields);
    }
}

bool kl_soc_add_sources(const kl_soc_plan *plan, kl_file_set *files, kl_error *error)
{
    static const char *const fixed[] = {
        "soc/start.S",      "soc/main.c",       "soc/soc.h",
        "soc/console.h",    "soc/console.c",    "soc/engines.h",
        "support/string.h", "support/string.c", NULL,
    };
    kl_routine_product program = {0};
    add_hardware(plan, &program);
    const bool ok = kl_routine_add_sources(&program, fixed, error) &&
                    add_settings(plan, &program, error) && add_software(plan, &program, error);
    for (size_t i = 0; i < program.files.count; i++) {
        const kl_generated_file *file = &program.files.items[i];
        kl_text_add(kl_file_set_add(files, "firmware/%s", basename(file->name)),
                    kl_text_string(&file->content));
    }
    kl_file_set_free(&program.files);
    kl_arena_free(&program.arena);
    return ok;
}
