#include "flow/fpga.h"

#include <stdlib.h>
#include <string.h>

#include "flow/cache.h"
#include "flow/elaborate.h"
#include "flow/fpga_primitives.h"
#include "flow/tool.h"

typedef struct {
    const kl_fpga_family *family;
    kl_text rtlil;
    kl_text script;
} request;

static bool add_design(const kl_hierarchy *source, kl_text *rtlil, kl_error *error)
{
    const char **ids = kl_alloc(source->modules.count, sizeof *ids);
    for (size_t i = 0; i < source->modules.count; i++) {
        ids[i] = source->modules.items[i].id;
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < source->modules.count; i++) {
        const kl_source_module *module = &source->modules.items[i];
        if (module->clock_gate) {
            ok = KL_FAIL(error, KL_BAD_INPUT,
                         "%s: %s is a clock gate, which an FPGA cannot build from logic without "
                         "skew and glitches on the clock; its flip-flops have enable inputs "
                         "instead, so do without clock gating",
                         module->place, module->name);
        } else if (module->blackbox) {
            kl_hierarchy_add_stub(module, module->id, rtlil);
        } else {
            kl_text_add(rtlil, module->keep_hierarchy ? "attribute \\keep_hierarchy 1\n" : "");
            kl_hierarchy_add_module(source, i, ids, rtlil);
        }
    }
    free(ids);
    return ok;
}

/* Case tables become logic at once. As memories they would take block RAM, and with it a register
 * that happens to be near. */
static void add_script(kl_text *script, const kl_fpga_family *family, const char *top, bool flatten)
{
    kl_text_printf(script,
                   "read_rtlil design.il\nproc\nchformal -remove\ndelete t:$print\n"
                   "memory_collect\nmemory_map c:$auto$proc_rom*\n%s"
                   "%s -top \\%s\n"
                   "delete t:$scopeinfo\nopt_clean\n"
                   "dump -o mapped.il\ndump -o " KL_TWIN "mapped.il\n"
                   "write_verilog -noattr netlist.v\nwrite_verilog -noattr " KL_TWIN "netlist.v\n",
                   flatten ? "flatten\n" : "", family->synthesis, top);
}

static json_t *read_counts(kl_scratch *scratch, const kl_fpga_family *family, kl_error *error)
{
    kl_text dump = {0};
    json_t *counts = NULL;
    if (kl_scratch_read_twin(scratch, "mapped.il", "\nend\n", &dump, error)) {
        kl_hierarchy *mapped = kl_hierarchy_parse(kl_text_string(&dump));
        if (mapped->top != KL_NONE) {
            counts = kl_fpga_count(mapped, family, error);
        } else {
            kl_tool_failed(KL_TOOL_YOSYS, scratch, "its netlist has no top module", error);
        }
        kl_hierarchy_free(mapped);
    }
    kl_text_free(&dump);
    return counts;
}

/* A newer Yosys refuses a latch that the family lacks, but gives the cause only in a warning. */
static void blame_latch(const kl_text *log, const kl_fpga_family *family, kl_error *error)
{
    if (error->status == KL_BAD_INPUT && strstr(kl_text_string(log), " is a latch of type ")) {
        kl_error_set(error, KL_BAD_INPUT,
                     "the design has a latch, and %s has none; use a flip-flop, or if no latch was "
                     "meant, assign the signal on every path",
                     family->name);
    }
}

/* The entry is the counts as one line of JSON, and then the Verilog. */
static bool run_yosys(void *context, kl_text *content, kl_error *error)
{
    const request *job = context;
    kl_scratch scratch;
    kl_text log = {0};
    json_t *counts = NULL;
    if (kl_scratch_open(&scratch, error) &&
        kl_scratch_write(&scratch, "design.il", kl_text_string(&job->rtlil), error) &&
        kl_yosys_run(&scratch, job->script.bytes, &log, error)) {
        counts = read_counts(&scratch, job->family, error);
    } else {
        blame_latch(&log, job->family, error);
    }
    bool ok = counts != NULL;
    if (ok) {
        char *line = json_dumps(counts, JSON_COMPACT | JSON_SORT_KEYS);
        kl_text_printf(content, "%s\n", line);
        free(line);
        ok = kl_scratch_read_twin(&scratch, "netlist.v", "endmodule\n", content, error);
    }
    json_decref(counts);
    kl_text_free(&log);
    kl_scratch_close(&scratch);
    return ok;
}

static bool obtain_netlist(request *job, kl_fpga_netlist *netlist, kl_error *error)
{
    kl_cache_key key = {.kind = "fpga"};
    kl_text content = {0};
    const bool ok = kl_tool_digest(KL_TOOL_YOSYS, job->script.bytes, kl_text_string(&job->rtlil),
                                   &key.digest, error) &&
                    kl_cache_obtain(&key, run_yosys, job, &content, error);
    if (ok) {
        const char *text = kl_text_string(&content);
        const size_t line_length = strcspn(text, "\n");
        netlist->counts = json_loadb(text, line_length, 0, NULL);
        kl_text_add(&netlist->verilog, text + line_length + 1);
    }
    kl_text_free(&content);
    return ok;
}

bool kl_fpga_synthesise(const kl_design *design, const kl_fpga_family *family, bool flatten,
                        kl_fpga_netlist *netlist, kl_error *error)
{
    *netlist = (kl_fpga_netlist){.design = design, .source = kl_elaborate(design, NULL, error)};
    request job = {.family = family};
    add_script(&job.script, family, design->top, flatten);
    const bool ok = netlist->source && kl_fpga_check_shift_luts(netlist->source, family, error) &&
                    add_design(netlist->source, &job.rtlil, error) &&
                    obtain_netlist(&job, netlist, error);
    kl_text_free(&job.rtlil);
    kl_text_free(&job.script);
    return ok;
}

void kl_fpga_netlist_free(kl_fpga_netlist *netlist)
{
    kl_hierarchy_free(netlist->source);
    json_decref(netlist->counts);
    kl_text_free(&netlist->verilog);
}
