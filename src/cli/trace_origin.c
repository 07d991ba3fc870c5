#include "cli/trace_origin.h"

#include "cli/flags/library.h"
#include "cli/flags/power.h"
#include "cli/flags/synthesis.h"
#include "cli/flags/trace.h"
#include "cli/leak_flags.h"
#include "cli/tracer_flags.h"

bool kl_check_trace_origin(const kl_arguments *arguments, const kl_flag *design_flags,
                           const kl_flag *file_flags, kl_error *error)
{
    if (kl_flag_given(arguments, "traces")) {
        const kl_flag *const tables[] = {design_flags,   kl_tracer_flags,  kl_leak_flags,
                                         kl_power_flags, kl_library_flags, kl_synthesis_flags};
        bool ok = true;
        for (size_t i = 0; ok && i < KL_COUNT(tables); i++) {
            ok = kl_refuse_flags(arguments, tables[i], "is for a design folder, not for --traces",
                                 error);
        }
        return ok;
    }
    if (arguments->operands.count != 1) {
        return KL_FAIL(error, KL_BAD_INPUT, "give one design folder, or --traces FILE");
    }
    const char *reason = kl_flag_given(arguments, "samples")
                             ? "is for trace files; a design takes --cycles and --samples-per-cycle"
                             : "is for trace files, which --traces names";
    return kl_refuse_flags(arguments, kl_trace_flags, reason, error) &&
           kl_refuse_flags(arguments, file_flags, reason, error) &&
           (kl_names_firmware(arguments) ||
            kl_refuse_flags(arguments, kl_leak_flags, "is for firmware", error));
}
