/* Liberty's Boolean expressions, evaluated into truth tables. */
#ifndef KL_NETLIST_LIBERTY_EXPRESSION_H
#define KL_NETLIST_LIBERTY_EXPRESSION_H

#include "netlist/library.h"

enum {
    KL_TRUTH_ROWS = 2 << KL_MAX_CELL_INPUTS,
    KL_TRUTH_WORDS = KL_TRUTH_ROWS / 64
};

/* Always of the largest size: a table over fewer variables repeats. */
typedef struct {
    uint64_t words[KL_TRUTH_WORDS];
} kl_function;

typedef struct {
    const char *name;
    kl_function value;
} kl_symbol;

typedef KL_LIST(kl_symbol) kl_symbols;

typedef enum {
    KL_EXPRESSION_OK,
    KL_EXPRESSION_UNKNOWN_NAME,
    KL_EXPRESSION_MALFORMED,
} kl_expression_status;

kl_expression_status kl_expression_evaluate(const char *text, const kl_symbols *symbols,
                                            kl_function *result);

kl_function kl_function_variable(uint32_t variable);
kl_function kl_function_not(kl_function function);
kl_function kl_function_and(kl_function first, const kl_function *second);
/* These take the words of a kl_function, which is what the reader puts behind every kl_truth. */
bool kl_truth_equal(kl_truth first, kl_truth second);
/* Whether some change of the variable moves the value in the same, or the opposite, direction. */
bool kl_truth_follows(kl_truth truth, uint32_t row_count, uint32_t variable, bool same_direction);
bool kl_truth_depends_on(kl_truth truth, uint32_t row_count, uint32_t variable);

#endif
