/* The Verilog is verbatim, since tools recognise only certain forms. The nodes give it its ports,
 * and show the passes that each output is a register with non-linear logic before it. */
#include "rtl/block_memory.h"

#include "rtl/graph.h"
#include "rtl/kept_text.h"
#include "rtl/registers.h"
#include "rtl/verilog_expression.h"

static void add_ram_writes(kl_text *body, uint32_t width, uint32_t lanes)
{
    if (lanes == 1) {
        kl_text_add(body, "    if (write_i) words[write_address_i] <= write_data_i;\n");
        return;
    }
    for (uint32_t lane = 0; lane < lanes; lane++) {
        const uint32_t low = lane * (width / lanes);
        const uint32_t high = low + width / lanes - 1;
        kl_text_printf(
            body, "    if (write_i[%u]) words[write_address_i][%u:%u] <= write_data_i[%u:%u];\n",
            lane, high, low, high, low);
    }
}

static void add_ram_ports(kl_module *module, const kl_ram_shape *shape, uint32_t lanes)
{
    const uint32_t address_width = kl_index_width(shape->words);
    const kl_sig write = kl_input(module, "write", lanes);
    const kl_sig write_address = kl_input(module, "write_address", address_width);
    const kl_sig write_data = kl_input(module, "write_data", shape->width);
    const kl_sig read = kl_input(module, "read", 1);
    const kl_sig read_address = kl_input(module, "read_address", address_width);
    const kl_sig all = kl_concat(KL_SIGS(write, write_address, write_data, read, read_address));
    kl_output(module, "read_data",
              kl_registered("read_data", kl_repeat(kl_nonzero(all), shape->width)));
}

kl_module *kl_ram_module(kl_rtl *rtl, const kl_ram_shape *shape)
{
    kl_module *module = kl_module_find(rtl, shape->name);
    if (module) {
        return module;
    }
    module = kl_module_new(rtl, shape->name);
    const uint32_t lanes = KL_MAX(shape->lanes, 1U);
    kl_rtl_require(module, shape->width % lanes == 0, "%u bits do not make %u lanes", shape->width,
                   lanes);
    kl_module_describe(module,
                       "A RAM of %u words of %u bits, with a write port and a synchronous read "
                       "port. No result depends on reading a word in the cycle that writes it.",
                       shape->words, shape->width);
    add_ram_ports(module, shape, lanes);
    kl_text body = {0};
    kl_text_printf(&body,
                   "  (* ram_style = \"block\", no_rw_check *)\n"
                   "  reg [%u:0] words [0:%u];\n"
                   "  reg [%u:0] read_data_q;\n\n"
                   "  always @(posedge clk_i) begin\n",
                   shape->width - 1, shape->words - 1, shape->width - 1);
    add_ram_writes(&body, shape->width, lanes);
    kl_text_add(&body, "    if (read_i) read_data_q <= words[read_address_i];\n"
                       "  end\n\n"
                       "  assign read_data_o = read_data_q;\n");
    module->verbatim_body = kl_keep_text(rtl, &body);
    return module;
}

static void add_rom_contents(kl_text *body, const kl_rom_shape *shape)
{
    const uint32_t words = 1U << shape->address_width;
    kl_text_printf(body,
                   "  (* rom_style = \"block\" *)\n"
                   "  reg [%u:0] words [0:%u];\n\n"
                   "  initial begin\n",
                   shape->width - 1, words - 1);
    for (uint32_t address = 0; address < words; address++) {
        kl_text_printf(body, "    words[%u] = ", address);
        kl_verilog_constant(body, shape->width, shape->entries[address]);
        kl_text_add(body, ";\n");
    }
    kl_text_add(body, "  end\n");
}

static void add_rom_port(kl_module *module, kl_text *body, const kl_rom_shape *shape, uint32_t port)
{
    kl_rtl *rtl = module->rtl;
    const char *data = kl_rtl_format(rtl, "data%u", port);
    const kl_sig address =
        kl_input(module, kl_rtl_format(rtl, "address%u", port), shape->address_width);
    kl_output(module, data, kl_registered(data, kl_lookup(address, shape->entries, shape->width)));
    kl_text_printf(body,
                   "\n  reg [%u:0] %s_q;\n"
                   "  always @(posedge clk_i) begin\n"
                   "    %s%s_q <= words[address%u_i];\n"
                   "  end\n"
                   "  assign %s_o = %s_q;\n",
                   shape->width - 1, data, shape->has_enable ? "if (enable_i) " : "", data, port,
                   data, data);
}

kl_module *kl_rom_module(kl_rtl *rtl, const kl_rom_shape *shape)
{
    kl_module *module = kl_module_find(rtl, shape->name);
    if (module) {
        return module;
    }
    module = kl_module_new(rtl, shape->name);
    kl_module_describe(module, "A synchronous ROM, for an FPGA's block RAM.");
    kl_text body = {0};
    add_rom_contents(&body, shape);
    for (uint32_t port = 0; port < shape->ports; port++) {
        add_rom_port(module, &body, shape, port);
    }
    if (shape->has_enable) {
        kl_input(module, "enable", 1);
    }
    module->verbatim_body = kl_keep_text(rtl, &body);
    return module;
}
