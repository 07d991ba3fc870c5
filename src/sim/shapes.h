/* The functions that have a kernel of their own. Any other function is built from these. */
#ifndef KL_SIM_SHAPES_H
#define KL_SIM_SHAPES_H

#include <stdint.h>

/* X(name, number of operands, function of a, b, c and d). PULSE is a clock net: its value says in
 * which lanes it rose and fell, so it toggles where it is 1 rather than where it changes. READ
 * stands for a memory's read, which runs just before it: a ends the chain of its address bits and
 * is 0, and b is the first bit of its data. */
/* clang-format off */
#define KL_SHAPES(X)                                                                               \
    X(BUF, 1, a)                                                                                   \
    X(INV, 1, ~a)                                                                                  \
    X(PULSE, 1, a)                                                                                 \
    X(READ, 2, a)                                                                                  \
    X(AND2, 2, a & b)                                                                              \
    X(NAND2, 2, ~(a & b))                                                                          \
    X(OR2, 2, a | b)                                                                               \
    X(NOR2, 2, ~(a | b))                                                                           \
    X(XOR2, 2, a ^ b)                                                                              \
    X(XNOR2, 2, ~(a ^ b))                                                                          \
    X(AND_NOT, 2, a & ~b)                                                                          \
    X(OR_NOT, 2, a | ~b)                                                                           \
    X(AND3, 3, a & b & c)                                                                          \
    X(NAND3, 3, ~(a & b & c))                                                                      \
    X(OR3, 3, a | b | c)                                                                           \
    X(NOR3, 3, ~(a | b | c))                                                                       \
    X(XOR3, 3, a ^ b ^ c)                                                                          \
    X(XNOR3, 3, ~(a ^ b ^ c))                                                                      \
    X(MUX, 3, (a & b) | (~a & c))                                                                  \
    X(INVERTED_MUX, 3, ~((a & b) | (~a & c)))                                                      \
    X(MAJORITY, 3, (a & b) | (c & (a | b)))                                                        \
    X(MINORITY, 3, ~((a & b) | (c & (a | b))))                                                     \
    X(AO21, 3, (a & b) | c)                                                                        \
    X(AOI21, 3, ~((a & b) | c))                                                                    \
    X(OA21, 3, (a | b) & c)                                                                        \
    X(OAI21, 3, ~((a | b) & c))                                                                    \
    X(AND4, 4, a & b & c & d)                                                                      \
    X(NAND4, 4, ~(a & b & c & d))                                                                  \
    X(OR4, 4, a | b | c | d)                                                                       \
    X(NOR4, 4, ~(a | b | c | d))                                                                   \
    X(AO22, 4, (a & b) | (c & d))                                                                  \
    X(AOI22, 4, ~((a & b) | (c & d)))                                                              \
    X(OA22, 4, (a | b) & (c | d))                                                                  \
    X(OAI22, 4, ~((a | b) & (c | d)))                                                              \
    X(AOI211, 4, ~((a & b) | c | d))                                                               \
    X(OAI211, 4, ~((a | b) & c & d))                                                               \
    X(AOI31, 4, ~((a & b & c) | d))                                                                \
    X(OAI31, 4, ~((a | b | c) & d))
/* clang-format on */

#define KL_SHAPE_NAME(name, arity, function) KL_SHAPE_##name,
typedef enum {
    KL_SHAPES(KL_SHAPE_NAME) KL_SHAPE_COUNT
} kl_shape;
#undef KL_SHAPE_NAME

enum {
    KL_MAX_ARITY = 4
};

static inline uint32_t kl_shape_arity(kl_shape shape)
{
#define KL_SHAPE_ARITY(name, arity, function) arity,
    static const uint8_t arities[] = {KL_SHAPES(KL_SHAPE_ARITY)};
#undef KL_SHAPE_ARITY
    return arities[shape];
}

/* The rows of a truth table of 16 in which the variable is 1. */
static inline uint32_t kl_rows_with_one(uint32_t variable)
{
    static const uint32_t rows[KL_MAX_ARITY] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};
    return rows[variable];
}

/* The shape's truth table when its operand i is variable choice[i]. */
static inline uint32_t kl_shape_table(kl_shape shape, const uint32_t choice[KL_MAX_ARITY])
{
    const uint32_t a = kl_rows_with_one(choice[0]);
    const uint32_t b = kl_rows_with_one(choice[1]);
    const uint32_t c = kl_rows_with_one(choice[2]);
    const uint32_t d = kl_rows_with_one(choice[3]);
#define KL_SHAPE_TABLE(name, arity, function) (function),
    const uint32_t tables[] = {KL_SHAPES(KL_SHAPE_TABLE)};
#undef KL_SHAPE_TABLE
    return tables[shape];
}

#endif
