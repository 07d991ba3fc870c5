/* Runs a module's Verilog in Icarus. Declared in waves.h. */
#include "support/waves.h"

#include <string.h>

#include "rtl/graph.h"
#include "rtl/ports.h"
#include "support/mapped_design.h"
#include "support/unit.h"
#include "support/verilog_tools.h"

/* Connects the ports to consecutive bits of `vector`, and returns how many they take. */
static uint32_t connect_ports(const kl_port_shape *ports, const char *suffix, const char *vector,
                              kl_text *connections)
{
    uint32_t bits = 0;
    for (; ports->name; ports++) {
        kl_text_printf(connections, "%s.%s%s(%s[%u +: %u])", connections->length > 0 ? ", " : "",
                       ports->name, suffix, vector, bits, ports->width);
        bits += ports->width;
    }
    return bits;
}

static void add_cycle(const kl_module *top, uint64_t seed, uint32_t cycle, kl_text *bench)
{
    kl_text_printf(bench, "    cycle(%d, 'b", reset_stimulus(cycle) != 0);
    for (size_t i = top->inputs.count; i-- > 0;) {
        const kl_module_port *port = &top->inputs.items[i];
        for (uint32_t bit = top->nodes.items[port->node].width; bit-- > 0;) {
            kl_text_add(bench, stimulus(seed, port->name, cycle, bit) & 1 ? "1" : "0");
        }
    }
    kl_text_add(bench, ");\n");
}

static const char *write_bench(const kl_module *top, uint64_t seed)
{
    const kl_implicit_ports implicit = kl_module_implicit_ports(top);
    kl_text connections = {0};
    const uint32_t inputs = connect_ports(kl_module_inputs(top), "_i", "in", &connections);
    const uint32_t outputs = connect_ports(kl_module_outputs(top), "_o", "out", &connections);
    kl_text_add(&connections, implicit.clock ? ", .clk_i(clk)" : "");
    kl_text_add(&connections, implicit.reset ? ", .rst_ni(rst_n)" : "");
    kl_text bench = {0};
    kl_text_printf(&bench,
                   "module bench;\n"
                   "  reg clk, rst_n;\n"
                   "  reg [%u:0] in;\n"
                   "  wire [%u:0] out;\n"
                   "  %s tested(%s);\n"
                   "  task cycle(input works, input [%u:0] values); begin\n"
                   "    #1 {clk, rst_n, in} = {1'b0, works, values};\n"
                   "    #1 $display(\"%%b\", out);\n"
                   "    clk = 1;\n"
                   "  end endtask\n"
                   "  initial begin\n",
                   inputs - 1, outputs - 1, top->name, connections.bytes, inputs - 1);
    for (uint32_t cycle = 0; cycle < WAVE_CYCLES; cycle++) {
        add_cycle(top, seed, cycle, &bench);
    }
    kl_text_add(&bench, "  end\nendmodule\n");
    const char *path = scratch_file("bench.v", bench.bytes);
    kl_text_free(&bench);
    kl_text_free(&connections);
    return path;
}

static void read_lines(const char *lines, waves result)
{
    const size_t line_length = result.width + 1;
    REQUIRE(strlen(lines) == WAVE_CYCLES * line_length);
    for (size_t cycle = RESET_CYCLES; cycle < WAVE_CYCLES; cycle++) {
        const char *line = lines + cycle * line_length;
        if (strspn(line, "01") < result.width) {
            fail_msg("Icarus gives %.*s in cycle %zu", (int)result.width, line, cycle);
        }
        for (uint32_t bit = 0; bit < result.width; bit++) {
            result.bits[cycle * result.width + bit] = line[result.width - 1 - bit] == '1';
        }
    }
}

waves run_icarus(const kl_module *top, uint64_t seed)
{
    const waves result = new_waves(top, 1);
    write_design(top);
    const char *bench = write_bench(top, seed);
    const char *program = scratch_path("bench.vvp");
    free(output_of((const char *const[]){"iverilog", "-g2005", "-o", program, bench,
                                         scratch_path("design.v"), NULL}));
    char *lines = output_of((const char *const[]){"vvp", "-n", program, NULL});
    read_lines(lines, result);
    free(lines);
    return result;
}
