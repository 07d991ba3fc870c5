/* The top module: a shell and a core, with the port names that the bus's tools expect. Declared in
 * files.h. */
#include "cores/bus/files/files.h"

#include "base/letters.h"
#include "base/wrap.h"
#include "rtl/ports.h"

static const char *with_prefix(const kl_peripheral *peripheral, const char *prefix,
                               const char *name)
{
    return kl_rtl_format(peripheral->rtl, "%s%s", prefix, name);
}

static bool faces_core(const char *port)
{
    return kl_starts_with(port, "to_") || kl_starts_with(port, "from_");
}

static bool is_driven(const kl_peripheral *peripheral, const kl_module *shell, const char *input)
{
    return kl_port_width(kl_module_outputs(shell), with_prefix(peripheral, "to_", input)) > 0;
}

/* Pins of one interface stand together, and then the rest. */
static size_t rank_of(const char *pin)
{
    static const char *const groups[] = {"s_axi_aw", "s_axi_w", "s_axi_b", "s_axi_ar", "s_axi_r",
                                         "s_apb_",   "spi_",    "s_axis_", "m_axis_",  ""};
    size_t rank = 0;
    while (!kl_starts_with(pin, groups[rank])) {
        rank++;
    }
    return rank;
}

static void insert_pin(kl_top_pin *pins, size_t *count, kl_top_pin pin)
{
    size_t at = (*count)++;
    for (; at > 0 && rank_of(pins[at - 1].name) > rank_of(pin.name); at--) {
        pins[at] = pins[at - 1];
    }
    pins[at] = pin;
}

static size_t count_ports(const kl_port_shape *ports)
{
    size_t count = 0;
    while (ports[count].name) {
        count++;
    }
    return count;
}

const kl_top_pin *kl_top_pins(const kl_peripheral *peripheral, const kl_module *shell)
{
    const kl_port_shape *lists[] = {kl_module_inputs(shell), kl_module_outputs(shell)};
    const kl_port_shape *core = kl_module_inputs(peripheral->product->top);
    kl_top_pin *pins = kl_rtl_alloc(
        peripheral->rtl, count_ports(lists[0]) + count_ports(lists[1]) + count_ports(core) + 1,
        sizeof *pins);
    size_t count = 0;
    for (size_t side = 0; side < KL_COUNT(lists); side++) {
        for (const kl_port_shape *port = lists[side]; port->name; port++) {
            if (!faces_core(port->name)) {
                insert_pin(pins, &count, (kl_top_pin){port->name, port->width, side == 1});
            }
        }
    }
    for (const kl_port_shape *port = core; port->name; port++) {
        if (!is_driven(peripheral, shell, port->name)) {
            const char *name = with_prefix(peripheral, port->name, "_i");
            insert_pin(pins, &count, (kl_top_pin){name, port->width, false});
        }
    }
    return pins;
}

const char *kl_bus_input_patterns(const kl_peripheral *peripheral, const kl_top_pin *pins)
{
    const char *patterns = peripheral->reset;
    for (; pins->name; pins++) {
        if (!pins->is_output) {
            patterns = kl_rtl_format(peripheral->rtl, "%s %s%s", patterns, pins->name,
                                     pins->width > 1 ? "*" : "");
        }
    }
    return patterns;
}

static void add_range(kl_text *text, uint32_t width)
{
    if (width > 1) {
        kl_text_printf(text, "[%u:0] ", width - 1);
    }
}

/* Vivado infers AXI from the names alone, but needs these for APB. */
static void add_interface_attribute(kl_text *text, const char *pin)
{
    static const struct {
        const char *name, *type;
    } interfaces[] = {{"s_axis", "axis"}, {"m_axis", "axis"}, {"s_axi", "aximm"}, {"s_apb", "apb"}};
    for (size_t i = 0; i < KL_COUNT(interfaces); i++) {
        if (kl_starts_with(pin, interfaces[i].name)) {
            kl_text_printf(text, "  (* X_INTERFACE_INFO = \"xilinx.com:interface:%s:1.0 %s ",
                           interfaces[i].type, interfaces[i].name);
            kl_text_add_capitals(text, pin + strlen(interfaces[i].name) + 1);
            kl_text_add(text, "\" *)\n");
            return;
        }
    }
    if (strcmp(pin, "irq") == 0) {
        kl_text_add(text,
                    "  (* X_INTERFACE_INFO = \"xilinx.com:signal:interrupt:1.0 irq INTERRUPT\" *)\n"
                    "  (* X_INTERFACE_PARAMETER = \"SENSITIVITY LEVEL_HIGH\" *)\n");
    }
}

