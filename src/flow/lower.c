#include "flow/lower.h"

#include <stdlib.h>
#include <string.h>

#include "flow/cache.h"
#include "flow/tool.h"

#define TOP "\\" KL_UNIT_PREFIX "0"

#define UNDRIVEN " is used but has no driver"

#define READ "read_rtlil unit.il\nproc -noopt\nchformal -remove\ndelete t:$print\n"

/* The kinds of state that state_cells.c knows. */
#define FINISH                                                                                     \
    "dfflegalize -cell $_DFF_?_ 01 -cell $_DFF_?P?_ 01 -cell $_DFFSR_?PP_ 01 "                     \
    "-cell $_DLATCH_?_ 01\n"                                                                       \
    "delete t:$scopeinfo\nsetundef -zero t:$mem_v2 %n\nopt_clean\nwrite_json unit.json\n"

/* Sets @whole to the memories that stay word-level cells. One with more ports is no macro, and a
 * table must be far larger than any S-box, lest logic leave the area. */
#define CHOOSE_MEMORIES                                                                            \
    "select -set whole r:WR_PORTS>0 r:SIZE>=4096 %u a:" KL_LARGE_MEMORY " %i r:WR_PORTS<=4 %i "    \
    "r:RD_PORTS<=4 %i\n"

/* The first setundef keeps the second from taking each x for an undriven wire. */
#define ADD_STAND_INS                                                                              \
    "flatten\nopt_clean\nmemory_collect\nsetundef -zero t:$mem_v2 %%n\n"                           \
    "setundef -undriven -anyseq t:$mem_v2 %%n\n"
#define REMOVE_STAND_INS "delete t:$anyseq\n"

/* Where an array ends short of a power of two, memory_map leaves some of these wires undriven. */
#define MARK_READ_TREES "setattr -set keylathe_read_tree 1 w:$memory*$rdmux*\n"

/* Registers stay as written: no state is recoded, and none is copied into a table's address. */
static const char optimising_script[] =
    READ "synth -flatten -noabc -nordff -nofsm -top " TOP "\n" FINISH;
static const char memory_script[] =
    READ "synth -flatten -noabc -nordff -nofsm -top " TOP " -run :fine\n"
         "opt -fast -full\n" CHOOSE_MEMORIES
         "memory_map @whole %n\nopt -full\ntechmap\nopt -fast\n" FINISH;
static const char literal_script[] =
    READ "flatten\ncheck\nmemory -nordff\n" MARK_READ_TREES "techmap\n" FINISH;
/* Multiplexers lose only the undefined inputs that `proc` gave them. Tables stay whole, since Yosys
 * cannot reduce one without also merging its copies. */
static const char as_written_script[] =
    READ "flatten\ncheck\nopt_expr -mux_undef t:$mux t:$pmux\nopt_clean\nmemory_collect\n"
         "memory_share -nosat -nowiden a:" KL_LARGE_MEMORY " r:WR_PORTS>4 %i\n" CHOOSE_MEMORIES
         "memory_map r:WR_PORTS>0 @whole %d\n" MARK_READ_TREES
         "setattr -set keylathe_table 1 t:$mem_v2 @whole %d\ntechmap\n" FINISH;
/* Loading Yosys's map of all its operators takes longer than lowering a small module. */
static const char bitwise_script[] = READ "flatten\ncheck\nsimplemap\n" FINISH;
/* Unused cells stay, since a finished netlist pays for its spares. */
static const char wiring_script[] = READ "flatten\nsetattr -set keep 1 c:*\ncheck\n" FINISH;

static const char *script_for(const kl_unit *unit)
{
    if (!unit->has_logic) {
        return wiring_script;
    }
    if (!unit->needs_synthesis) {
        return bitwise_script;
    }
    if (unit->as_written) {
        return as_written_script;
    }
    if (unit->has_large_memory && !unit->is_literal) {
        return memory_script;
    }
    return unit->is_literal ? literal_script : optimising_script;
}

void kl_lowering_add_key(const kl_unit *unit, kl_text *key)
{
    kl_text_add(key, script_for(unit));
    kl_text_append(key, unit->rtlil.bytes, unit->rtlil.length);
}

