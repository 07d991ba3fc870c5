#include "cores/export/tinytapeout.h"

#include "cores/export/sources.h"
#include "cores/keyed/spec.h"
#include "cores/template.h"
#include "design/serial_frame.h"

bool kl_tinytapeout_check(const kl_generated_core *core, kl_error *error)
{
    if (core->peripheral.bus != KL_BUS_SERIAL) {
        return KL_FAIL(
            error, KL_BAD_INPUT,
            "Tiny Tapeout has 24 pins, too few for this core's ports; choose bus=serial");
    }
    const uint32_t random_bits = kl_pin_width(core->pins, "rand_i");
    if (random_bits > 0) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "rand_i needs %u fresh random bits in every cycle, and Tiny Tapeout has no "
                       "source for them; leave out mask= and hide=",
                       random_bits);
    }
    const uint32_t seed_bits = kl_pin_width(core->pins, "seed_i");
    if (seed_bits > 0) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "seed_i needs %u secret random bits at every reset, and Tiny Tapeout has no "
                       "source for them; a constant seed would void the countermeasure, so leave "
                       "out mask= and hide=",
                       seed_bits);
    }
    return !(core->product.keyed && core->product.keyed->mode == KL_KEYS_FIXED) ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "Tiny Tapeout publishes every design, and so would publish the key; choose "
                   "keys=stored");
}

static const char *tiles_comment(const kl_tile_choice *tiles, kl_rtl *rtl)
{
    if (tiles->cells_um2 == 0) {
        return "As given with --tiles. Nothing has checked that the design fits.";
    }
    return kl_rtl_format(
        rtl, "Predicted, not placed: about %.0f um2 of sky130 cells, %.0f%% of these tiles.",
        tiles->cells_um2, 100 * tiles->filled);
}

static void add_sources(const kl_generated_core *core, kl_file_set *project)
{
    for (size_t i = 0; i < core->files.count; i++) {
        const kl_generated_file *file = &core->files.items[i];
        const char *module = kl_source_module(core, file);
        if (module) {
            kl_text_add(kl_file_set_add(project, "src/%s.v", module),
                        kl_text_string(&file->content));
        }
    }
}

/* The bus's own host and known answers, aimed at `board`. They lose their opening comments, which
 * speak of the design folder. */
static void add_bus_testbench(const kl_generated_core *core, const char *board, kl_text *text)
{
    kl_peripheral through_pins = core->peripheral;
    through_pins.top = board;
    kl_file_set bench = {0};
    kl_add_bus_testbench(&through_pins, core->pins, &bench);
    for (size_t i = 0; i < bench.count; i++) {
        const char *whole = kl_text_string(&bench.items[i].content);
        const char *body = strstr(whole, "\n`default_nettype");
        kl_text_add(text, body ? body : whole);
    }
    kl_file_set_free(&bench);
}

/* The project's page ends with the core's datasheet, which has the frames and the registers. */
static void add_page(const kl_generated_core *core, const kl_field *fields, kl_text *page)
{
    kl_fill_template(page, "export/tinytapeout/info.md", fields);
    kl_text_add(page, kl_text_string(kl_file_set_find(&core->files, "datasheet.md")));
}

void kl_tinytapeout_add(const kl_tile_choice *tiles, kl_generated_core *core)
{
    kl_rtl *rtl = core->product.rtl;
    const char *board = kl_rtl_format(rtl, "%s_board", core->peripheral.prefix);
    const bool has_alarm = kl_pin_width(core->pins, "alarm") > 0;
    const kl_field fields[] = {
        {"WRAPPER", kl_rtl_format(rtl, "tt_um_%s", core->peripheral.prefix)},
        {"BOARD", board},
        {"TOP", core->peripheral.top},
        {"TITLE", core->product.title},
        {"TILES", tiles->name},
        {"TILES_COMMENT", tiles_comment(tiles, rtl)},
        {"SOURCES", kl_list_modules(core, "", &(kl_list_style){"    - \"", ".v\"", "\n"})},
        {"MAKE_SOURCES", kl_list_modules(core, "", &(kl_list_style){"    ", ".v", " \\\n"})},
        {"SCK_DIVISOR", kl_rtl_format(rtl, "%d", 2 * KL_SERIAL_LEVEL_CYCLES)},
        {"IF_ALARM", kl_line_if(has_alarm)},
        {"IF_NO_ALARM", kl_line_if(!has_alarm)},
        {0},
    };
    kl_file_set project = {0};
    add_sources(core, &project);
    kl_fill_template(kl_file_set_add(&project, "src/project.v"), "export/tinytapeout/project.v",
                     fields);
    kl_fill_template(kl_file_set_add(&project, "info.yaml"), "export/tinytapeout/info.yaml",
                     fields);
    kl_fill_template(kl_file_set_add(&project, "test/Makefile"), "export/tinytapeout/Makefile",
                     fields);
    kl_text *testbench = kl_file_set_add(&project, "test/tb.v");
    kl_fill_template(testbench, "export/tinytapeout/tb.v", fields);
    add_bus_testbench(core, board, testbench);
    add_page(core, fields, kl_file_set_add(&project, "docs/info.md"));
    kl_file_set_copy(&core->files, "tinytapeout/", &project, "");
    kl_file_set_free(&project);
}
