/* The program as a table, and the registers that hold its running step. */
#include "cores/frodokem/modules.h"

#include <stdlib.h>

#include "cores/frodokem/unit.h"
#include "rtl/control.h"

typedef enum {
    FLAGS,
    LAST_INDEX,
    FROM,
    TO,
    FIRST_COLUMN,
    NEXT
} step_field;

typedef struct {
    const frodo_program *program;
    kl_module *module;
    kl_sig address; /* of the step to come */
    kl_sig loads;
} sequencer;

/* Only the flags that the program uses, side by side. */
static uint64_t packed_flags(const frodo_program *program, const frodo_step *step)
{
    uint64_t packed = 0;
    for (uint32_t flag = FRODO_FLAG_COUNT; flag-- > 0;) {
        if (frodo_has(program->used_flags, flag)) {
            packed = packed << 1 | frodo_has(step->flags, flag);
        }
    }
    return packed;
}

static void load_field(const sequencer *s, kl_sig reg, const char *name, step_field field)
{
    uint64_t *table = kl_alloc((size_t)1 << kl_width(s->address), sizeof *table);
    for (size_t i = 0; i < s->program->steps.count; i++) {
        const frodo_step *step = &s->program->steps.items[i];
        const uint64_t fields[] = {
            [FLAGS] = packed_flags(s->program, step),
            [LAST_INDEX] = KL_MAX(step->count, 1U) - 1,
            [FROM] = step->from,
            [TO] = step->to,
            [FIRST_COLUMN] = step->column,
            [NEXT] = step->next,
        };
        table[i] = fields[field];
    }
    const char *wire = kl_rtl_format(s->program->spec->rtl, "%s_d", name);
    kl_next(reg, kl_name(wire, kl_lookup(s->address, table, kl_width(reg))), s->loads);
    free(table);
}

static void output_field(const sequencer *s, const char *name, uint32_t width, step_field field)
{
    const kl_sig reg = kl_register(s->module, name, width);
    load_field(s, reg, name, field);
    kl_output(s->module, name, reg);
}

static kl_sig flag_of(const frodo_program *program, kl_sig flags, frodo_flag flag)
{
    const uint64_t earlier = program->used_flags & ((UINT64_C(1) << flag) - 1);
    return kl_bit(flags, (uint32_t)__builtin_popcountll(earlier));
}

/* Any word but a command leads back to step 0. */
static kl_sig commanded_step(const frodo_program *program, kl_sig command, uint32_t width)
{
    kl_sig step = kl_constant(command.module, width, 0);
    for (uint32_t operation = 0; operation < FRODO_OPERATION_COUNT; operation++) {
        const kl_sig entry = kl_constant(command.module, width, program->entries[operation]);
        step = kl_merge(KL_SIGS(step, kl_gate(kl_is(command, operation + 1), entry)));
    }
    return kl_name("commanded", step);
}

static void list_steps(const frodo_program *program, kl_module *module)
{
    kl_module_describe(module, "Holds the running step of a fixed program. No secret, and no "
                               "value but a command, decides which step comes next.");
    for (size_t i = 0; i < program->steps.count; i++) {
        kl_module_describe(module, "Step %zu: %s.", i, program->steps.items[i].meaning);
    }
}

kl_module *frodo_sequencer(const frodo_program *program)
{
    const frodo_spec *spec = program->spec;
    kl_module *module = kl_module_new(spec->rtl, "frodokem_sequencer");
    list_steps(program, module);
    const kl_sig move_ends = kl_input(module, "move_ends", 1);
    const kl_sig product_ends = kl_input(module, "product_ends", 1);
    const kl_sig waking = kl_register_with_reset(module, "waking", 1, 1);
    const kl_sig begins = kl_low_bit(module, "begins");
    const uint32_t flag_count = (uint32_t)__builtin_popcountll(program->used_flags);
    const kl_sig flags = kl_register_with_reset(module, "flags", flag_count, 0);
    const uint32_t step_bits = kl_index_width((uint32_t)program->steps.count);
    const kl_sig next = kl_register_with_reset(module, "next", step_bits, 0);

    sequencer s = {program, module, next, kl_any(KL_SIGS(waking, move_ends, product_ends))};
    kl_name("loads", s.loads);
    if (frodo_takes_commands(spec)) {
        const kl_sig command = kl_input(module, "entry", FRODO_WORD_BITS);
        s.address = kl_name("step", kl_mux(flag_of(program, flags, FRODO_DISPATCH),
                                           commanded_step(program, command, step_bits), next));
    }
    kl_next(waking, kl_constant(module, 1, 0), (kl_sig){0});
    kl_next(begins, s.loads, (kl_sig){0});
    load_field(&s, next, "next", NEXT);
    load_field(&s, flags, "flags", FLAGS);

    for (frodo_flag flag = 0; flag < FRODO_FLAG_COUNT; flag++) {
        if (frodo_has(program->used_flags, flag)) {
            kl_output(module, frodo_flag_name(flag), flag_of(program, flags, flag));
        }
    }
    kl_output(module, "begins", begins);
    output_field(&s, "last_index", frodo_index_bits(spec), LAST_INDEX);
    output_field(&s, "from", FRODO_WORD_BITS, FROM);
    output_field(&s, "to", frodo_index_bits(spec), TO);
    output_field(&s, "first_column", frodo_column_bits(spec), FIRST_COLUMN);
    return module;
}
