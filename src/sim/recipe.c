#include "sim/recipe.h"

/* Row r gives operands[v] the value of bit v of r. */
typedef struct {
    uint32_t count;
    uint32_t operands[KL_MAX_VARIABLES];
    bool rows[1 << KL_MAX_VARIABLES];
} function;

static bool depends_on(const function *whole, uint32_t variable)
{
    for (uint32_t row = 0; row < 1U << whole->count; row++) {
        if (whole->rows[row] != whole->rows[row ^ (1U << variable)]) {
            return true;
        }
    }
    return false;
}

static function with_fixed(const function *whole, uint32_t variable, bool value)
{
    function part = {0};
    for (uint32_t other = 0; other < whole->count; other++) {
        if (other != variable) {
            part.operands[part.count++] = whole->operands[other];
        }
    }
    const uint32_t below = (1U << variable) - 1;
    for (uint32_t row = 0; row < 1U << part.count; row++) {
        part.rows[row] =
            whole->rows[(row & below) | (uint32_t)value << variable | (row & ~below) << 1];
    }
    return part;
}

static function without_unused(function whole)
{
    for (uint32_t variable = whole.count; variable-- > 0;) {
        if (!depends_on(&whole, variable)) {
            whole = with_fixed(&whole, variable, false);
        }
    }
    return whole;
}

/* Whether `shape` computes the function when its operand i is variable choice[i]. */
static bool shape_fits(const function *wanted, kl_shape shape, const uint32_t choice[KL_MAX_ARITY])
{
    const uint32_t table = kl_shape_table(shape, choice);
    for (uint32_t row = 0; row < 1U << wanted->count; row++) {
        if (((table >> row) & 1) != wanted->rows[row]) {
            return false;
        }
    }
    return true;
}

static bool find_shape(const function *wanted, kl_recipe_step *step)
{
    const uint32_t arity = wanted->count;
    for (kl_shape shape = 0; shape < KL_SHAPE_COUNT; shape++) {
        if (kl_shape_arity(shape) != arity || shape == KL_SHAPE_PULSE) {
            continue;
        }
        /* Two bits of `code` choose each operand. */
        for (uint32_t code = 0; code < 1U << (2 * arity); code++) {
            uint32_t choice[KL_MAX_ARITY] = {0};
            *step = (kl_recipe_step){.shape = shape};
            for (uint32_t i = 0; i < arity; i++) {
                choice[i] = ((code >> (2 * i)) & 3) % arity;
                step->operands[i] = wanted->operands[choice[i]];
            }
            if (shape_fits(wanted, shape, choice)) {
                return true;
            }
        }
    }
    return false;
}

/* The variable whose two cases leave the least to compute. */
static uint32_t best_split(const function *whole)
{
    uint32_t best = 0;
    uint32_t least = UINT32_MAX;
    for (uint32_t variable = 0; variable < whole->count; variable++) {
        const uint32_t left = without_unused(with_fixed(whole, variable, false)).count +
                              without_unused(with_fixed(whole, variable, true)).count;
        if (left < least) {
            least = left;
            best = variable;
        }
    }
    return best;
}

/* Returns the operand that holds the function. What has no shape is a choice between two cases. */
static uint32_t expand(kl_recipe *recipe, const function *whole)
{
    const function wanted = without_unused(*whole);
    if (wanted.count == 0) {
        return wanted.rows[0];
    }
    if (wanted.count == 1 && wanted.rows[1]) {
        return wanted.operands[0];
    }
    kl_recipe_step step;
    if (!find_shape(&wanted, &step)) {
        const uint32_t variable = best_split(&wanted);
        const function if_one = with_fixed(&wanted, variable, true);
        const function if_zero = with_fixed(&wanted, variable, false);
        step = (kl_recipe_step){.shape = KL_SHAPE_MUX, .operands = {wanted.operands[variable]}};
        step.operands[1] = expand(recipe, &if_one);
        step.operands[2] = expand(recipe, &if_zero);
    }
    KL_PUSH(*recipe, step);
    return KL_FIRST_STEP + (uint32_t)recipe->count - 1;
}

kl_recipe kl_recipe_for(kl_truth truth, uint32_t variable_count)
{
    function whole = {.count = variable_count};
    for (uint32_t variable = 0; variable < variable_count; variable++) {
        whole.operands[variable] = KL_FIRST_VARIABLE + variable;
    }
    for (uint32_t row = 0; row < 1U << variable_count; row++) {
        whole.rows[row] = kl_truth_at(truth, row);
    }
    kl_recipe recipe = {0};
    const uint32_t result = expand(&recipe, &whole);
    if (result < KL_FIRST_STEP) {
        KL_PUSH(recipe, (kl_recipe_step){.shape = KL_SHAPE_BUF, .operands = {result}});
    }
    return recipe;
}

static bool reads_variable(const kl_recipe *recipe, uint32_t variable)
{
    for (size_t step = 0; step < recipe->count; step++) {
        for (uint32_t i = 0; i < KL_MAX_ARITY; i++) {
            if (recipe->items[step].operands[i] == KL_FIRST_VARIABLE + variable) {
                return true;
            }
        }
    }
    return false;
}

bool kl_recipe_is(const kl_recipe *recipe, kl_shape shape, uint32_t variable)
{
    return recipe->count == 1 && recipe->items[0].shape == shape &&
           reads_variable(recipe, variable);
}