/* The wire that a warning of `check` names between "MODULE." and `ending`, or NULL. */
static const char *wire_in_warning(kl_arena *arena, const char *log, const char *opening,
                                   const char *ending)
{
    char *line = kl_line_with(log, opening);
    const char *start = line ? strstr(line, KL_UNIT_PREFIX "0.") : NULL;
    const char *end = start ? strstr(start, ending) : NULL;
    const char *wire = NULL;
    if (end) {
        start += strlen(KL_UNIT_PREFIX "0.");
        start += *start == '\\';
        wire = kl_arena_substring(arena, start, (size_t)(end - start));
    }
    free(line);
    return wire;
}

static bool heed_warnings(kl_circuit *circuit, const char *log, kl_error *error)
{
    kl_arena *arena = &circuit->arena;
    const char *wire = wire_in_warning(arena, log, "multiple conflicting drivers for", ":");
    if (wire || strstr(log, "Driver-driver conflict") || strstr(log, "Drivers conflicting")) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s has several drivers; assign it in one place",
                       wire ? wire : "a wire");
    }
    wire = wire_in_warning(arena, log, UNDRIVEN, " is used");
    if (wire) {
        circuit->warning = kl_arena_format(arena, "%s is read but never driven", wire);
    }
    return true;
}

static kl_circuit *read_circuit(kl_scratch *scratch, kl_error *error)
{
    kl_text text = {0};
    kl_circuit *circuit = NULL;
    if (kl_scratch_read_ending(scratch, "unit.json", "\n}\n", &text, error)) {
        json_t *design = json_loadb(kl_text_string(&text), text.length, 0, NULL);
        json_t *module = json_object_get(json_object_get(design, "modules"), KL_UNIT_PREFIX "0");
        if (module) {
            circuit = kl_circuit_from_json(module, error);
        } else {
            kl_tool_failed(KL_TOOL_YOSYS, scratch, "its netlist cannot be read", error);
        }
        json_decref(design);
    }
    kl_text_free(&text);
    return circuit;
}

/* The optimiser takes an undriven wire for a value of its own choice, and drops the logic that
 * reads it. A stand-in driver stops that, so the netlist's check refuses the wire if an output
 * needs it. */
static bool keep_undriven_wires(kl_scratch *scratch, const char *script, kl_error *error)
{
    const char *steps = script + strlen(READ);
    const char *guarded =
        kl_arena_format(&scratch->arena, READ ADD_STAND_INS "%.*s" REMOVE_STAND_INS "%s",
                        (int)(strlen(steps) - strlen(FINISH)), steps, FINISH);
    kl_text log = {0};
    const bool ok = kl_yosys_run(scratch, guarded, &log, error);
    kl_text_free(&log);
    return ok;
}

static bool run_script(kl_scratch *scratch, const char *script, kl_text *log, kl_error *error)
{
    if (!kl_yosys_run(scratch, script, log, error)) {
        return false;
    }
    const bool optimises = script == optimising_script || script == memory_script;
    return !optimises || !strstr(kl_text_string(log), UNDRIVEN) ||
           keep_undriven_wires(scratch, script, error);
}

static bool run_yosys(void *context, kl_text *content, kl_error *error)
{
    const kl_unit *unit = *(const kl_unit **)context;
    kl_scratch scratch;
    kl_text log = {0};
    kl_circuit *circuit = NULL;
    if (kl_scratch_open(&scratch, error) &&
        kl_scratch_write(&scratch, "unit.il", unit->rtlil.bytes, error) &&
        run_script(&scratch, script_for(unit), &log, error)) {
        circuit = read_circuit(&scratch, error);
    }
    if (circuit && unit->is_literal) {
        circuit->warning = NULL; /* an FPGA does take its primitives' initial values */
    }
    const bool ok = circuit && heed_warnings(circuit, kl_text_string(&log), error);
    if (ok) {
        kl_circuit_format(circuit, content);
    }
    kl_circuit_free(circuit);
    kl_text_free(&log);
    kl_scratch_close(&scratch);
    return ok;
}

kl_circuit *kl_lower(const kl_unit *unit, const char *yosys_version, kl_error *error)
{
    kl_text facts = {0};
    kl_text_add(&facts, yosys_version);
    kl_lowering_add_key(unit, &facts);
    const kl_cache_key key = {"lowered", kl_digest_of(facts.bytes, facts.length)};
    kl_text_free(&facts);
    kl_text content = {0};
    const bool ok = kl_cache_obtain(&key, run_yosys, &unit, &content, error);
    kl_circuit *circuit = ok ? kl_circuit_parse(kl_text_string(&content)) : NULL;
    kl_text_free(&content);
    return circuit;
}
