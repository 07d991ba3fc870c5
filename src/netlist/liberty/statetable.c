/* Reads a `statetable` that describes one latch, as clock gates have. Declared in cell.h. */
#include "netlist/liberty/cell.h"

#include <string.h>

enum {
    MAX_NODES = 2, /* the stored bit and its complement */
    MAX_RULES = 64
};

/* One letter a column: L, H, - for any value and, among next values, N for no change. */
typedef struct {
    char inputs[KL_MAX_CELL_INPUTS];
    char next[MAX_NODES];
} rule;

typedef struct {
    uint32_t pins[KL_MAX_CELL_INPUTS];
    uint32_t pin_count;
    const char *nodes[MAX_NODES];
    uint32_t node_count;
    rule rules[MAX_RULES];
    uint32_t rule_count;
} state_table;

static bool read_columns(kl_cell_draft *draft, const kl_liberty_node *node, state_table *table)
{
    char *rest = kl_arena_string(draft->reader->arena, node->values[0].text);
    for (char *name = strtok_r(rest, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        const uint32_t pin = kl_cell_pin(draft->cell, name);
        if (pin >= draft->cell->input_count || table->pin_count == KL_MAX_CELL_INPUTS) {
            return false;
        }
        table->pins[table->pin_count++] = pin;
    }
    rest = kl_arena_string(draft->reader->arena, node->values[1].text);
    for (char *name = strtok_r(rest, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        if (table->node_count == MAX_NODES) {
            return false;
        }
        table->nodes[table->node_count++] = name;
    }
    return table->node_count > 0;
}

/* Reads `count` letters out of `allowed`, then the separator. Returns what follows, or NULL. */
static const char *read_letters(const char *at, char *letters, uint32_t count, const char *allowed,
                                char separator)
{
    for (uint32_t i = 0; at && i < count; i++) {
        at += strspn(at, " \t\n");
        letters[i] = *at;
        at = *at && strchr(allowed, *at) ? at + 1 : NULL;
    }
    if (!at) {
        return NULL;
    }
    at += strspn(at, " \t\n");
    return *at == separator ? at + 1 : *at ? NULL : at;
}

static bool read_rules(const char *at, state_table *table)
{
    while (at && *at && table->rule_count < MAX_RULES) {
        rule *next = &table->rules[table->rule_count++];
        char present[MAX_NODES];
        at = read_letters(at, next->inputs, table->pin_count, "LH-", ':');
        at = read_letters(at, present, table->node_count, "-", ':');
        at = read_letters(at, next->next, table->node_count, "LHN", ',');
    }
    return at && !*at;
}

/* The first rule that matches decides. 'X' when none does. */
static char next_value(const state_table *table, uint32_t row, uint32_t node)
{
    for (uint32_t i = 0; i < table->rule_count; i++) {
        bool matches = true;
        for (uint32_t column = 0; column < table->pin_count; column++) {
            const char excluded = (row >> table->pins[column]) & 1 ? 'L' : 'H';
            matches = matches && table->rules[i].inputs[column] != excluded;
        }
        if (matches) {
            return table->rules[i].next[node];
        }
    }
    return 'X';
}

/* Whether the node holds while `clock` is high, and else takes a value, which goes to `data`. */
static bool is_low_latch(const state_table *table, uint32_t node, uint32_t clock, kl_function *data)
{
    *data = (kl_function){0};
    for (uint32_t row = 0; row < KL_TRUTH_ROWS; row++) {
        const char open = next_value(table, row & ~(1U << clock), node);
        if (next_value(table, row | 1U << clock, node) != 'N' || (open != 'L' && open != 'H')) {
            return false;
        }
        data->words[row / 64] |= (uint64_t)(open == 'H') << (row % 64);
    }
    return true;
}

static void define_latch(kl_cell_draft *draft, const state_table *table, uint32_t clock,
                         kl_function data)
{
    kl_cell *cell = draft->cell;
    cell->kind = KL_CELL_LATCH;
    cell->clock_pin = clock;
    cell->clock_inverted = true;
    cell->next_state = kl_draft_keep(draft, data);
    const kl_function stored = kl_function_variable(cell->input_count);
    KL_PUSH(draft->symbols, (kl_symbol){table->nodes[0], stored});

    const kl_function opposite = kl_function_not(data);
    if (table->node_count > 1 && is_low_latch(table, 1, clock, &data) &&
        kl_truth_equal(data.words, opposite.words)) {
        KL_PUSH(draft->symbols, (kl_symbol){table->nodes[1], kl_function_not(stored)});
    }
}

bool kl_draft_read_statetable(kl_cell_draft *draft, const kl_liberty_node *statetable)
{
    state_table table = {0};
    if (statetable->value_count == 2 && read_columns(draft, statetable, &table) &&
        read_rules(kl_liberty_attribute(statetable, "table"), &table)) {
        for (uint32_t column = 0; column < table.pin_count; column++) {
            kl_function data;
            if (is_low_latch(&table, 0, table.pins[column], &data)) {
                define_latch(draft, &table, table.pins[column], data);
                return true;
            }
        }
    }
    return kl_draft_reject(draft, "has a statetable that is not that of a rising-edge clock gate");
}
