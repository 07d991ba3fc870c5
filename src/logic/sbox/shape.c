#include "logic/sbox/shape.h"

#include <stdlib.h>
#include <string.h>

#include "base/name_map.h"

enum {
    WORDS = (1 << KL_SBOX_MAX_INPUTS) / 64,
    MAX_STAGE_CHOICES = 1 << KL_SBOX_MAX_BITS,
};

/* A truth table. Bit k of a row's number is the input that the shape uses k-th from last. Rows past
 * the circuit's own repeat them. */
typedef struct {
    uint64_t words[WORDS];
} truth_table;

typedef struct {
    const kl_sbox_shape *shape;
    const kl_sbox_costs *costs;
    kl_sbox_circuit circuit;
    KL_LIST(truth_table) tables; /* of each signal */
} tree_builder;

static bool table_bit(const truth_table *table, uint32_t row)
{
    return table->words[row / 64] >> (row % 64) & 1;
}

static truth_table complement(const truth_table *table)
{
    truth_table result;
    for (uint32_t word = 0; word < WORDS; word++) {
        result.words[word] = ~table->words[word];
    }
    return result;
}

static bool is_constant(const truth_table *table, bool value)
{
    for (uint32_t word = 0; word < WORDS; word++) {
        if (table->words[word] != (value ? UINT64_MAX : 0)) {
            return false;
        }
    }
    return true;
}

/* The function of the low `bits` that is left when the bits above them are `choice`. */
static truth_table cofactor(const truth_table *table, uint32_t bits, uint32_t choice)
{
    truth_table result = {0};
    const uint32_t rows = 1U << bits;
    const uint32_t distinct_words = (rows + 63) / 64;
    for (uint32_t row = 0; row < 64 * distinct_words; row++) {
        result.words[row / 64] |= (uint64_t)table_bit(table, choice * rows + row % rows)
                                  << row % 64;
    }
    for (uint32_t word = distinct_words; word < WORDS; word++) {
        result.words[word] = result.words[word - distinct_words];
    }
    return result;
}

static uint32_t find_signal(const tree_builder *builder, const truth_table *table)
{
    for (uint32_t signal = 0; signal < builder->tables.count; signal++) {
        const truth_table *known = &builder->tables.items[signal];
        if (known->words[0] == table->words[0] && memcmp(known, table, sizeof *table) == 0) {
            return signal;
        }
    }
    return KL_NONE;
}

/* Returns an earlier signal instead, if one has the gate's function. */
static uint32_t add_allowed_gate(tree_builder *builder, kl_sbox_gate gate)
{
    const truth_table *tables = builder->tables.items;
    truth_table table;
    for (uint32_t word = 0; word < WORDS; word++) {
        table.words[word] = kl_sbox_gate_output(
            gate.kind, tables[gate.inputs[0]].words[word], tables[gate.inputs[1]].words[word],
            tables[gate.inputs[2]].words[word], tables[gate.inputs[3]].words[word]);
    }
    const uint32_t known = find_signal(builder, &table);
    if (known != KL_NONE) {
        return known;
    }
    KL_PUSH(builder->tables, table);
    return kl_sbox_circuit_add(&builder->circuit, gate);
}

static uint32_t invert(tree_builder *builder, uint32_t signal)
{
    return add_allowed_gate(builder, (kl_sbox_gate){KL_SBOX_INV, {signal}});
}

static uint32_t nand(tree_builder *builder, uint32_t a, uint32_t b)
{
    return add_allowed_gate(builder, (kl_sbox_gate){KL_SBOX_NAND2, {a, b}});
}

