#include "cli/subject.h"

#include "cli/flags/library.h"
#include "cli/flags/synthesis.h"
#include "explore/measure.h"
#include "flow/description.h"
#include "flow/synthesis.h"
#include "report/result_folder.h"

static void describe_design(const kl_subject *subject)
{
    const kl_model *model = subject->design->model;
    json_object_del(json_object_get(subject->document, "settings"), "blocks");
    json_object_set_new(subject->document, "top", kl_json_text(subject->design->top));
    json_object_set_new(subject->document, "algorithm",
                        model ? json_string(model->name) : json_null());
}

bool kl_subject_open(const char *command, const kl_arguments *arguments,
                     const kl_analysis_settings *analysis, kl_subject *subject, kl_error *error)
{
    *subject = (kl_subject){0};
    kl_measure_settings settings = {.seed = analysis->seed};
    if (!kl_read_synthesis_flags(arguments, analysis->jobs, &settings.synthesis, error)) {
        return false;
    }
    subject->design = kl_design_read(arguments->operands.items[0], error);
    subject->library = subject->design ? kl_read_library_flags(arguments, error) : NULL;
    settings.library = subject->library;
    if (!subject->library || !kl_result_folder_begin(analysis->output, NULL, error)) {
        return false;
    }
    subject->document = kl_measure_conditions(command, &settings, error);
    if (!subject->document) {
        return false;
    }
    describe_design(subject);
    subject->netlist = kl_synthesise(subject->design, subject->library, &settings.synthesis, error);
    if (subject->netlist) {
        kl_describe_synthesis(subject->document, subject->design, subject->netlist,
                              &settings.synthesis);
    }
    return subject->netlist != NULL;
}

void kl_subject_close(kl_subject *subject)
{
    json_decref(subject->document);
    kl_netlist_free(subject->netlist);
    kl_library_free(subject->library);
    kl_design_free(subject->design);
    *subject = (kl_subject){0};
}
