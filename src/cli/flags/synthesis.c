#include "cli/flags/synthesis.h"

#include "flow/fpga_family.h"

const kl_flag kl_synthesis_flags[] = {
    {"goal", 0, "GOAL", "area, balanced (default) or speed"},
    {"period", 0, "NS", "find the smallest netlist that meets this clock period"},
    {"flatten", 0, NULL, "optimise across module boundaries (slow)"},
    {"keep-gates", 0, NULL, "keep every written gate (default for masked designs)"},
    {"no-keep-gates", 0, NULL, "optimise a masked design too, which may unmask it"},
    {0},
};

const kl_flag kl_fpga_flags[] = {
    {"fpga", 0, "FAMILY", "map to xc7, xc5v, xc2v or ecp5, or route on ice40"},
    {0},
};

static bool refuse_together(const kl_arguments *arguments, const char *first, const char *second,
                            const char *reason, kl_error *error)
{
    if (kl_flag_given(arguments, first) && kl_flag_given(arguments, second)) {
        return KL_FAIL(error, KL_BAD_INPUT, "give --%s or --%s, not both: %s", first, second,
                       reason);
    }
    return true;
}

static kl_gate_keeping gate_keeping(const kl_arguments *arguments)
{
    if (kl_flag_given(arguments, "keep-gates")) {
        return KL_KEEP_GATES_ALWAYS;
    }
    return kl_flag_given(arguments, "no-keep-gates") ? KL_KEEP_GATES_NEVER
                                                     : KL_KEEP_GATES_IF_MASKED;
}

bool kl_read_synthesis_flags(const kl_arguments *arguments, uint32_t threads,
                             kl_synthesis_settings *settings, kl_error *error)
{
    *settings = (kl_synthesis_settings){
        .keep_gates = gate_keeping(arguments),
        .flatten = kl_flag_given(arguments, "flatten"),
        .fmax = kl_flag_given(arguments, "fmax"),
        .threads = threads,
    };
    const char *goal = kl_flag_text(arguments, "goal");
    const char *searched = "the search tries every goal";
    return (!goal || kl_goal_find(goal, &settings->goal, error)) &&
           kl_flag_positive(arguments, "period", &settings->period_ns, error) &&
           refuse_together(arguments, "period", "fmax", "--fmax finds the shortest period",
                           error) &&
           refuse_together(arguments, "keep-gates", "no-keep-gates", "they are opposites", error) &&
           refuse_together(arguments, "goal", "period", searched, error) &&
           refuse_together(arguments, "goal", "fmax", searched, error);
}

bool kl_read_fpga_flags(const kl_arguments *arguments, const char **family, kl_error *error)
{
    static const char *const library_only[] = {
        "liberty", "pdk", "goal", "period", "fmax", "keep-gates", "delays", "no-glitches", "spef"};
    *family = kl_flag_text(arguments, "fpga");
    for (size_t i = 0; i < KL_COUNT(library_only); i++) {
        if (!refuse_together(arguments, "fpga", library_only[i],
                             "the latter applies to cell libraries only", error)) {
            return false;
        }
    }
    return !*family || kl_fpga_family_find(*family, error);
}
