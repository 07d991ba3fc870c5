/* Seeded property tests. KEYLATHE_SEEDS=FIRST-LAST, or one seed, replaces a test's usual seeds. */
#ifndef KL_TESTS_PROPERTY_H
#define KL_TESTS_PROPERTY_H

#include "rtl/graph.h"
#include "support/unit.h"

/* One case. With `has_fault`, the property must spoil what it checks. */
typedef struct {
    kl_rtl *rtl;
    uint32_t seed;
    bool has_fault;
} trial;

typedef bool property(const trial *t);

/* Requires that it holds for the seeds from 1 to `usual_seeds`, and that with its planted fault it
 * fails for one of the first few. */
void check_property(property *holds, uint32_t usual_seeds);

/* Prints the seed at which a test failed, whatever ended it. */
int name_failed_seed(void **state);
#define PROPERTY_TEST(test) cmocka_unit_test_teardown(test, name_failed_seed)

/* A planted fault: the first live `from` at or below `top` becomes `to`. A register that becomes a
 * wire is bypassed. */
void change_operator(const kl_module *top, kl_op from, kl_op to);

#endif
