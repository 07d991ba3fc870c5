#include "cores/testchip/testchip.h"

#include "cores/bus/hardware/ports.h"
#include "cores/testchip/chip.h"
#include "rtl/clock_gating.h"
#include "rtl/verilog.h"

/* The cores of the Kalyna ASIC paper's chip, in the order of its Table X. */
static const char *const usual_cores[KL_MOST_CHIP_CORES] = {
    "aes,arch=compact,width=32",
    "kalyna,arch=serial1opr",
    "kalyna,arch=serial1col,function=unified",
    "kalyna,arch=serial1opr,function=unified",
    "kalyna,arch=serial1col,function=unified,protect=fomhidtdup",
};

/* The usual cores come all together, and only if the user names none. */
static const char *usual_core(const kl_configuration *configuration, const kl_option *option)
{
    for (size_t i = 0; i < KL_MOST_CHIP_CORES; i++) {
        if (configuration->values[i] && configuration->values[i] != usual_cores[i]) {
            return NULL;
        }
    }
    return usual_cores[option - configuration->core->options];
}

#define CORE_OPTION(name, help)                                                                    \
    {                                                                                              \
        (name), (help), .default_for = usual_core, .form = KL_OPTION_CORE                          \
    }

static const kl_option options[KL_MOST_CHIP_CORES] = {
    CORE_OPTION("core1", "a block cipher's core, as in kalyna,arch=compact,width=8; without any, "
                         "the 32-bit AES and the four Kalyna cores of the published chip"),
    CORE_OPTION("core2", "a second core"),
    CORE_OPTION("core3", "a third"),
    CORE_OPTION("core4", "a fourth"),
    CORE_OPTION("core5", "a fifth"),
    CORE_OPTION("core6", "a sixth"),
    CORE_OPTION("core7", "a seventh"),
    CORE_OPTION("core8", "an eighth"),
};

static bool check(const kl_configuration *configuration, kl_error *error)
{
    for (size_t i = 1; i < KL_MOST_CHIP_CORES; i++) {
        if (configuration->values[i] && !configuration->values[i - 1]) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "%s is given without %s; number the cores from 1, without a gap",
                           options[i].name, options[i - 1].name);
        }
    }
    return true;
}

static kl_module *serial_port(kl_rtl *rtl)
{
    kl_module *module = kl_module_new(rtl, "testchip_serial_port");
    const kl_sig refused = kl_input(module, "refused", 1);
    const kl_sig read_word = kl_input(module, "read_word", KL_BUS_WORD_BITS);
    const kl_access access = kl_add_serial_port(refused, read_word, kl_constant(module, 1, 0));
    kl_output(module, "write", access.write);
    kl_output(module, "read", access.read);
    kl_output(module, "address", access.address);
    kl_output(module, "word", access.word);
    kl_output(module, "byte_enables", access.byte_enables);
    return module;
}

/* The modules that cores have too. */
static bool add_borrowed_modules(kl_file_set *files, kl_error *error)
{
    static const char gate[] = "testchip_clock_gate";
    kl_rtl *rtl = kl_rtl_new();
    kl_gate_clocks(rtl, gate, 1);
    const kl_module *modules[] = {kl_module_find(rtl, gate), serial_port(rtl)};
    const bool ok = kl_rtl_check(rtl, error);
    for (size_t i = 0; ok && i < KL_COUNT(modules); i++) {
        kl_verilog_module(modules[i],
                          kl_file_set_add(files, "rtl/%s.v", kl_module_name(modules[i])));
    }
    kl_rtl_free(rtl);
    return ok;
}

static void add_templates(kl_testchip *chip, kl_file_set *files)
{
    static const char *const names[] = {
        "rtl/testchip.v",
        "rtl/testchip_bridge.v",
        "rtl/testchip_clock_switch.v",
        "rtl/testchip_controller.v",
        "rtl/testchip_registers.v",
        "rtl/testchip_synchroniser.v",
        "driver/testchip.c.in",
        "driver/testchip.h.in",
        "driver/testchip_internal.h.in",
        "driver/testchip_pins.c.in",
        "driver/testchip_tests.c.in",
        "sim/board.c.in",
        "sim/board.h.in",
        "sim/host.c.in",
        "sim/testchip_board.v",
        "sim/testchip_pulse_check.v",
        "Makefile.in",
        "datasheet.md",
        "testchip.sdc",
    };
    const kl_field *fields = kl_chip_fields(chip);
    for (size_t i = 0; i < KL_COUNT(names); i++) {
        const char *ending = strrchr(names[i], '.');
        const size_t length = strlen(names[i]) - (strcmp(ending, ".in") == 0 ? strlen(ending) : 0);
        kl_fill_template(kl_file_set_add(files, "%.*s", (int)length, names[i]),
                         kl_arena_format(&chip->arena, "testchip/%s", names[i]), fields);
    }
}

static void add_cores(kl_testchip *chip, kl_file_set *files)
{
    json_t *cores = json_array();
    for (uint32_t i = 0; i < chip->slot_count; i++) {
        const kl_chip_slot *slot = &chip->slots[i];
        const char *folder = kl_arena_format(&chip->arena, "cores/%s/", slot->name);
        kl_file_set_copy(files, folder, &slot->core.files, "");
        json_array_append_new(cores, json_pack("{s:s, s:o, s:s, s:i}", "folder", folder, "choice",
                                               kl_json_text(slot->choice), "title",
                                               slot->core.product.title, "cycles",
                                               (int)slot->core.product.cycles));
    }
    json_t *document = json_pack("{s:i, s:o}", "format", 1, "cores", cores);
    kl_json_format(kl_file_set_add(files, KL_TESTCHIP_FILE), document);
    json_decref(document);
}

static void add_source_list(kl_file_set *files)
{
    kl_text *list = kl_file_set_add(files, "sources.f");
    for (size_t i = 0; i < files->count; i++) {
        if (strstr(files->items[i].name, "rtl/")) {
            kl_text_printf(list, "%s\n", files->items[i].name);
        }
    }
}

static bool add_files(const kl_configuration *configuration, kl_file_set *files, kl_error *error)
{
    kl_testchip chip;
    const bool ok = kl_chip_fill(&chip, configuration, error) && add_borrowed_modules(files, error);
    if (ok) {
        add_templates(&chip, files);
        kl_write_chip_cores(&chip, kl_file_set_add(files, "driver/testchip_cores.c"));
        add_cores(&chip, files);
        add_source_list(files);
    }
    kl_chip_free(&chip);
    return ok;
}

const kl_core kl_testchip_system = {
    .name = "testchip",
    .summary = "a chip of several cores, with a serial port, two clocks and a host's driver",
    .options = options,
    .option_count = KL_COUNT(options),
    .check = check,
    .add_files = add_files,
};
