/* Evaluates the IR's graph on demand, a bit of 64 runs in each word. Declared in waves.h. */
#include "support/waves.h"

#include <string.h>

#include "base/random.h"
#include "rtl/graph.h"
#include "support/unit.h"

typedef struct instance instance;

typedef struct {
    uint64_t *bits;
    uint64_t *next;    /* of a register */
    uint32_t known_in; /* the cycle after the one that `bits` belongs to */
    instance *inside;  /* of a call */
} node_state;

struct instance {
    const kl_module *module;
    instance *parent;
    const kl_node *call; /* in the parent */
    node_state *nodes;
};

typedef struct {
    instance *owner;
    uint32_t index;
} register_place;

typedef struct {
    uint64_t seed;
    uint32_t cycle;
    kl_random power_up;
    KL_LIST(register_place) registers;
} interpreter;

static instance *new_instance(interpreter *run, const kl_module *module)
{
    REQUIRE(!module->verbatim_body);
    instance *self = kl_rtl_alloc(module->rtl, 1, sizeof *self);
    self->module = module;
    self->nodes = kl_rtl_alloc(module->rtl, module->nodes.count, sizeof *self->nodes);
    size_t count = 0;
    uint32_t *live = kl_live_nodes(module, &count);
    for (size_t i = 0; i < count; i++) {
        const kl_node *node = &module->nodes.items[live[i]];
        node_state *state = &self->nodes[live[i]];
        state->bits = kl_rtl_alloc(module->rtl, node->width, sizeof *state->bits);
        if (node->op == KL_OP_CALL) {
            state->inside = new_instance(run, node->callee);
            state->inside->parent = self;
            state->inside->call = node;
        } else if (node->op == KL_OP_REGISTER) {
            state->next = kl_rtl_alloc(module->rtl, node->width, sizeof *state->next);
            kl_random_fill(&run->power_up, (uint8_t *)state->bits, node->width * sizeof(uint64_t));
            KL_PUSH(run->registers, (register_place){self, live[i]});
        }
    }
    free(live);
    return self;
}

static uint64_t constant_bit(uint64_t value, uint32_t bit)
{
    return bit < 64 && (value >> bit) & 1 ? UINT64_MAX : 0;
}

static uint64_t choose(uint64_t select, uint64_t when_one, uint64_t when_zero)
{
    return (select & when_one) | (~select & when_zero);
}

/* Adds `term`, inverted in the runs of `invert` and then cleared outside those of `keep`. */
static void accumulate(uint64_t *sum, const uint64_t *term, uint32_t width, uint64_t invert,
                       uint64_t keep)
{
    uint64_t carry = invert;
    for (uint32_t bit = 0; bit < width; bit++) {
        const uint64_t addend = (term[bit] ^ invert) & keep;
        const uint64_t half = sum[bit] ^ addend;
        sum[bit] = half ^ carry;
        carry = choose(half, carry, addend);
    }
}

static void look_up(const kl_node *node, const uint64_t *address, uint32_t address_width,
                    uint64_t *out)
{
    for (uint32_t entry = 0; entry < 1U << address_width; entry++) {
        uint64_t is_chosen = UINT64_MAX;
        for (uint32_t bit = 0; bit < address_width; bit++) {
            is_chosen &= ~(address[bit] ^ constant_bit(entry, bit));
        }
        for (uint32_t bit = 0; bit < node->width; bit++) {
            out[bit] |= is_chosen & constant_bit(node->entries[entry], bit);
        }
    }
}

/* The operators whose every bit may need all bits of the operands. `out` starts as zero. */
static void compute_word(const kl_node *node, const uint64_t *const *in, uint32_t operand_width,
                         uint64_t *out)
{
    if (node->op == KL_OP_LOOKUP) {
        look_up(node, in[0], operand_width, out);
    } else if (node->op == KL_OP_EQUAL) {
        out[0] = UINT64_MAX;
        for (uint32_t bit = 0; bit < operand_width; bit++) {
            out[0] &= ~(in[0][bit] ^ in[1][bit]);
        }
    } else if (node->op == KL_OP_MULTIPLY) {
        for (uint32_t bit = 0; bit < node->width; bit++) {
            accumulate(out + bit, in[0], node->width - bit, 0, in[1][bit]);
        }
    } else {
        accumulate(out, in[0], node->width, 0, UINT64_MAX);
        accumulate(out, in[1], node->width, node->op == KL_OP_ADD ? 0 : UINT64_MAX, UINT64_MAX);
    }
}

static uint64_t compute_bit(const kl_node *node, const uint64_t *const *in, uint32_t operand_width,
                            uint32_t bit)
{
    switch (node->op) {
    case KL_OP_WIRE:
        return in[0][bit];
    case KL_OP_SLICE:
        return in[0][node->value + bit];
    case KL_OP_REPEAT:
        return in[0][bit % operand_width];
    case KL_OP_NOT:
        return ~in[0][bit];
    case KL_OP_AND:
        return in[0][bit] & in[1][bit];
    case KL_OP_OR:
        return in[0][bit] | in[1][bit];
    case KL_OP_XOR:
        return in[0][bit] ^ in[1][bit];
    default:
        REQUIRE(node->op == KL_OP_MUX);
        return choose(in[0][0], in[1][bit], in[2][bit]);
    }
}

