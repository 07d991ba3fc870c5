#include "cores/generate.h"

#include <stdlib.h>

#include "base/letters.h"
#include "cores/bus/files/files.h"
#include "cores/bus/hardware/shell.h"
#include "cores/companions.h"
#include "cores/file_set.h"
#include "cores/keyed/companions.h"
#include "cores/streaming/companions.h"
#include "cores/template.h"
#include "rtl/kept_text.h"
#include "rtl/rename.h"
#include "rtl/verilog.h"

/* The command on one line, whatever characters its paths hold. */
static const char *printable_command(const kl_configuration *configuration, kl_rtl *rtl)
{
    kl_text command = {0};
    kl_configuration_add_command(configuration, &command);
    kl_replace_controls(command.bytes, '?');
    return kl_keep_text(rtl, &command);
}

/* Tools obey pragmas in comments, so the user's paths and keys stay out of the Verilog. So does the
 * bus, which changes nothing in the core's own files. */
static kl_configuration without_paths(kl_configuration configuration)
{
    for (uint32_t i = 0; i < configuration.core->option_count; i++) {
        const kl_option *option = &configuration.core->options[i];
        if (configuration.values[i] && !option->values && option->form != KL_OPTION_NUMBER) {
            configuration.values[i] = kl_option_placeholder(option);
        } else if (strcmp(option->name, "bus") == 0) {
            configuration.values[i] = NULL;
        }
    }
    return configuration;
}

static void describe_block_top(const kl_product *product)
{
    kl_module_describe(product->top, "%s", kl_timing_paragraph(product));
    kl_module_describe(product->top, "%s", kl_handshake_paragraph(product));
    kl_module_describe(product->top, "The reset is synchronous and active low. A value's first "
                                     "byte is its port's most significant.");
}

static const char *block_input_patterns(const kl_product *product)
{
    const char *randomness = product->seed_bits > 0     ? " seed_i*"
                             : product->random_bits > 0 ? " rand_i*"
                                                        : "";
    return kl_rtl_format(product->rtl, "rst_ni start_i%s%s %s %s%s",
                         product->key_load_cycles > 0 ? " key_load_i" : "",
                         product->encrypts && product->decrypts ? " decrypt_i" : "",
                         kl_share_ports(product, "key", "_i*", " "),
                         kl_share_ports(product, "block", "_i*", " "), randomness);
}

/* What depends on whether a core takes blocks on its ports, or streams words. */
typedef struct {
    void (*describe_top)(const kl_product *product);
    const char *(*input_patterns)(const kl_product *product);
    void (*write_testbench)(const kl_product *product, kl_text *text);
    void (*write_datasheet)(const kl_product *product, const char *command, kl_text *text);
} port_style;

static const port_style *style_of(const kl_product *product)
{
    static const port_style blocks = {describe_block_top, block_input_patterns, kl_write_testbench,
                                      kl_write_datasheet};
    static const port_style words = {kl_describe_stream_top, kl_stream_input_patterns,
                                     kl_write_stream_testbench, kl_write_stream_datasheet};
    static const port_style keyed = {describe_block_top, kl_keyed_inputs, kl_write_keyed_testbench,
                                     kl_write_datasheet};
    if (product->keyed) {
        return &keyed;
    }
    return kl_is_message_model(&product->model) ? &words : &blocks;
}

static void describe_top(const kl_product *product, const kl_configuration *configuration)
{
    const kl_configuration shown = without_paths(*configuration);
    const char *command = printable_command(&shown, product->rtl);
    kl_module_describe(product->top, "%s.", product->title);
    kl_module_describe(product->top, "Generated with: %s", command);
    kl_module_describe(product->top, "%s", product->architecture);
    style_of(product)->describe_top(product);
}

/* A design folder in the making. */
typedef struct {
    const kl_product *product;
    const kl_configuration *configuration;
    const kl_peripheral *peripheral; /* NULL without a bus, like the shell */
    const kl_module *shell;
    kl_file_set files;
    json_t *sources; /* the names of the Verilog files */
} draft;

static kl_text *add_source(draft *out, const char *module)
{
    kl_text *text = kl_file_set_add(&out->files, "rtl/%s.v", module);
    json_array_append_new(out->sources, json_string(out->files.items[out->files.count - 1].name));
    return text;
}

static void add_hierarchy(draft *out, const kl_module *top)
{
    size_t count = 0;
    const kl_module **modules = kl_module_hierarchy(top, &count);
    for (size_t i = 0; i < count; i++) {
        kl_verilog_module(modules[i], add_source(out, kl_module_name(modules[i])));
    }
    free(modules);
}

