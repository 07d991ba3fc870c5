/* What the passes of the code generator share. */
#ifndef KL_CODEGEN_PROGRAM_H
#define KL_CODEGEN_PROGRAM_H

#include "base/arena.h"
#include "base/name_map.h"
#include "codegen/code.h"

enum {
    KL_OP_INPUTS = 2,
    KL_CODE_MAX_REGISTERS = 28,
};

typedef enum {
    KL_OP_COMPUTE,
    KL_OP_LOAD,
    KL_OP_STORE,
    KL_OP_ARGUMENT,
    KL_OP_CONSTANT,
    KL_OP_LOCAL,
    KL_OP_SET_LOCAL,
    KL_OP_HOLD,
    KL_OP_COMMENT,
    KL_OP_CARRY, /* a value as each pass of a loop finds it; its input is the first pass's */
    KL_OP_LABEL,
    KL_OP_REPEAT,
} kl_op_kind;

/* An operation's index also names its result. */
typedef struct {
    kl_op_kind kind;
    const char *text; /* lines of assembly, with $d for the result and $0 and $1 for the inputs */
    uint32_t inputs[KL_OP_INPUTS]; /* or KL_NONE */
    uint32_t number; /* of the argument, constant, stack word or loop; otherwise KL_NONE */
    uint32_t next;   /* of a carry: the value for the next pass */
    kl_side side;
} kl_op;

/* Operations `first` to `end` - 1. */
typedef struct {
    uint32_t first;
    uint32_t end;
} kl_op_span;

typedef struct {
    kl_op_span carries; /* the label follows them */
    uint32_t repeat;    /* KL_NONE while the loop is open */
} kl_code_loop;

struct kl_code {
    kl_isa isa;
    kl_arena arena;
    const char *name;
    uint32_t local_words;
    KL_LIST(kl_op) ops;
    KL_LIST(kl_code_loop) loops;
    KL_LIST(kl_op_span) free_spans;
    KL_LIST(uint32_t) constants; /* those made since the last edge of a loop */
};

/* Registers are numbered from the arguments, through the other scratch registers, to those that a
 * function must keep. Guarded code leaves out the last, lr, whose return address is public. */
static inline uint32_t kl_isa_registers(kl_isa isa)
{
    return isa.thumb ? 14 - (uint32_t)isa.guarded : KL_CODE_MAX_REGISTERS;
}

static inline uint32_t kl_isa_scratch_registers(kl_isa isa)
{
    return isa.thumb ? 5 : 15;
}

static inline bool kl_sides_may_meet(kl_side a, kl_side b)
{
    return a == KL_SIDE_PUBLIC || b == KL_SIDE_PUBLIC || (a == b && a != KL_SIDE_MIXED);
}

kl_value kl_code_add_op(kl_code *code, kl_op_kind kind, uint32_t first, uint32_t second,
                        const char *format, ...) KL_PRINTF(5);
/* An operation without text, such as that of an argument or a local word. */
kl_value kl_code_numbered_op(kl_code *code, kl_op_kind kind, uint32_t input, uint32_t number);
/* Sets the number of the value's operation. */
kl_value kl_code_with_number(kl_value value, uint32_t number);
bool kl_thumb_immediate_fits(uint32_t number);

/* The operations that matter, in the order to run them. Release with free(items). */
typedef KL_LIST(uint32_t) kl_op_order;
kl_op_order kl_code_order(const kl_code *code);

/* An operation on registers. Its kind is a compute, load, store, comment, label or repeat. */
typedef struct {
    kl_op_kind kind;
    const char *text;
    uint32_t result; /* or KL_NONE, like the rest */
    uint32_t inputs[KL_OP_INPUTS];
    uint32_t stack_word;
    kl_side side; /* of the result */
} kl_instruction;

typedef struct {
    KL_LIST(kl_instruction) instructions;
    uint32_t used_registers; /* a bit each */
    uint32_t stack_words;
} kl_allocation;

/* Release with free(instructions.items). */
kl_allocation kl_code_allocate(kl_code *code, const kl_op_order *order);
/* Moves loads up to earlier ones: on a Cortex-M, all but the first of a run take one cycle. */
void kl_code_gather_loads(kl_allocation *allocation);
/* Parts loads from their first uses: a simple RV32 pipeline stalls between the two. */
void kl_code_hide_load_delays(kl_allocation *allocation);
/* Puts a public value between any two that must not meet. No instruction may move after this. */
void kl_code_guard(kl_code *code, kl_allocation *allocation);

#endif
