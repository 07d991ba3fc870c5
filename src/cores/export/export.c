#include "cores/export/export.h"

#include "cores/export/sources.h"
#include "cores/export/tinytapeout.h"
#include "cores/template.h"
#include "rtl/ports.h"

const char *const kl_export_names[KL_EXPORT_FLOWS] = {"librelane", "siliconcompiler", "tinytapeout",
                                                      "vivado"};

/* Of the period, for the logic outside each port. */
static const double outside_fraction = 0.2;

/* What the Verilog writer puts in a module that the flows must treat apart. */
static const char isolated_mark[] = "\n(* keep_hierarchy";
static const char clock_gate_mark[] = "\n(* keylathe_clock_gate";
static const char xilinx_lut_mark[] = " u_lut (\n";

bool kl_export_find(const char *name, kl_export_flow *flow, kl_error *error)
{
    kl_text names = {0};
    for (*flow = 0; *flow < KL_EXPORT_FLOWS && strcmp(name, kl_export_names[*flow]) != 0; ++*flow) {
        kl_text_add_item(&names, kl_export_names[*flow]);
    }
    const bool ok = *flow < KL_EXPORT_FLOWS ||
                    KL_FAIL(error, KL_BAD_INPUT, "there is no export '%s'; choose one of %s", name,
                            kl_text_string(&names));
    kl_text_free(&names);
    return ok;
}

bool kl_export_check(kl_export_flow flow, const kl_generated_core *core, kl_error *error)
{
    if (kl_has_source_with(core, clock_gate_mark)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s would build the clock gate's model from a loose latch and a gate, which "
                       "can glitch; choose clock_gating=off",
                       kl_export_names[flow]);
    }
    if (flow != KL_EXPORT_VIVADO && kl_has_source_with(core, xilinx_lut_mark)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "this core instantiates Xilinx's shift-register LUTs, which %s has no cells "
                       "for; leave out keys=lut or storage=srl, or export to vivado",
                       kl_export_names[flow]);
    }
    return flow != KL_EXPORT_TINYTAPEOUT || kl_tinytapeout_check(core, error);
}

/* All but the clock, as patterns for get_ports. */
static const char *input_patterns(const kl_generated_core *core)
{
    if (core->pins) {
        return kl_bus_input_patterns(&core->peripheral, core->pins);
    }
    const char *patterns = "rst_ni";
    for (const kl_port_shape *port = kl_module_inputs(core->product.top); port->name; port++) {
        patterns = kl_rtl_format(core->product.rtl, "%s %s_i%s", patterns, port->name,
                                 port->width > 1 ? "*" : "");
    }
    return patterns;
}

/* A flow that needs only a script and constraints. */
typedef struct {
    const char *script;
    const char *script_template; /* a Python template is no Python, so it has another name */
    const char *constraints;
    kl_list_style sources;
} scripted_flow;

static const scripted_flow scripted_flows[KL_EXPORT_FLOWS] = {
    [KL_EXPORT_LIBRELANE] = {"config.yaml",
                             "config.yaml",
                             "constraints.sdc",
                             {"  - dir::../rtl/", ".v", "\n"}},
    [KL_EXPORT_SILICONCOMPILER] = {"build.py",
                                   "build.py.in",
                                   "constraints.sdc",
                                   {"    \"", ".v\",", "\n"}},
    [KL_EXPORT_VIVADO] = {"build.tcl", "build.tcl", "constraints.xdc", {"    ", ".v", "\n"}},
};

static void add_scripted_flow(kl_export_flow flow, double period_ns, kl_generated_core *core)
{
    static const kl_list_style python_strings = {"    \"", "\",", "\n"};
    const scripted_flow *files = &scripted_flows[flow];
    const char *folder = kl_export_names[flow];
    kl_rtl *rtl = core->product.rtl;
    const bool is_isolated = kl_has_source_with(core, isolated_mark);
    const kl_field fields[] = {
        {"TOP", core->pins ? core->peripheral.top : kl_module_name(core->product.top)},
        {"CLOCK", core->pins ? core->peripheral.clock : "clk_i"},
        {"INPUTS", input_patterns(core)},
        {"PERIOD", kl_rtl_format(rtl, "%.3f", period_ns)},
        {"OUTSIDE", kl_rtl_format(rtl, "%.3f", period_ns * outside_fraction)},
        {"SOURCES", kl_list_modules(core, "", &files->sources)},
        {"ISOLATED", is_isolated ? kl_list_modules(core, isolated_mark, &python_strings) : NULL},
        {"IF_ISOLATED", kl_line_if(is_isolated)},
        {"IF_SERIAL", kl_line_if(core->peripheral.bus == KL_BUS_SERIAL)},
        {0},
    };
    kl_fill_template(kl_file_set_add(&core->files, "%s/%s", folder, files->script),
                     kl_rtl_format(rtl, "export/%s/%s", folder, files->script_template), fields);
    kl_fill_template(kl_file_set_add(&core->files, "%s/%s", folder, files->constraints),
                     kl_rtl_format(rtl, "export/%s/%s", folder, files->constraints), fields);
}

void kl_export_add(kl_export_flow flow, const kl_export_settings *settings, kl_generated_core *core)
{
    if (flow == KL_EXPORT_TINYTAPEOUT) {
        kl_tinytapeout_add(&settings->tiles, core);
    } else {
        add_scripted_flow(flow, settings->period_ns, core);
    }
}
