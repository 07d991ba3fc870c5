#include "soc/system.h"

#include "base/letters.h"
#include "cores/table.h"
#include "cores/template.h"
#include "soc/program.h"
#include "soc/sources.h"

static const char *const sizes[] = {"fit", "2", "4", "8", "16", "32", "64", "128", "256", NULL};

static const kl_option options[] = {
    {"core", "the core on AXI4-Lite, with its options, such as aes,arch=round",
     .default_value = "aes,arch=round", .form = KL_OPTION_CORE},
    {"sneik", "the two SNEIK instructions", kl_switch_names, .default_value = "off"},
    {"software", "the program also times our routines on the processor", kl_switch_names,
     .default_value = "on"},
    {"code_kib", "the code memory; fit is the least that holds the program", sizes,
     .default_value = "fit"},
    {"data_kib", "the data memory", sizes, .default_value = "fit"},
};

static const char *const templates[] = {
    "rtl/soc.v",         "rtl/soc_cpu.v",     "rtl/soc_decoder.v",
    "rtl/soc_operand.v", "rtl/soc_alu.v",     "rtl/soc_memory.v",
    "rtl/soc_uart.v",    "rtl/soc_devices.v", "rtl/soc_axi_master.v",
    "tb/soc_tb.v",       "tb/soc_main.cpp",   "datasheet.md",
};
static const char *const board_templates[] = {"fpga/soc_board.v", "fpga/soc_board.pcf"};

/* A system's folder in the making. */
typedef struct {
    const kl_configuration *configuration;
    kl_generated_core core;
    kl_soc_plan plan;
    kl_soc_program program;
    uint32_t code_kib;
    uint32_t data_kib;
    kl_arena arena;
} draft;

static bool generate_core(draft *out, kl_error *error)
{
    kl_configuration core;
    bool ok = kl_configuration_parse(&core, kl_configuration_value(out->configuration, "core"),
                                     &out->arena, error);
    if (ok && kl_configuration_value(&core, "bus") &&
        !kl_configuration_is(&core, "bus", "axi4-lite")) {
        ok = KL_FAIL(error, KL_BAD_INPUT, "the system's bus is axi4-lite; leave out bus=");
    }
    ok = ok && kl_configuration_assign(&core, "bus=axi4-lite", error) &&
         kl_configuration_complete(&core, error) && kl_generate_core(&core, "", &out->core, error);
    if (!ok) {
        kl_error_prefix(error, "core=");
    }
    return ok;
}

static bool choose_size(const draft *out, const char *option, size_t bytes, uint32_t *kib,
                        kl_error *error)
{
    uint32_t least = 2;
    while ((size_t)1024 * least < bytes) {
        least *= 2;
    }
    const uint32_t asked = kl_configuration_number(out->configuration, option);
    *kib = asked > 0 ? asked : least;
    return *kib >= least ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "%s=%u is too small for the program's %zu bytes; choose %u%s", option, asked,
                   bytes, least,
                   out->plan.software || out->plan.has_sneiken ? ", or software=off" : "");
}

static const char *number(draft *out, size_t value)
{
    return kl_arena_format(&out->arena, "%zu", value);
}

/* The highest bit of a port, or NULL for one of no width. */
static const char *top_bit(draft *out, uint32_t width)
{
    return width > 0 ? number(out, width - 1) : NULL;
}

static const char *command_of(draft *out)
{
    kl_text command = {0};
    kl_configuration_add_command(out->configuration, &command);
    char *line = kl_arena_string(&out->arena, kl_text_string(&command));
    kl_text_free(&command);
    kl_replace_controls(line, ' ');
    return line;
}

static void fill(draft *out, const char *name, const kl_field *fields, kl_file_set *files)
{
    kl_fill_template(kl_file_set_add(files, "%s", name),
                     kl_arena_format(&out->arena, "soc/%s", name), fields);
}