static void add_tool_files(draft *out, const kl_top *top)
{
    kl_text source_lines = {0};
    for (size_t i = 0; i < json_array_size(out->sources); i++) {
        kl_text_printf(&source_lines, "%s      - %s", i > 0 ? "\n" : "",
                       json_string_value(json_array_get(out->sources, i)));
    }
    const kl_field fields[] = {
        {"TOP", top->name},
        {"TITLE", out->product->title},
        {"VERSION", KL_VERSION},
        {"SOURCES", kl_text_string(&source_lines)},
        {"CLOCK", top->clock},
        {"INPUTS", top->inputs},
        {"IF_BUS", kl_line_if(out->peripheral)},
        {0},
    };
    kl_fill_template(kl_file_set_add(&out->files, "%s.sdc", top->name), "constraints.sdc", fields);
    kl_fill_template(kl_file_set_add(&out->files, "%s.core", top->name), "fusesoc.core", fields);
    kl_text_free(&source_lines);
}

static kl_top add_bare_top(draft *out)
{
    const kl_product *product = out->product;
    const char *name = kl_module_name(product->top);
    style_of(product)->write_testbench(product, kl_file_set_add(&out->files, "tb/%s_tb.v", name));
    return (kl_top){name, "clk_i", "rst_ni", style_of(product)->input_patterns(product), ""};
}

static kl_top add_bus_top(draft *out, const kl_top_pin *pins)
{
    const kl_peripheral *peripheral = out->peripheral;
    add_hierarchy(out, out->shell);
    kl_write_bus_top(peripheral, out->shell, add_source(out, peripheral->top));
    kl_add_bus_testbench(peripheral, pins, &out->files);
    kl_add_driver(peripheral, &out->files);
    return (kl_top){peripheral->top, peripheral->clock, peripheral->reset,
                    kl_bus_input_patterns(peripheral, pins), "u_core."};
}

static void add_files(draft *out, const kl_top_pin *pins)
{
    const kl_product *product = out->product;
    describe_top(product, out->configuration);
    add_hierarchy(out, product->top);
    const kl_top top = pins ? add_bus_top(out, pins) : add_bare_top(out);
    add_tool_files(out, &top);
    kl_text *datasheet = kl_file_set_add(&out->files, "datasheet.md");
    style_of(product)->write_datasheet(product, printable_command(out->configuration, product->rtl),
                                       datasheet);
    json_t *design = kl_start_design_json(product, &top, out->sources);
    if (pins) {
        kl_add_bus_sections(out->peripheral, pins, datasheet);
        kl_add_bus_members(out->peripheral, pins, design);
    } else {
        kl_add_port_members(product, design);
    }
    kl_finish_design_json(product, &top, out->configuration, design,
                          kl_file_set_add(&out->files, "design.json"));
}

static bool describe_product(const kl_configuration *configuration, kl_generated_core *core,
                             kl_error *error)
{
    draft out = {&core->product, configuration, .sources = json_array()};
    if (kl_bus_style_of(configuration) != KL_BUS_NONE) {
        core->peripheral = kl_peripheral_of(&core->product, kl_bus_style_of(configuration));
        out.peripheral = &core->peripheral;
        out.shell = kl_bus_shell(&core->peripheral);
    }
    const bool ok = kl_rtl_check(core->product.rtl, error);
    if (ok) {
        core->pins = out.peripheral ? kl_top_pins(out.peripheral, out.shell) : NULL;
        add_files(&out, core->pins);
    }
    core->files = out.files;
    json_decref(out.sources);
    return ok;
}

bool kl_generate_core(const kl_configuration *configuration, const char *prefix,
                      kl_generated_core *core, kl_error *error)
{
    *core = (kl_generated_core){.product = {.rtl = kl_rtl_new(), .protection.shares = 1}};
    if (!kl_configuration_check(configuration, error) ||
        !configuration->core->build(configuration, &core->product, error)) {
        return false;
    }
    kl_rtl_prefix_modules(core->product.rtl, prefix);
    return describe_product(configuration, core, error);
}

void kl_generated_core_free(kl_generated_core *core)
{
    kl_file_set_free(&core->files);
    kl_arena_free(&core->product.arena);
    if (core->product.rtl) {
        kl_rtl_free(core->product.rtl);
    }
}

/* The files of a core's or a system's folder. Free them even after a failure. */
static bool generate_files(const kl_configuration *configuration, kl_file_set *files,
                           kl_error *error)
{
    *files = (kl_file_set){0};
    if (configuration->core->add_files) {
        return kl_configuration_check(configuration, error) &&
               configuration->core->add_files(configuration, files, error);
    }
    kl_generated_core core;
    const bool ok = kl_generate_core(configuration, "", &core, error);
    *files = core.files;
    core.files = (kl_file_set){0};
    kl_generated_core_free(&core);
    return ok;
}

bool kl_generate(const kl_configuration *configuration, const char *folder, bool force,
                 kl_error *error)
{
    kl_file_set files;
    const bool ok = generate_files(configuration, &files, error) &&
                    kl_file_set_write(&files, folder, force, error);
    kl_file_set_free(&files);
    return ok;
}