/* Makes a NOR2, an AOI22 or a multiplexer of simpler gates where it is forbidden. */
static uint32_t add_gate(tree_builder *builder, kl_sbox_gate gate)
{
    const uint32_t *in = gate.inputs;
    if (builder->costs->area[gate.kind] != KL_SBOX_FORBIDDEN) {
        return add_allowed_gate(builder, gate);
    }
    if (gate.kind == KL_SBOX_MUXI) {
        const uint32_t not_select = invert(builder, in[2]);
        return add_gate(builder, (kl_sbox_gate){KL_SBOX_AOI22, {in[0], in[2], in[1], not_select}});
    }
    const bool is_nor = gate.kind == KL_SBOX_NOR2;
    const uint32_t left = is_nor ? invert(builder, in[0]) : nand(builder, in[0], in[1]);
    const uint32_t right = is_nor ? invert(builder, in[1]) : nand(builder, in[2], in[3]);
    return invert(builder, nand(builder, left, right));
}

static uint32_t input_at(const tree_builder *builder, uint32_t bit)
{
    return builder->shape->order[kl_sbox_circuit_inputs(&builder->circuit) - 1 - bit];
}

/* A signal that is 1 when the `width` bits from `low` up are `choice`, or 0 then if `inverted`. */
static uint32_t decode(tree_builder *builder, uint32_t low, uint32_t width, uint32_t choice,
                       bool inverted)
{
    if (width == 1) {
        const uint32_t input = input_at(builder, low);
        return (choice & 1) != inverted ? input : invert(builder, input);
    }
    const uint32_t half = width / 2;
    const uint32_t lower = decode(builder, low, half, choice, !inverted);
    const uint32_t upper = decode(builder, low + half, width - half, choice >> half, !inverted);
    return add_gate(builder,
                    (kl_sbox_gate){inverted ? KL_SBOX_NAND2 : KL_SBOX_NOR2, {lower, upper}});
}

/* The AND of the signals, or their NAND if `inverted`, as a tree of NANDs and NORs. */
static uint32_t conjoin(tree_builder *builder, uint32_t *signals, size_t count, bool inverted)
{
    bool level_inverted = false;
    for (; count > 1; count = (count + 1) / 2) {
        const kl_sbox_gate_kind kind = level_inverted ? KL_SBOX_NOR2 : KL_SBOX_NAND2;
        for (size_t first = 0; first < count; first += 2) {
            const kl_sbox_gate pair = {kind,
                                       {signals[first], signals[KL_MIN(first + 1, count - 1)]}};
            signals[first / 2] =
                first + 1 < count ? add_gate(builder, pair) : invert(builder, signals[first]);
        }
        level_inverted = !level_inverted;
    }
    return level_inverted == inverted ? signals[0] : invert(builder, signals[0]);
}

static uint32_t build(tree_builder *builder, const truth_table *table, uint32_t bits,
                      uint32_t stage);

/* The OR, over the choices of the top `width` bits, of the decoded choice and its cofactor. */
static uint32_t build_and_or(tree_builder *builder, const truth_table *table, uint32_t bits,
                             uint32_t width, uint32_t stage)
{
    /* With an even number of levels, the tree gives the complement of its sum for free. */
    const bool complemented = width % 2 == 1;
    const truth_table sum = complemented ? complement(table) : *table;
    uint32_t factors[2 * MAX_STAGE_CHOICES];
    size_t factor_count = 0;
    for (uint32_t choice = 0; choice < 1U << width; choice++) {
        const truth_table part = cofactor(&sum, bits - width, choice);
        if (!is_constant(&part, false)) {
            const uint32_t chosen = decode(builder, bits - width, width, choice, false);
            factors[factor_count++] = chosen;
            factors[factor_count++] =
                is_constant(&part, true) ? chosen : build(builder, &part, bits - width, stage + 1);
        }
    }
    uint32_t terms[MAX_STAGE_CHOICES] = {0};
    size_t term_count = 0;
    for (size_t first = 0; first < factor_count; first += 4) {
        const uint32_t *pins = &factors[first];
        terms[term_count++] = add_gate(
            builder, first + 2 < factor_count
                         ? (kl_sbox_gate){KL_SBOX_AOI22, {pins[0], pins[1], pins[2], pins[3]}}
                         : (kl_sbox_gate){KL_SBOX_NAND2, {pins[0], pins[1]}});
    }
    return conjoin(builder, terms, term_count, !complemented);
}

