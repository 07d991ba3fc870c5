/* The IR's representation, for the builders, passes and writers of this folder. */
#ifndef KL_RTL_GRAPH_H
#define KL_RTL_GRAPH_H

#include "base/arena.h"
#include "base/name_map.h"
#include "rtl/rtl.h"

typedef enum {
    KL_OP_CONSTANT,
    KL_OP_INPUT,
    KL_OP_RESET_N,
    KL_OP_FRESH,    /* random bits, until kl_gather_randomness() gives them a port */
    KL_OP_REGISTER, /* operands: see KL_REGISTER_* */
    KL_OP_WIRE,     /* like a register's, its one operand may be a later node */
    KL_OP_CALL,     /* an instance of `callee`; it has no value of its own */
    KL_OP_RESULT,   /* output number `value` of the call in operand 0 */
    KL_OP_SLICE,    /* from bit `value` upwards */
    KL_OP_CONCAT,
    KL_OP_REPEAT,
    KL_OP_NOT,
    KL_OP_AND,
    KL_OP_OR,
    KL_OP_XOR,
    KL_OP_ADD,
    KL_OP_SUBTRACT,
    KL_OP_MULTIPLY,
    KL_OP_EQUAL,
    KL_OP_MUX, /* operands: select, when one, when zero */
    KL_OP_LOOKUP,
} kl_op;

/* A register's operands. Any may be KL_NONE; without a clock of its own it uses clk_i. */
enum {
    KL_REGISTER_NEXT,
    KL_REGISTER_ENABLE,
    KL_REGISTER_CLOCK,
    KL_REGISTER_OPERANDS
};

/* Except for a register's or a wire's, operands are earlier nodes of the same module. */
typedef struct {
    kl_op op;
    uint32_t width;
    const char *name; /* NULL for an expression that may be written in place */
    uint32_t *operands;
    uint32_t operand_count;
    uint64_t value; /* also a register's reset value */
    bool has_reset;
    bool merges; /* an OR from kl_merge() */
    const uint64_t *entries;
    kl_module *callee;
} kl_node;

typedef struct {
    const char *name;
    uint32_t node;
} kl_module_port;

struct kl_module {
    kl_rtl *rtl;
    const char *name;
    KL_LIST(const char *) paragraphs;
    KL_LIST(const char *) attributes;
    KL_LIST(kl_node) nodes;
    KL_LIST(kl_module_port) inputs;
    KL_LIST(kl_module_port) outputs;
    const char *verbatim_body; /* hand-written Verilog that uses clk_i, in place of the nodes */
    uint32_t verbatim_delay;   /* from its inputs to its outputs; see delay.h */
    bool isolated;
    bool is_product;        /* the AND of one cycle that kl_stage_products() leaves for a gadget */
    uint32_t latency;       /* of a module from kl_stage_products() */
    uint64_t secret_inputs; /* of the module that kl_mask() made this one from */
};

struct kl_rtl {
    kl_arena arena;
    KL_LIST(kl_module *) modules;
    const char *first_misuse;
};

static inline kl_node *kl_node_of(kl_sig signal)
{
    return &signal.module->nodes.items[signal.node];
}

static inline bool kl_may_look_ahead(const kl_node *node)
{
    return node->op == KL_OP_REGISTER || node->op == KL_OP_WIRE;
}

static inline kl_sig kl_operand(kl_sig signal, uint32_t index)
{
    return (kl_sig){signal.module, kl_node_of(signal)->operands[index]};
}

/* Adds a node. Pointers to the module's other nodes do not survive this. */
kl_sig kl_add_node(kl_module *module, kl_node node, const kl_sig *operands, size_t count);

/* The nodes that the outputs depend on, each after its operands (a register or wire comes before
 * its own). The order follows the graph alone, since C leaves open in which order arguments make
 * nodes. */
uint32_t *kl_live_nodes(const kl_module *module, size_t *count);

typedef struct {
    bool clock;
    bool reset;
} kl_implicit_ports;

kl_implicit_ports kl_module_implicit_ports(const kl_module *module);

#endif
