#include "rtl/mask.h"

#include <stdlib.h>

#include "rtl/gadgets.h"
#include "rtl/secrecy.h"

/* A node of the plain module in the masked one. A public node has only the first share. */
typedef struct {
    kl_sig share[KL_MAX_SHARES];
    bool gated; /* every share is zero while the value is not enabled */
} image;

typedef struct {
    const kl_masking *masking;
    const kl_module *plain;
    kl_module *masked;
    bool *secret;
    image *images;
} masker;

static kl_module *masked_module(const kl_module *plain, uint64_t secret_inputs,
                                const kl_masking *masking);

static uint32_t share_count(const masker *m, uint32_t index)
{
    return m->secret[index] ? m->masking->shares : 1;
}

static const char *name_for(const masker *m, uint32_t index, uint32_t share)
{
    const char *name = m->plain->nodes.items[index].name;
    return name && m->secret[index] ? kl_share_name(m->masked->rtl, name, share) : name;
}

/* A public value is added to the first share alone. */
static kl_sig as_term(const masker *m, uint32_t index, uint32_t share)
{
    return share < share_count(m, index)
               ? m->images[index].share[share]
               : kl_constant(m->masked, m->plain->nodes.items[index].width, 0);
}

/* A public value multiplies every share. */
static kl_sig as_factor(const masker *m, uint32_t index, uint32_t share)
{
    return m->images[index].share[m->secret[index] ? share : 0];
}

static kl_sig copy_node(const masker *m, uint32_t index, uint32_t share)
{
    kl_node node = m->plain->nodes.items[index];
    kl_sig *operands = kl_rtl_signals(m->masked->rtl, node.operand_count);
    for (uint32_t i = 0; !kl_may_look_ahead(&node) && i < node.operand_count; i++) {
        operands[i] = as_term(m, node.operands[i], share);
    }
    node.name = name_for(m, index, share);
    node.value = node.op == KL_OP_REGISTER && share > 0 ? 0 : node.value;
    return kl_add_node(m->masked, node, operands, node.operand_count);
}

static bool is_gated(const masker *m, uint32_t index)
{
    return !m->secret[index] || m->images[index].gated;
}

static kl_sig linear_share(const masker *m, uint32_t index, uint32_t share)
{
    const kl_node *node = &m->plain->nodes.items[index];
    const uint32_t *in = node->operands;
    switch (node->op) {
    case KL_OP_NOT:
        return share == 0 ? kl_not(as_term(m, in[0], 0)) : as_term(m, in[0], share);
    case KL_OP_AND:
        return kl_and(as_factor(m, in[0], share), as_factor(m, in[1], share));
    case KL_OP_OR:
        kl_rtl_require(m->masked, node->merges, "an OR of secrets must be written with AND");
        /* The shares of an operand that is merely zero are not zero, and must cancel. */
        return m->images[index].gated ? kl_or(as_term(m, in[0], share), as_term(m, in[1], share))
                                      : kl_xor(as_term(m, in[0], share), as_term(m, in[1], share));
    case KL_OP_XOR:
        return kl_xor(as_term(m, in[0], share), as_term(m, in[1], share));
    case KL_OP_MUX:
        kl_rtl_require(m->masked, !m->secret[in[0]], "a secret selects a multiplexer");
        return kl_mux(as_term(m, in[0], 0), as_term(m, in[1], share), as_term(m, in[2], share));
    default:
        kl_rtl_require(m->masked,
                       kl_may_look_ahead(node) || node->op == KL_OP_SLICE ||
                           node->op == KL_OP_CONCAT || node->op == KL_OP_REPEAT,
                       "arithmetic or a table on a secret must be written with AND and XOR");
        return copy_node(m, index, share);
    }
}

static void set_share(masker *m, uint32_t index, uint32_t share, kl_sig value)
{
    const char *name = name_for(m, index, share);
    m->images[index].share[share] = name ? kl_name(name, value) : value;
}

/* Instantiates a module that takes shares, whose outputs are the images of the nodes from `first`.
 */
static void call_shared(masker *m, const kl_node *node, kl_module *callee, uint32_t first)
{
    const bool all_shared = node->op != KL_OP_CALL || node->callee->is_product;
    const uint32_t shares = m->masking->shares;
    kl_sig *arguments = kl_rtl_signals(callee->rtl, (size_t)node->operand_count * shares);
    size_t count = 0;
    for (uint32_t i = 0; i < node->operand_count; i++) {
        const uint32_t operand = node->operands[i];
        for (uint32_t share = 0; share < (all_shared ? shares : share_count(m, operand)); share++) {
            arguments[count++] = as_term(m, operand, share);
        }
    }
    const kl_sig call = kl_call(node->name ? node->name : "product", callee, arguments, count);
    for (uint32_t i = 0, share = 0; i < callee->outputs.count; i++) {
        set_share(m, first, share, kl_result(call, callee->outputs.items[i].name));
        if (++share == shares) {
            share = 0;
            first++;
        }
    }
}

static void call_for_each_share(masker *m, uint32_t index)
{
    const kl_node *node = &m->plain->nodes.items[index];
    kl_sig *arguments = kl_rtl_signals(m->masked->rtl, node->operand_count);
    for (uint32_t share = 0; share < share_count(m, index); share++) {
        for (uint32_t i = 0; i < node->operand_count; i++) {
            arguments[i] = as_factor(m, node->operands[i], share);
        }
        const kl_sig call =
            kl_call(name_for(m, index, share), node->callee, arguments, node->operand_count);
        for (uint32_t i = 0; i < node->callee->outputs.count; i++) {
            set_share(m, index + 1 + i, share,
                      kl_result(call, node->callee->outputs.items[i].name));
        }
    }
}

