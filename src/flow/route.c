#include "flow/route.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "flow/cache.h"
#include "flow/tool.h"

/* Nothing here is synthesised, so the primitives that are routed are the ones that were counted. */
static const char join_script[] = "read_verilog -lib -nowb +/ice40/cells_sim.v\n"
                                  "read_verilog harness.v\n"
                                  "hierarchy -check -top keylathe_harness\n"
                                  "flatten\ndelete t:$scopeinfo\nwrite_json harness.json\n";

static const char harness_head[] =
    "module keylathe_harness(input clk, input serial_in, output serial_out);\n"
    "  wire [INPUTS:0] feed;\n"
    "  wire [OUTPUTS:0] result, folded;\n"
    "  assign feed[0] = serial_in;\n"
    "  assign folded[0] = feed[INPUTS];\n"
    "  assign serial_out = folded[OUTPUTS];\n"
    "  genvar i;\n"
    "  generate\n"
    "    for (i = 1; i <= INPUTS; i = i + 1) begin : drive\n"
    "      SB_DFF flop(.C(clk), .D(feed[i - 1]), .Q(feed[i]));\n"
    "    end\n"
    "    for (i = 1; i <= OUTPUTS; i = i + 1) begin : capture\n"
    "      wire sum;\n"
    "      SB_LUT4 #(.LUT_INIT(16'h0ff0))\n"
    "        lut(.I0(1'b0), .I1(1'b0), .I2(folded[i - 1]), .I3(result[i]), .O(sum));\n"
    "      SB_DFF flop(.C(clk), .D(sum), .Q(folded[i]));\n"
    "    end\n"
    "  endgenerate\n";

typedef struct {
    kl_text verilog;
    char seed[24];
} request;

/* Connects the ports by position, and returns how many logic cells the harness takes. */
static uint32_t add_harness(const kl_fpga_netlist *netlist, kl_text *verilog)
{
    const kl_design *design = netlist->design;
    const kl_source_module *top = &netlist->source->modules.items[netlist->source->top];
    kl_text connections = {0};
    uint32_t bits[2] = {0}; /* of inputs and of outputs */
    kl_source_port port;
    for (uint32_t position = 0; kl_hierarchy_port(top, position, &port); position++) {
        const bool is_clock = design->clock && strcmp(port.name, design->clock) == 0;
        kl_text_add_item(&connections, is_clock ? "clk" : port.is_output ? "result" : "feed");
        if (!is_clock) {
            kl_text_printf(&connections, "[%u +: %u]", bits[port.is_output] + 1, port.width);
            bits[port.is_output] += port.width;
        }
    }
    kl_text_printf(verilog, "%s  localparam INPUTS = %u, OUTPUTS = %u;\n", harness_head, bits[0],
                   bits[1]);
    kl_text_printf(verilog, "  \\%s core(%s);\nendmodule\n", design->top,
                   kl_text_string(&connections));
    kl_text_free(&connections);
    return bits[0] + bits[1];
}

/* nextpnr also finds no room for a cell of Yosys's own, which no device has. */
static bool says_too_large(const char *log)
{
    if (strstr(log, " type '$")) {
        return false;
    }
    return strstr(log, "ERROR: Unable to place") || strstr(log, "ERROR: Unable to find") ||
           strstr(log, "ERROR: Failed to expand region") || strstr(log, "ERROR: failed to place");
}

/* The report gives each clock as routed; the log also has estimates from before. */
static bool read_frequency(kl_scratch *scratch, kl_text *content, kl_error *error)
{
    kl_error ignored;
    json_t *report = kl_json_read(kl_scratch_path(scratch, "report.json"), &ignored);
    json_t *clocks = json_object_get(report, "fmax");
    const double mhz = kl_json_number(json_object_iter_value(json_object_iter(clocks)), "achieved");
    const size_t clock_count = json_object_size(clocks);
    json_decref(report);
    if (clock_count > 1) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the design has %zu clocks, so it has no single frequency; clock all of it "
                       "from the port that design.json names",
                       clock_count);
    }
    kl_text_printf(content, "%a", mhz);
    return mhz > 0 || kl_tool_failed(KL_TOOL_NEXTPNR, scratch, "it gave no frequency", error);
}

static bool run_nextpnr(void *context, kl_text *content, kl_error *error)
{
    const request *job = context;
    const char *const arguments[] = {
        "--hx8k",   "--package",           "ct256",  "--json", "harness.json",
        "--report", "report.json",         "--freq", "100",    "--seed",
        job->seed,  "--timing-allow-fail", NULL};
    kl_scratch scratch;
    kl_text log = {0};
    bool ok = kl_scratch_open(&scratch, error) &&
              kl_scratch_write(&scratch, "harness.v", job->verilog.bytes, error) &&
              kl_yosys_run(&scratch, join_script, &log, error) &&
              kl_tool_run(KL_TOOL_NEXTPNR, &scratch, arguments, &log, error) &&
              read_frequency(&scratch, content, error);
    if (!ok && says_too_large(kl_text_string(&log))) {
        kl_text_add(content, "0");
        scratch.keep = false;
        ok = true;
    }
    kl_text_free(&log);
    kl_scratch_close(&scratch);
    return ok;
}

static bool might_fit(const json_t *counts, uint32_t harness_cells)
{
    const double cells = KL_MAX(kl_json_number(counts, "luts"), kl_json_number(counts, "flops"));
    return cells + harness_cells <= KL_DEVICE_LOGIC_CELLS &&
           kl_json_number(counts, "brams") <= KL_DEVICE_BRAMS;
}

bool kl_route(const kl_fpga_netlist *netlist, uint64_t seed, kl_routing *routing, kl_error *error)
{
    request job = {0};
    snprintf(job.seed, sizeof job.seed, "%" PRIu64, seed % INT32_MAX);
    kl_text_add(&job.verilog, kl_text_string(&netlist->verilog));
    *routing = (kl_routing){.harness_cells = add_harness(netlist, &job.verilog)};
    bool ok = true;
    if (might_fit(netlist->counts, routing->harness_cells)) {
        kl_cache_key key = {.kind = "routed"};
        kl_text content = {0};
        ok = kl_tool_digest(KL_TOOL_NEXTPNR, job.seed, job.verilog.bytes, &key.digest, error) &&
             kl_cache_obtain(&key, run_nextpnr, &job, &content, error);
        routing->fmax_mhz = strtod(kl_text_string(&content), NULL);
        kl_text_free(&content);
    }
    kl_text_free(&job.verilog);
    return ok;
}
