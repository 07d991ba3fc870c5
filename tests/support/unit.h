/* What every unit test includes: cmocka, and a few helpers. */
#ifndef KL_TESTS_UNIT_H
#define KL_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/error.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Like assert_true(), but static analysis knows that a failure does not return. */
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s", #condition);                                                            \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* Requires that a call succeeds, and shows its error if it does not. */
#define REQUIRE_OK(call, error)                                                                    \
    do {                                                                                           \
        if (!(call)) {                                                                             \
            fail_msg("%s: %s", #call, (error).message);                                            \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

void assert_contains(const char *text, const char *part);
void assert_error(const kl_error *error, kl_status status, const char *part);

/* These return paths that last until the program ends. */

/* A path in a scratch folder that is removed at exit. Nothing is created. */
const char *scratch_path(const char *name);
const char *scratch_file(const char *name, const char *content);
/* A file of the reference data. Without that data the test is skipped, with a message. */
const char *reference_path(const char *name);

#endif
