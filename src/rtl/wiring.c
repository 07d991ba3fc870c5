/* Constants, slices and concatenations. They simplify as they are built, so that a permutation of
 * a permutation is written as one. */
#include "rtl/graph.h"

#include <stdlib.h>

typedef KL_LIST(kl_sig) signal_list;

kl_sig kl_constant(kl_module *module, uint32_t width, uint64_t value)
{
    const uint64_t kept = width < 64 ? value & ((UINT64_C(1) << width) - 1) : value;
    const kl_node node = {.op = KL_OP_CONSTANT, .width = width, .value = kept};
    return kl_add_node(module, node, NULL, 0);
}

/* A name asks for a wire, so a named node is never looked through. */
static bool is_anonymous(kl_sig signal, kl_op op)
{
    return kl_node_of(signal)->op == op && !kl_node_of(signal)->name;
}

static kl_sig slice_parts(kl_sig concatenation, uint32_t low, uint32_t width)
{
    signal_list pieces = {0};
    uint32_t start = 0;
    for (uint32_t i = 0; i < kl_node_of(concatenation)->operand_count; i++) {
        const kl_sig part = kl_operand(concatenation, i);
        const uint32_t end = start + kl_width(part);
        const uint32_t from = KL_MAX(start, low);
        const uint32_t to = KL_MIN(end, low + width);
        if (from < to) {
            KL_PUSH(pieces, kl_slice(part, from - start, to - from));
        }
        start = end;
    }
    const kl_sig slice = pieces.count > 0 ? kl_concat(pieces.items, pieces.count) : concatenation;
    free(pieces.items);
    return slice;
}

kl_sig kl_slice(kl_sig signal, uint32_t low, uint32_t width)
{
    kl_module *module = signal.module;
    const kl_node whole = *kl_node_of(signal);
    if (!kl_rtl_require(module, width > 0 && low + width <= whole.width,
                        "%u bits from bit %u lie outside a signal of %u", width, low,
                        whole.width)) {
        return kl_constant(module, width, 0);
    }
    if (width == whole.width) {
        return signal;
    }
    if (whole.op == KL_OP_CONSTANT) {
        return kl_constant(module, width, low < 64 ? whole.value >> low : 0);
    }
    if (is_anonymous(signal, KL_OP_SLICE)) {
        return kl_slice(kl_operand(signal, 0), (uint32_t)whole.value + low, width);
    }
    if (is_anonymous(signal, KL_OP_CONCAT)) {
        return slice_parts(signal, low, width);
    }
    const kl_node node = {.op = KL_OP_SLICE, .width = width, .value = low};
    return kl_add_node(module, node, &signal, 1);
}

kl_sig kl_bit(kl_sig signal, uint32_t index)
{
    return kl_slice(signal, index, 1);
}

/* The two parts as one node, or no signal if they do not join. */
static kl_sig joined(kl_sig low, kl_sig high)
{
    const kl_node first = *kl_node_of(low);
    const kl_node second = *kl_node_of(high);
    const uint32_t width = first.width + second.width;
    if (first.op == KL_OP_CONSTANT && second.op == KL_OP_CONSTANT) {
        if (second.value == 0) {
            return kl_constant(low.module, width, first.value);
        }
        if (width <= 64) {
            return kl_constant(low.module, width, first.value | second.value << first.width);
        }
    }
    if (is_anonymous(low, KL_OP_SLICE) && is_anonymous(high, KL_OP_SLICE) &&
        first.operands[0] == second.operands[0] && first.value + first.width == second.value) {
        return kl_slice(kl_operand(low, 0), (uint32_t)first.value, width);
    }
    return (kl_sig){0};
}

static void append_part(signal_list *parts, kl_sig part)
{
    if (is_anonymous(part, KL_OP_CONCAT)) {
        for (uint32_t i = 0; i < kl_node_of(part)->operand_count; i++) {
            append_part(parts, kl_operand(part, i));
        }
        return;
    }
    const kl_sig both =
        parts->count > 0 ? joined(parts->items[parts->count - 1], part) : (kl_sig){0};
    if (both.module) {
        parts->items[parts->count - 1] = both;
    } else {
        KL_PUSH(*parts, part);
    }
}

kl_sig kl_concat(const kl_sig *parts, size_t count)
{
    kl_module *module = parts[0].module;
    signal_list merged = {0};
    uint32_t width = 0;
    for (size_t i = 0; i < count; i++) {
        if (kl_rtl_require(module, parts[i].module == module, "a part is from another module")) {
            append_part(&merged, parts[i]);
            width += kl_width(parts[i]);
        }
    }
    const kl_node node = {.op = KL_OP_CONCAT, .width = width};
    const kl_sig whole =
        merged.count == 1 ? merged.items[0] : kl_add_node(module, node, merged.items, merged.count);
    free(merged.items);
    return whole;
}

kl_sig kl_repeat(kl_sig signal, uint32_t times)
{
    const uint32_t width = kl_width(signal) * times;
    if (times == 1) {
        return signal;
    }
    if (kl_is_constant(signal, 0)) {
        return kl_constant(signal.module, width, 0);
    }
    return kl_add_node(signal.module, (kl_node){.op = KL_OP_REPEAT, .width = width}, &signal, 1);
}

kl_sig kl_word(kl_sig signal, uint32_t width, uint32_t index)
{
    return kl_slice(signal, width * index, width);
}

kl_sig kl_rotate_down(kl_sig signal, uint32_t distance)
{
    const uint32_t width = kl_width(signal);
    const uint32_t split = distance % width;
    if (split == 0) {
        return signal;
    }
    return kl_concat(KL_SIGS(kl_slice(signal, split, width - split), kl_slice(signal, 0, split)));
}

kl_sig kl_reverse_bytes(kl_sig signal)
{
    const uint32_t count = kl_width(signal) / 8;
    kl_sig *bytes = kl_rtl_signals(signal.module->rtl, count);
    for (uint32_t i = 0; i < count; i++) {
        bytes[i] = kl_word(signal, 8, count - 1 - i);
    }
    return kl_concat(bytes, count);
}

kl_sig kl_resize(kl_sig signal, uint32_t width)
{
    if (width <= kl_width(signal)) {
        return kl_slice(signal, 0, width);
    }
    return kl_concat(KL_SIGS(signal, kl_constant(signal.module, width - kl_width(signal), 0)));
}
