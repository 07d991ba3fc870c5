#include "rtl/submodule.h"

#include <stdlib.h>

#include "rtl/graph.h"

static bool is_constant(kl_sig signal)
{
    return kl_node_of(signal)->op == KL_OP_CONSTANT;
}

static kl_sig same_constant_in(kl_module *module, kl_sig constant)
{
    return kl_constant(module, kl_width(constant), kl_node_of(constant)->value);
}

kl_submodule kl_submodule_start(kl_module *parent, const char *name)
{
    return (kl_submodule){.parent = parent, .module = kl_module_new(parent->rtl, name)};
}

kl_sig kl_import(kl_submodule *submodule, const char *name, kl_sig outside)
{
    if (is_constant(outside)) {
        return same_constant_in(submodule->module, outside);
    }
    KL_PUSH(submodule->arguments, outside);
    return kl_input(submodule->module, name, kl_width(outside));
}

void kl_export(kl_submodule *submodule, const char *name, kl_sig *signal, kl_sig value)
{
    *signal = value;
    KL_PUSH(submodule->outputs, (kl_submodule_output){name, signal});
    if (!is_constant(value)) {
        kl_output(submodule->module, name, value);
    }
}

void kl_submodule_finish(kl_submodule *submodule, const char *instance)
{
    const kl_sig call = kl_call(instance, submodule->module, submodule->arguments.items,
                                submodule->arguments.count);
    for (size_t i = 0; i < submodule->outputs.count; i++) {
        const kl_submodule_output *output = &submodule->outputs.items[i];
        *output->signal = is_constant(*output->signal)
                              ? same_constant_in(submodule->parent, *output->signal)
                              : kl_name(output->name, kl_result(call, output->name));
    }
    free(submodule->arguments.items);
    free(submodule->outputs.items);
}
