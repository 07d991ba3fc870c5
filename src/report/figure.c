#include "report/figure.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const kl_figure figures[] = {
    {"area_kge", "Area", "kGE",
     "Cell area in thousands of the library's NAND2 gates, without wiring.", "Smallest", false},
    {"area_um2", "Area", "µm²", "The sum of the cells' areas, without wiring.", NULL, false},
    {"luts", "Area", "LUTs",
     "Look-up tables after mapping, without route-throughs; not packed slices.", "Smallest", false},
    {"die_um2", "Die", "µm²", "The core with its margin, without pads.", NULL, false},
    {"die_width_um", "Die width", "µm", "Along the rows of cells.", NULL, false},
    {"die_height_um", "Die height", "µm", "Across the rows.", NULL, false},
    {"liberty_area_um2", "Liberty area", "µm²", "By the areas that synthesis uses.", NULL, false},
    {"density_percent", "Density", "%", "How much of the core the cells cover.", NULL, false},
    {"wire_um", "Wires", "µm", "The length of all signal wires.", NULL, false},
    {"drc_errors", "DRC errors", "", "Places where a design rule is broken.", NULL, false},
    {"lvs_match", "LVS match", "", "Whether the wires join what the netlist joins.", NULL, false},
    {"setup_slack_ns", "Setup slack", "ns", "Time to spare on the slowest path.", NULL, true},
    {"hold_slack_ns", "Hold slack", "ns", "Time to spare on the quickest path.", NULL, true},
    {"cells", "Cells", "", "Standard cells in the netlist.", NULL, false},
    {"flops", "Flops", "", "Flip-flops in the netlist.", NULL, false},
    {"brams", "Block RAMs", "", "Block memories, which the area leaves out.", NULL, false},
    {"dsps", "DSPs", "", "Multiplier blocks, which the area leaves out.", NULL, false},
    {"memory_bits", "Memory", "bits", "Large memories, which the area leaves out.", NULL, false},
    {"cycles", "Cycles", "", "Clock cycles from the start of a block to its result.",
     "Fewest cycles", false},
    {"interval_cycles", "Interval", "cycles",
     "From one block's start to the next one's, back to back.", "Shortest interval", false},
    {"delay_ns", "Delay", "ns", "The shortest clock period, by static timing.", NULL, false},
    {"clock_period_ns", "Clock period", "ns",
     "Behind latency, power and slack. Before layout, a period that is missed gives way to the "
     "delay.",
     NULL, false},
    {"fmax_mhz", "Clock", "MHz", "The highest clock frequency, as the router reports it.", NULL,
     true},
    {"latency_ns", "Latency", "ns",
     "Cycles times the clock period, under a key that is already loaded.", "Lowest latency", false},
    {"power_mw", "Power", "mW", "Mean power at that clock period, with blocks back to back.", NULL,
     false},
    {"energy_pj", "Energy", "pJ",
     "Energy for one block, from the toggles of a gate-level simulation.", "Least energy", false},
    {"energy_pj_per_bit", "Energy a bit", "pJ",
     "Energy divided by the bits of a block, to compare ciphers whose blocks differ.", NULL, false},
    {"key_load_cycles", "Key load", "cycles",
     "Once a key, in cores that store round keys. Latency and throughput leave it out.", NULL,
     false},
    {"key_load_pj", "Key load", "pJ",
     "Once a key, in cores that store round keys. The energy of a block leaves it out.", NULL,
     false},
    {"throughput_mbps", "Throughput", "Mbit/s",
     "With blocks back to back, under a key that is already loaded.", "Highest throughput", true},
    {"throughput_per_kge", "Efficiency", "Mbit/s/kGE", "Throughput divided by area.",
     "Most throughput per area", true},
    {"throughput_per_lut", "Efficiency", "Mbit/s/LUT", "Throughput divided by area.",
     "Most throughput per area", true},
    {"flash_bytes", "Flash", "bytes",
     "Code, constants and first values in the whole ELF file, with any set-up.", "Smallest", false},
    {"code_bytes", "Code", "bytes", "Executable sections, with any tables inside them.", NULL,
     false},
    {"constant_bytes", "Constants", "bytes", "Read-only sections that are not executable.", NULL,
     false},
    {"data_bytes", "Data", "bytes", "Global variables.", NULL, false},
    {"work_bytes", "Work", "bytes", "Buffers that the caller provides, such as for round keys.",
     NULL, false},
    {"stack_bytes", "Stack", "bytes", "The deepest that one call of the entry went.", "Least stack",
     false},
    {"bytes", "A call", "bytes", "What one call processes.", NULL, false},
    {"cycles_per_byte", "Time", "cycles/byte",
     "The slowest call's cycles, without any set-up, over its bytes.", "Fastest", false},
    {"instructions", "Instructions", "", "How many the longest call ran.", NULL, false},
    {"instructions_per_byte", "Instructions", "a byte", "Those over the bytes of a call.", NULL,
     false},
    {"random_words", "Random", "words", "Loads from the source of random words in one call.", NULL,
     false},
    {"constant_time", "Constant time", "",
     "Whether no path, address or duration was found to depend on secrets.", NULL, false},
    {"leaks", "Leak found", "",
     "Whether the test found leakage. Finding none shows only that so many traces were too few.",
     NULL, false},
    {"max_t", "Max |t|", "", "The largest value of Welch's t over all samples.", NULL, false},
    {"traces", "Traces", "", "How many power traces the result rests on.", NULL, false},
    {"snr", "SNR", "", "The variance between the values of a known byte, over that within them.",
     NULL, false},
    {"model_snr", "Model SNR", "", "The variance that the model explains, over the rest.", NULL,
     false},
    {"escaped", "Escaped", "", "Faults that brought a wrong value out.", NULL, false},
    {"injected", "Faults", "", "How many faults were tried.", NULL, false},
    {"exhaustive", "Exhaustive", "",
     "Whether every site was tried in every cycle, and not a sample.", NULL, false},
};