static void mask_call(masker *m, uint32_t index)
{
    const kl_node *node = &m->plain->nodes.items[index];
    const uint64_t secret_arguments = kl_secret_arguments(node, m->secret);
    if (node->callee->is_product) {
        call_shared(m, node, kl_registered_gadget(m->masked->rtl, m->masking), index + 1);
    } else if (secret_arguments == 0 || kl_is_share_wise(node->callee, secret_arguments)) {
        call_for_each_share(m, index);
    } else {
        call_shared(m, node, masked_module(node->callee, secret_arguments, m->masking), index + 1);
    }
}

static void mask_node(masker *m, uint32_t index)
{
    const kl_node *node = &m->plain->nodes.items[index];
    if (node->op == KL_OP_INPUT || node->op == KL_OP_RESULT) {
        return;
    }
    if (node->op == KL_OP_CALL) {
        mask_call(m, index);
    } else if (!m->secret[index]) {
        m->images[index].share[0] = copy_node(m, index, 0);
    } else if (node->op == KL_OP_AND && m->secret[node->operands[0]] &&
               m->secret[node->operands[1]]) {
        kl_rtl_require(m->masked, !m->masking->glitch_robust, "an AND of secrets is not staged");
        call_shared(m, node, kl_combinational_gadget(m->masked->rtl, m->masking, node->width),
                    index);
    } else {
        m->images[index].gated =
            node->op == KL_OP_AND ||
            (node->merges && is_gated(m, node->operands[0]) && is_gated(m, node->operands[1]));
        for (uint32_t share = 0; share < m->masking->shares; share++) {
            set_share(m, index, share, linear_share(m, index, share));
        }
    }
}

static void connect_register(const masker *m, uint32_t index)
{
    const uint32_t *in = m->plain->nodes.items[index].operands;
    kl_sig enable = {0};
    if (in[KL_REGISTER_ENABLE] != KL_NONE) {
        kl_rtl_require(m->masked, !m->secret[in[KL_REGISTER_ENABLE]], "a secret is an enable");
        enable = as_term(m, in[KL_REGISTER_ENABLE], 0);
    }
    for (uint32_t share = 0; share < share_count(m, index); share++) {
        kl_next(m->images[index].share[share], as_term(m, in[KL_REGISTER_NEXT], share), enable);
    }
}

static void connect_wire(const masker *m, uint32_t index)
{
    const uint32_t driver = m->plain->nodes.items[index].operands[0];
    for (uint32_t share = 0; share < share_count(m, index); share++) {
        kl_drive(m->images[index].share[share], as_term(m, driver, share));
    }
}

static void mask_body(masker *m)
{
    for (size_t i = 0; i < m->plain->inputs.count; i++) {
        const uint32_t index = m->plain->inputs.items[i].node;
        for (uint32_t share = 0; share < share_count(m, index); share++) {
            m->images[index].share[share] =
                kl_input(m->masked, name_for(m, index, share), m->plain->nodes.items[index].width);
        }
    }
    size_t count = 0;
    uint32_t *live = kl_live_nodes(m->plain, &count);
    for (size_t i = 0; i < count; i++) {
        mask_node(m, live[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (m->plain->nodes.items[live[i]].op == KL_OP_REGISTER) {
            connect_register(m, live[i]);
        } else if (m->plain->nodes.items[live[i]].op == KL_OP_WIRE) {
            connect_wire(m, live[i]);
        }
    }
    free(live);
    for (size_t i = 0; i < m->plain->outputs.count; i++) {
        const kl_module_port *port = &m->plain->outputs.items[i];
        for (uint32_t share = 0; share < m->masking->shares; share++) {
            kl_output(m->masked, kl_share_name(m->masked->rtl, port->name, share),
                      as_term(m, port->node, share));
        }
    }
}

static kl_module *masked_module(const kl_module *plain, uint64_t secret_inputs,
                                const kl_masking *masking)
{
    const char *name = kl_rtl_format(plain->rtl, "%s_masked", plain->name);
    for (uint32_t variant = 2; kl_module_find(plain->rtl, name); variant++) {
        if (kl_module_find(plain->rtl, name)->secret_inputs == secret_inputs) {
            return kl_module_find(plain->rtl, name);
        }
        name = kl_rtl_format(plain->rtl, "%s_masked%u", plain->name, variant);
    }
    masker m = {
        .masking = masking,
        .plain = plain,
        .masked = kl_module_new(plain->rtl, name),
        .secret = kl_secret_nodes(plain, secret_inputs),
        .images = kl_alloc(plain->nodes.count, sizeof(image)),
    };
    m.masked->secret_inputs = secret_inputs;
    for (size_t i = 0; i < plain->paragraphs.count; i++) {
        kl_module_describe(m.masked, "%s", plain->paragraphs.items[i]);
    }
    kl_module_describe(m.masked,
                       "Each secret is the XOR of %u shares, whose names end in _s0 to _s%u. They "
                       "meet only inside the AND gadgets.",
                       masking->shares, masking->shares - 1);
    mask_body(&m);
    free(m.images);
    free(m.secret);
    return m.masked;
}

kl_module *kl_mask(kl_module *module, const char *const *secret_inputs, const kl_masking *masking)
{
    return masked_module(module, kl_inputs_named(module, secret_inputs), masking);
}
