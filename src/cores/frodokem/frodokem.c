/* The FrodoKEM core's options, and its top module. */
#include "cores/frodokem/frodokem.h"
#include "cores/bus/option.h"

#include <stdlib.h>

#include "cores/frodokem/description.h"
#include "cores/frodokem/modules.h"
#include "rtl/join.h"

static const char *const level_names[] = {"640", "976", "1344", NULL};
/* In the order of frodo_operation. */
static const char *const function_names[] = {"keygen", "encaps", "decaps", "all", NULL};
static const char *const multiplier_names[] = {"1", "4", "8", "16", "32", NULL};
static const char *const matrix_names[] = {"shake", "trivium", NULL};

static const kl_condition with_decaps[] = {{"function", "decaps"}, {"function", "all"}, {0}};

static const kl_option options[] = {
    {"level", "the dimension n", level_names, "640", .changes_function = true},
    {"function", "one operation, or all three", function_names, "all", .changes_function = true},
    {"multipliers", "products a cycle", multiplier_names, "16", .swept_by_default = true},
    {"matrix", "what makes the public matrix; trivium is ours, and not the standard", matrix_names,
     "shake", .changes_function = true},
    {"mask", "two arithmetic shares of the secret matrix, in its product with the ciphertext only",
     kl_switch_names, "off", .only_with = with_decaps},
    KL_BUS_OPTION(kl_register_bus_names),
};

static frodo_spec spec_of(const kl_configuration *configuration, kl_rtl *rtl)
{
    const uint32_t function = kl_configuration_choice(configuration, "function");
    const uint32_t multipliers = kl_configuration_number(configuration, "multipliers");
    frodo_spec spec = {
        .rtl = rtl,
        .level = frodo_level_of(kl_configuration_number(configuration, "level")),
        .uses_trivium = kl_configuration_is(configuration, "matrix", "trivium"),
        .shares = kl_configuration_is(configuration, "mask", "on") ? 2 : 1,
    };
    for (uint32_t operation = 0; operation < FRODO_OPERATION_COUNT; operation++) {
        spec.performs[operation] = function == operation || function == FRODO_OPERATION_COUNT;
    }
    spec.banks = KL_MAX(multipliers / FRODO_ROWS, spec.shares);
    spec.lanes = multipliers / spec.banks;
    spec.turns = FRODO_ROWS / spec.lanes;
    return spec;
}

static const kl_bundle *add_inputs(const frodo_spec *spec, kl_module *top)
{
    const kl_bundle *inputs = kl_bundle_add(NULL, "in_valid", kl_input(top, "in_valid", 1));
    inputs = kl_bundle_add(inputs, "in_data", kl_input(top, "in_data", FRODO_WORD_BITS));
    inputs = kl_bundle_add(inputs, "out_ready", kl_input(top, "out_ready", 1));
    if (spec->shares > 1) {
        inputs = kl_bundle_add(inputs, "rand", kl_input(top, "rand", spec->level->entry_bits));
    }
    return inputs;
}

static kl_module *build_top(const frodo_program *program)
{
    static const struct {
        const char *name;
        kl_module *(*build)(const frodo_program *program);
    } parts[] = {
        {"sequencer", frodo_sequencer},
        {"reader", frodo_reader},
        {"converter", frodo_converter},
        {"writer", frodo_writer},
        {"store", frodo_store},
        {"secret", frodo_secret},
        {"sums", frodo_sums},
        {"message", frodo_message},
        {"seed", frodo_seed},
        {"sponge", frodo_sponge},
        {"loops", frodo_product_control},
        {"product", frodo_product},
        {"trivium", frodo_trivium},
    };
    const size_t count = KL_COUNT(parts) - (program->spec->uses_trivium ? 0 : 1);
    kl_instance instances[KL_COUNT(parts)];
    for (size_t i = 0; i < count; i++) {
        instances[i] = (kl_instance){parts[i].name, parts[i].build(program)};
    }
    kl_module *top = kl_module_new(program->spec->rtl, "frodokem_core");
    kl_join_by_name(instances, count, add_inputs(program->spec, top),
                    (const char *const[]){"in_ready", "out_valid", "out_data", NULL});
    return top;
}

static bool check(const kl_configuration *configuration, kl_error *error)
{
    return !kl_configuration_is(configuration, "mask", "on") ||
           !kl_configuration_is(configuration, "multipliers", "1") ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "mask=on needs multipliers=4 or more, so that each share has its own: one "
                   "multiplier would take them in turn, and leak their difference");
}

static bool build(const kl_configuration *configuration, kl_product *product, kl_error *error)
{
    const char *name = kl_rtl_format(product->rtl, "frodokem-%s-%s-%s",
                                     kl_configuration_value(configuration, "level"),
                                     kl_configuration_value(configuration, "matrix"),
                                     kl_configuration_value(configuration, "function"));
    const kl_model *model = kl_model_find(name, error);
    if (!model) {
        return false;
    }
    const frodo_spec spec = spec_of(configuration, product->rtl);
    const frodo_program program = frodo_program_of(&spec);
    product->model = *model;
    product->top = build_top(&program);
    frodo_describe(&program, product);
    free(program.steps.items);
    return true;
}

const kl_core kl_frodokem_core = {
    .name = "frodokem",
    .summary = "the key encapsulation FrodoKEM, whole",
    .options = options,
    .option_count = KL_COUNT(options),
    .check = check,
    .build = build,
};
