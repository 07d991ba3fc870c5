#include "netlist/liberty/expression.h"

#include <string.h>

enum {
    MAX_NESTING = 64
};

/* From the loosest binding to the tightest. In Liberty, XOR binds tighter than AND. */
typedef enum {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_XOR,
    LEVEL_OPERAND
} level;

typedef struct {
    const char *at;
    const kl_symbols *symbols;
    uint32_t depth;
    kl_expression_status status;
} evaluator;

kl_function kl_function_variable(uint32_t variable)
{
    static const uint64_t within_word[] = {
        0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
        0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
    };
    kl_function function;
    for (uint64_t i = 0; i < KL_TRUTH_WORDS; i++) {
        function.words[i] = variable < 6 ? within_word[variable] : -((i >> (variable - 6)) & 1);
    }
    return function;
}

kl_function kl_function_not(kl_function function)
{
    for (size_t i = 0; i < KL_TRUTH_WORDS; i++) {
        function.words[i] = ~function.words[i];
    }
    return function;
}

static kl_function combine(level operation, kl_function first, const kl_function *second)
{
    for (size_t i = 0; i < KL_TRUTH_WORDS; i++) {
        const uint64_t a = first.words[i];
        const uint64_t b = second->words[i];
        first.words[i] = operation == LEVEL_OR ? a | b : operation == LEVEL_AND ? a & b : a ^ b;
    }
    return first;
}

kl_function kl_function_and(kl_function first, const kl_function *second)
{
    return combine(LEVEL_AND, first, second);
}

bool kl_truth_equal(kl_truth first, kl_truth second)
{
    return first && second ? memcmp(first, second, sizeof(kl_function)) == 0 : first == second;
}

bool kl_truth_follows(kl_truth truth, uint32_t row_count, uint32_t variable, bool same_direction)
{
    const uint32_t bit = 1U << variable;
    for (uint32_t row = 0; row < row_count; row++) {
        if (kl_truth_at(truth, row | bit) == same_direction &&
            kl_truth_at(truth, row & ~bit) != same_direction) {
            return true;
        }
    }
    return false;
}

bool kl_truth_depends_on(kl_truth truth, uint32_t row_count, uint32_t variable)
{
    return kl_truth_follows(truth, row_count, variable, true) ||
           kl_truth_follows(truth, row_count, variable, false);
}

static char peek(evaluator *input)
{
    input->at += strspn(input->at, " \t\n");
    return *input->at;
}

static bool accept(evaluator *input, const char *symbols)
{
    const bool found = peek(input) && strchr(symbols, *input->at);
    input->at += found;
    return found;
}

static bool is_name_character(char character)
{
    return character && !strchr(" \t\n()!'^*&+|", character);
}

static kl_function read_name(evaluator *input)
{
    const char *name = input->at;
    while (is_name_character(*input->at)) {
        input->at++;
    }
    const size_t length = (size_t)(input->at - name);
    const kl_function zero = {0};
    if (length == 1 && (*name == '0' || *name == '1')) {
        return *name == '1' ? kl_function_not(zero) : zero;
    }
    for (size_t i = 0; i < input->symbols->count; i++) {
        const kl_symbol *symbol = &input->symbols->items[i];
        if (strncmp(symbol->name, name, length) == 0 && length > 0 && !symbol->name[length]) {
            return symbol->value;
        }
    }
    const kl_expression_status problem =
        length == 0 ? KL_EXPRESSION_MALFORMED : KL_EXPRESSION_UNKNOWN_NAME;
    input->status = KL_MAX(input->status, problem);
    return zero;
}

static kl_function read_level(evaluator *input, level current);

static kl_function read_operand(evaluator *input)
{
    bool inverted = false;
    while (accept(input, "!")) {
        inverted = !inverted;
    }
    kl_function value;
    if (input->depth < MAX_NESTING && accept(input, "(")) {
        input->depth++;
        value = read_level(input, LEVEL_OR);
        input->depth--;
        if (!accept(input, ")")) {
            input->status = KL_EXPRESSION_MALFORMED;
        }
    } else {
        value = read_name(input);
    }
    while (accept(input, "'")) {
        inverted = !inverted;
    }
    return inverted ? kl_function_not(value) : value;
}

static bool accept_operator(evaluator *input, level current)
{
    static const char *const operators[] = {"+|", "*&", "^"};
    if (input->status == KL_EXPRESSION_MALFORMED) {
        return false;
    }
    /* Two operands side by side are an AND. */
    const char next = peek(input);
    const bool operand_follows = is_name_character(next) || next == '(' || next == '!';
    return (current == LEVEL_AND && operand_follows) || accept(input, operators[current]);
}

static kl_function read_level(evaluator *input, level current)
{
    if (current == LEVEL_OPERAND) {
        return read_operand(input);
    }
    kl_function value = read_level(input, current + 1);
    while (accept_operator(input, current)) {
        const kl_function operand = read_level(input, current + 1);
        value = combine(current, value, &operand);
    }
    return value;
}

kl_expression_status kl_expression_evaluate(const char *text, const kl_symbols *symbols,
                                            kl_function *result)
{
    evaluator input = {.at = text, .symbols = symbols};
    *result = read_level(&input, LEVEL_OR);
    return peek(&input) ? KL_EXPRESSION_MALFORMED : input.status;
}