static const uint64_t *value_of(const interpreter *run, instance *self, uint32_t index);

static void compute_operator(const interpreter *run, instance *self, const kl_node *node,
                             uint64_t *out)
{
    REQUIRE(node->operand_count >= 1 && node->operand_count <= 3);
    const uint64_t *in[3];
    for (uint32_t i = 0; i < KL_COUNT(in); i++) {
        in[i] = value_of(run, self, node->operands[KL_MIN(i, node->operand_count - 1)]);
    }
    const uint32_t operand_width = self->module->nodes.items[node->operands[0]].width;
    if (node->op == KL_OP_ADD || node->op == KL_OP_SUBTRACT || node->op == KL_OP_MULTIPLY ||
        node->op == KL_OP_EQUAL || node->op == KL_OP_LOOKUP) {
        memset(out, 0, node->width * sizeof *out);
        compute_word(node, in, operand_width, out);
        return;
    }
    for (uint32_t bit = 0; bit < node->width; bit++) {
        out[bit] = compute_bit(node, in, operand_width, bit);
    }
}

static uint64_t source_bit(const interpreter *run, const kl_node *node, uint32_t bit)
{
    if (node->op == KL_OP_INPUT) {
        return stimulus(run->seed, node->name, run->cycle, bit);
    }
    REQUIRE(node->op == KL_OP_RESET_N || node->op == KL_OP_CONSTANT);
    return node->op == KL_OP_RESET_N ? reset_stimulus(run->cycle) : constant_bit(node->value, bit);
}

static void compute(const interpreter *run, instance *self, const kl_node *node, uint64_t *out)
{
    if (node->operand_count == 0) {
        for (uint32_t bit = 0; bit < node->width; bit++) {
            out[bit] = source_bit(run, node, bit);
        }
    } else if (node->op == KL_OP_CONCAT) {
        for (uint32_t i = 0; i < node->operand_count; i++) {
            const uint32_t width = self->module->nodes.items[node->operands[i]].width;
            memcpy(out, value_of(run, self, node->operands[i]), width * sizeof *out);
            out += width;
        }
    } else {
        compute_operator(run, self, node, out);
    }
}

static const uint64_t *value_of(const interpreter *run, instance *self, uint32_t index)
{
    const kl_node *node = &self->module->nodes.items[index];
    node_state *state = &self->nodes[index];
    if (node->op == KL_OP_RESULT) {
        instance *inside = self->nodes[node->operands[0]].inside;
        return value_of(run, inside, inside->module->outputs.items[node->value].node);
    }
    if (node->op == KL_OP_INPUT && self->parent) {
        uint32_t position = 0;
        while (self->module->inputs.items[position].node != index) {
            position++;
        }
        return value_of(run, self->parent, self->call->operands[position]);
    }
    if (node->op != KL_OP_REGISTER && state->known_in != run->cycle + 1) {
        compute(run, self, node, state->bits);
        state->known_in = run->cycle + 1;
    }
    return state->bits;
}

static void prepare_register(const interpreter *run, register_place place)
{
    const kl_node *node = &place.owner->module->nodes.items[place.index];
    const node_state *state = &place.owner->nodes[place.index];
    const uint32_t enable = node->operands[KL_REGISTER_ENABLE];
    const uint64_t loads = enable == KL_NONE ? UINT64_MAX : *value_of(run, place.owner, enable);
    const uint64_t works = node->has_reset ? reset_stimulus(run->cycle) : UINT64_MAX;
    const uint64_t *next = value_of(run, place.owner, node->operands[KL_REGISTER_NEXT]);
    for (uint32_t bit = 0; bit < node->width; bit++) {
        state->next[bit] = choose(works, choose(loads, next[bit], state->bits[bit]),
                                  constant_bit(node->value, bit));
    }
}

static void take_edge(const interpreter *run)
{
    for (size_t i = 0; i < run->registers.count; i++) {
        prepare_register(run, run->registers.items[i]);
    }
    for (size_t i = 0; i < run->registers.count; i++) {
        const register_place place = run->registers.items[i];
        node_state *state = &place.owner->nodes[place.index];
        uint64_t *old = state->bits;
        state->bits = state->next;
        state->next = old;
    }
}

waves interpret(const kl_module *top, uint64_t seed)
{
    const waves result = new_waves(top, UINT64_MAX);
    interpreter run = {.seed = seed, .power_up = kl_random_start(seed, top->rtl->modules.count)};
    instance *root = new_instance(&run, top);
    uint64_t *out = result.bits;
    for (; run.cycle < WAVE_CYCLES; run.cycle++) {
        for (size_t i = 0; i < top->outputs.count; i++) {
            const uint32_t index = top->outputs.items[i].node;
            const uint32_t width = top->nodes.items[index].width;
            memcpy(out, value_of(&run, root, index), width * sizeof *out);
            out += width;
        }
        take_edge(&run);
    }
    free(run.registers.items);
    return result;
}