static uint32_t build_multiplexer(tree_builder *builder, const truth_table *table, uint32_t bits,
                                  uint32_t stage)
{
    const truth_table inverse = complement(table);
    const truth_table parts[2] = {cofactor(&inverse, bits - 1, 0), cofactor(&inverse, bits - 1, 1)};
    for (uint32_t choice = 0; choice < 2; choice++) {
        const bool ones = is_constant(&parts[choice], true);
        if (ones || is_constant(&parts[choice], false)) {
            const uint32_t other = build(builder, &parts[!choice], bits - 1, stage + 1);
            const uint32_t chosen = decode(builder, bits - 1, 1, choice, !ones);
            return add_gate(builder,
                            (kl_sbox_gate){ones ? KL_SBOX_NOR2 : KL_SBOX_NAND2, {chosen, other}});
        }
    }
    const uint32_t when_zero = build(builder, &parts[0], bits - 1, stage + 1);
    const uint32_t when_one = build(builder, &parts[1], bits - 1, stage + 1);
    return add_gate(
        builder, (kl_sbox_gate){KL_SBOX_MUXI, {when_one, when_zero, input_at(builder, bits - 1)}});
}

/* A signal for a function of the low `bits`. */
static uint32_t build(tree_builder *builder, const truth_table *table, uint32_t bits,
                      uint32_t stage)
{
    const truth_table inverse = complement(table);
    const uint32_t same = find_signal(builder, table);
    if (same != KL_NONE) {
        return same;
    }
    if (is_constant(table, false) || is_constant(table, true)) {
        return add_gate(builder,
                        (kl_sbox_gate){table_bit(table, 0) ? KL_SBOX_ONE : KL_SBOX_ZERO, {0}});
    }
    const uint32_t opposite = find_signal(builder, &inverse);
    if (opposite != KL_NONE) {
        return invert(builder, opposite);
    }
    const uint32_t width = KL_MIN(builder->shape->stage_bits[stage], bits);
    return width > 1 ? build_and_or(builder, table, bits, width, stage)
                     : build_multiplexer(builder, table, bits, stage);
}

/* The set's row for a row of the builder's tables. */
static uint32_t set_row(const tree_builder *builder, uint32_t row)
{
    uint32_t result = 0;
    for (uint32_t bit = 0; bit < kl_sbox_circuit_inputs(&builder->circuit); bit++) {
        result |= (row >> bit & 1) << input_at(builder, bit);
    }
    return result;
}

kl_sbox_circuit kl_sbox_circuit_of_shape(const kl_sbox_set *set, const kl_sbox_shape *shape,
                                         const kl_sbox_costs *costs)
{
    tree_builder builder = {.shape = shape, .costs = costs, .circuit = kl_sbox_circuit_start(set)};
    const uint32_t input_count = kl_sbox_circuit_inputs(&builder.circuit);
    truth_table inputs[KL_SBOX_MAX_INPUTS] = {0};
    truth_table outputs[KL_SBOX_MAX_BITS] = {0};
    for (uint32_t row = 0; row < 64 * WORDS; row++) {
        const uint32_t address = set_row(&builder, row);
        const uint32_t entry = kl_sbox_entry(set, address);
        for (uint32_t input = 0; input < input_count; input++) {
            inputs[input].words[row / 64] |= (uint64_t)(address >> input & 1) << row % 64;
        }
        for (uint32_t bit = 0; bit < set->output_bits; bit++) {
            outputs[bit].words[row / 64] |= (uint64_t)(entry >> bit & 1) << row % 64;
        }
    }
    for (uint32_t input = 0; input < input_count; input++) {
        KL_PUSH(builder.tables, inputs[input]);
    }
    for (uint32_t bit = 0; bit < set->output_bits; bit++) {
        builder.circuit.outputs[bit] = build(&builder, &outputs[bit], input_count, 0);
    }
    free(builder.tables.items);
    kl_sbox_circuit_tidy(&builder.circuit);
    return builder.circuit;
}