static void add_templates(draft *out, kl_file_set *files)
{
    const uint32_t rand_bits = kl_pin_width(out->core.pins, "rand_i");
    const uint32_t seed_bits = kl_pin_width(out->core.pins, "seed_i");
    const uint32_t random_bits = KL_MAX(rand_bits, seed_bits);
    const bool has_sneik = kl_configuration_is(out->configuration, "sneik", "on");
    const kl_field fields[] = {
        {"TITLE", out->core.product.title},
        {"COMMAND", command_of(out)},
        {"CORE_TOP", out->core.peripheral.top},
        {"SNEIK", number(out, has_sneik)},
        {"CODE_KIB", number(out, out->code_kib)},
        {"DATA_KIB", number(out, out->data_kib)},
        {"CODE_BITS", number(out, (size_t)__builtin_ctz(1024 * out->code_kib))},
        {"DATA_BITS", number(out, (size_t)__builtin_ctz(1024 * out->data_kib))},
        {"CODE_USED", number(out, out->program.code.length)},
        {"DATA_USED", number(out, out->program.data.length)},
        {"FLAGS", out->program.flags.bytes},
        {"LINK_FLAGS", out->program.link_flags.bytes},
        {"SOURCES", out->program.sources.bytes},
        {"RAND_TOP", top_bit(out, rand_bits)},
        {"SEED_TOP", top_bit(out, seed_bits)},
        {"RANDOM_TOP", top_bit(out, (random_bits + 31) / 32 * 32)},
        {"IF_RAND", kl_line_if(rand_bits > 0)},
        {"IF_SEED", kl_line_if(seed_bits > 0)},
        {"IF_RANDOM", kl_line_if(random_bits > 0)},
        {"IF_BOARD", kl_line_if(random_bits == 0)},
        {"IF_ALARM", kl_line_if(kl_pin_width(out->core.pins, "alarm") > 0)},
        {"IF_SNEIK", kl_line_if(has_sneik)},
        {0},
    };
    for (size_t i = 0; i < KL_COUNT(templates); i++) {
        fill(out, templates[i], fields, files);
    }
    for (size_t i = 0; random_bits == 0 && i < KL_COUNT(board_templates); i++) {
        fill(out, board_templates[i], fields, files);
    }
    kl_fill_template(kl_file_set_add(files, "Makefile"), "soc/Makefile.in", fields);
}

static void add_manifest(const draft *out, kl_file_set *files)
{
    json_t *manifest = json_pack(
        "{s:i, s:s, s:s, s:b, s:b, s:b, s:o}", "format", KL_SOC_FORMAT, "title",
        out->core.product.title, "task", kl_soc_task_names[out->plan.task], "decrypts",
        out->core.peripheral.only_decrypts, "software", out->plan.software != NULL, "sneiken",
        out->plan.has_sneiken, "options", kl_configuration_json(out->configuration));
    kl_json_format(kl_file_set_add(files, KL_SOC_MANIFEST), manifest);
    json_decref(manifest);
}

static bool add_program(draft *out, kl_file_set *files, kl_error *error)
{
    const kl_soc_program *program = &out->program;
    if (!kl_soc_add_sources(&out->plan, files, error) ||
        !kl_soc_compile(files, &out->program, error) ||
        !choose_size(out, "code_kib", program->code.length, &out->code_kib, error) ||
        !choose_size(out, "data_kib", program->data.length, &out->data_kib, error)) {
        return false;
    }
    kl_soc_write_linker_script(kl_file_set_add(files, "firmware/memory.ld"), out->code_kib,
                               out->data_kib);
    kl_soc_write_memory(kl_file_set_add(files, "code.hex"), &program->code, out->code_kib);
    kl_soc_write_memory(kl_file_set_add(files, "data.hex"), &program->data, out->data_kib);
    return true;
}

static bool add_files(const kl_configuration *configuration, kl_file_set *files, kl_error *error)
{
    draft out = {.configuration = configuration};
    bool ok = generate_core(&out, error);
    if (ok) {
        out.plan = kl_soc_plan_for(&out.core, kl_configuration_is(configuration, "software", "on"),
                                   kl_configuration_is(configuration, "sneik", "on"));
        kl_file_set_copy(files, "core/", &out.core.files, "");
        ok = add_program(&out, files, error);
    }
    if (ok) {
        add_templates(&out, files);
        add_manifest(&out, files);
    }
    kl_soc_program_free(&out.program);
    kl_generated_core_free(&out.core);
    kl_arena_free(&out.arena);
    return ok;
}

const kl_core kl_soc_system = {
    .name = "soc",
    .summary = "a RISC-V processor, memory and a UART, with a core on AXI4-Lite",
    .options = options,
    .option_count = KL_COUNT(options),
    .add_files = add_files,
};