static void add_clock_and_reset(const kl_peripheral *peripheral, kl_text *text)
{
    const char *buses = peripheral->has_streams         ? "ASSOCIATED_BUSIF s_axi:s_axis:m_axis, "
                        : peripheral->bus == KL_BUS_APB ? "ASSOCIATED_BUSIF s_apb, "
                        : peripheral->bus == KL_BUS_AXI4_LITE ? "ASSOCIATED_BUSIF s_axi, "
                                                              : "";
    kl_text_printf(text,
                   "  (* X_INTERFACE_INFO = \"xilinx.com:signal:clock:1.0 %s CLK\" *)\n"
                   "  (* X_INTERFACE_PARAMETER = \"%sASSOCIATED_RESET %s\" *)\n"
                   "  input  wire %s,\n",
                   peripheral->clock, buses, peripheral->reset, peripheral->clock);
    kl_text_printf(text,
                   "  (* X_INTERFACE_INFO = \"xilinx.com:signal:reset:1.0 %s RST\" *)\n"
                   "  (* X_INTERFACE_PARAMETER = \"POLARITY ACTIVE_LOW\" *)\n"
                   "  input  wire %s,\n",
                   peripheral->reset, peripheral->reset);
}

static void add_interface(const kl_peripheral *peripheral, const kl_module *shell, kl_text *text)
{
    kl_text_printf(text, "module %s (\n", peripheral->top);
    add_clock_and_reset(peripheral, text);
    for (const kl_top_pin *pin = kl_top_pins(peripheral, shell); pin->name; pin++) {
        add_interface_attribute(text, pin->name);
        kl_text_printf(text, "  %s wire ", pin->is_output ? "output" : "input ");
        add_range(text, pin->width);
        kl_text_printf(text, "%s%s\n", pin->name, pin[1].name ? "," : "");
    }
    kl_text_add(text, ");\n\n");
}

static const char *core_output_wire(const kl_peripheral *peripheral, const kl_module *shell,
                                    const char *output)
{
    const char *wire = with_prefix(peripheral, "from_", output);
    return kl_port_width(kl_module_inputs(shell), wire) > 0
               ? wire
               : with_prefix(peripheral, "unused_", output);
}

static void add_wire(kl_text *text, const char *name, uint32_t width)
{
    kl_text_add(text, "  wire ");
    add_range(text, width);
    kl_text_printf(text, "%s;\n", name);
}

static void add_shell(const kl_peripheral *peripheral, const kl_module *shell, kl_text *text)
{
    kl_text_printf(text, "\n  %s u_shell (\n    .clk_i(%s),\n    .rst_ni(%s)",
                   kl_module_name(shell), peripheral->clock, peripheral->reset);
    for (const kl_port_shape *port = kl_module_inputs(shell); port->name; port++) {
        kl_text_printf(text, ",\n    .%s_i(%s)", port->name, port->name);
    }
    for (const kl_port_shape *port = kl_module_outputs(shell); port->name; port++) {
        kl_text_printf(text, ",\n    .%s_o(%s)", port->name, port->name);
    }
    kl_text_add(text, "\n  );\n");
}

static void add_core(const kl_peripheral *peripheral, const kl_module *shell, kl_text *text)
{
    const kl_module *core = peripheral->product->top;
    kl_text_printf(text, "\n  %s u_core (\n    .clk_i(%s),\n    .rst_ni(%s)", kl_module_name(core),
                   peripheral->clock,
                   is_driven(peripheral, shell, "reset_n") ? "to_reset_n" : peripheral->reset);
    for (const kl_port_shape *port = kl_module_inputs(core); port->name; port++) {
        const bool is_inner = is_driven(peripheral, shell, port->name);
        kl_text_printf(text, ",\n    .%s_i(%s%s%s)", port->name, is_inner ? "to_" : "", port->name,
                       is_inner ? "" : "_i");
    }
    for (const kl_port_shape *port = kl_module_outputs(core); port->name; port++) {
        kl_text_printf(text, ",\n    .%s_o(%s)", port->name,
                       core_output_wire(peripheral, shell, port->name));
    }
    kl_text_add(text, "\n  );\n");
}

void kl_write_bus_top(const kl_peripheral *peripheral, const kl_module *shell, kl_text *text)
{
    kl_text_add_wrapped(text, "// ", "// ",
                        kl_rtl_format(peripheral->rtl,
                                      "%s, with bus=%s. The datasheet lists the registers. The "
                                      "reset is synchronous and active low.",
                                      peripheral->product->title,
                                      kl_any_bus_names[peripheral->bus]));
    kl_text_add(text, "\n`default_nettype none\n\n");
    add_interface(peripheral, shell, text);
    for (const kl_port_shape *port = kl_module_outputs(shell); port->name; port++) {
        if (faces_core(port->name)) {
            add_wire(text, port->name, port->width);
        }
    }
    for (const kl_port_shape *port = kl_module_outputs(peripheral->product->top); port->name;
         port++) {
        add_wire(text, core_output_wire(peripheral, shell, port->name), port->width);
    }
    add_shell(peripheral, shell, text);
    add_core(peripheral, shell, text);
    kl_text_add(text, "\nendmodule\n\n`default_nettype wire\n");
}