kl_figure kl_figure_of(const char *key)
{
    for (size_t i = 0; i < KL_COUNT(figures); i++) {
        if (strcmp(figures[i].key, key) == 0) {
            return figures[i];
        }
    }
    return (kl_figure){key, key, "", "", NULL, false};
}

kl_short_text kl_figure_title(const kl_figure *figure)
{
    kl_short_text title;
    snprintf(title.text, sizeof title.text, "%s%s%s%s", figure->label, *figure->unit ? " (" : "",
             figure->unit, *figure->unit ? ")" : "");
    return title;
}

static kl_short_text with_separators(const char *digits)
{
    kl_short_text number = {{0}};
    const size_t sign = digits[0] == '-';
    const size_t whole = strcspn(digits, ".");
    size_t length = 0;
    for (size_t i = 0; digits[i] && length + 2 < sizeof number.text; i++) {
        if (i > sign && i < whole && (whole - i) % 3 == 0) {
            number.text[length++] = ',';
        }
        number.text[length++] = digits[i];
    }
    return number;
}

kl_short_text kl_round_number(double value)
{
    /* The factor keeps 9.996 from becoming "10.00". */
    const double magnitude = value == 0 ? 2 : floor(log10(fabs(value) * 1.0005));
    char digits[sizeof(kl_short_text)];
    snprintf(digits, sizeof digits, "%.*f", (int)fmin(fmax(2 - magnitude, 0), 12), value);
    return with_separators(digits);
}

static bool ends_sentence(const kl_text *text)
{
    return text->length > 0 && text->bytes[text->length - 1] == '.';
}

static void add_value(kl_text *text, const json_t *value)
{
    if (json_is_string(value)) {
        kl_text_add(text, json_string_value(value));
    } else if (json_is_integer(value)) {
        char digits[sizeof(kl_short_text)];
        snprintf(digits, sizeof digits, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        kl_text_add(text, with_separators(digits).text);
    } else if (json_is_real(value)) {
        kl_text_add(text, kl_round_number(json_real_value(value)).text);
    } else if (json_is_boolean(value)) {
        kl_text_add(text, json_is_true(value) ? "yes" : "no");
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (i > 0) {
            kl_text_add(text, ends_sentence(text) ? " " : "; ");
        }
        add_value(text, json_array_get(value, i));
    }
    const char *separator = "";
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach((json_t *)value, key, member)
    {
        kl_text_printf(text, "%s%s=", separator, key);
        add_value(text, member);
        separator = " ";
    }
}

char *kl_value_text(const json_t *value)
{
    kl_text text = {0};
    add_value(&text, value);
    char *copy = kl_format("%s", kl_text_string(&text));
    kl_text_free(&text);
    return copy;
}
