/* libkeylathe: generate, verify, measure and assess designs from a C program.
 *
 * Each call does what the command of that name does, in your process, and gives the same result.
 * `words` holds what would follow on the command line, one word a string, and ends with NULL:
 *
 *     const char *const words[] = {"-n", "50000", "--seed=7", "-o", "leakage", NULL};
 *     kl_toolkit_result *result = kl_toolkit_tvla("my_core", words);
 *
 * `words` may be NULL. No shell sees them. A call prints nothing and never returns NULL; without
 * memory, it ends the process with status 3. Several threads may make calls at once. */
#ifndef KEYLATHE_TOOLKIT_H
#define KEYLATHE_TOOLKIT_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

/* The numbers are the command's exit statuses. */
typedef enum {
    KL_TOOLKIT_PASSED = 0,
    KL_TOOLKIT_CHECK_FAILED = 1, /* a mismatch, a leak, an escaped fault, a missed constraint */
    KL_TOOLKIT_BAD_INPUT = 2,
    KL_TOOLKIT_SYSTEM_FAILED = 3 /* a tool is missing or failed, or the system refused */
} kl_toolkit_status;

typedef struct kl_toolkit_result kl_toolkit_result;

/* The release of the library, such as "0.1.0". */
const char *kl_toolkit_version(void);

/* Writes the design folder. The core's options are among the words, such as "width=8". */
kl_toolkit_result *kl_toolkit_generate(const char *core, const char *folder,
                                       const char *const *words);

kl_toolkit_result *kl_toolkit_verify(const char *folder, const char *const *words);
kl_toolkit_result *kl_toolkit_synth(const char *folder, const char *const *words);
kl_toolkit_result *kl_toolkit_probe(const char *folder, const char *const *words);
kl_toolkit_result *kl_toolkit_fault(const char *folder, const char *const *words);
/* For measured traces, `folder` is NULL and the words hold --traces. */
kl_toolkit_result *kl_toolkit_tvla(const char *folder, const char *const *words);
kl_toolkit_result *kl_toolkit_cpa(const char *folder, const char *const *words);

/* Strings are never NULL. They belong to the result, and last until it is freed. */

kl_toolkit_status kl_toolkit_status_of(const kl_toolkit_result *result);
/* Why the call did not pass, or "". */
const char *kl_toolkit_reason(const kl_toolkit_result *result);
/* The warnings and news that the command would print on standard error, or "". */
const char *kl_toolkit_messages(const kl_toolkit_result *result);
/* What --json would print. It is "" for `generate`, and when no result was reached. */
const char *kl_toolkit_json(const kl_toolkit_result *result);

/* These read one member of that JSON. `path` is a key such as "max_t", or keys and list indices
 * between slashes, such as "findings/0/net". Without such a member of that type they return false,
 * and leave `value` alone. */
bool kl_toolkit_number(const kl_toolkit_result *result, const char *path, double *value);
bool kl_toolkit_boolean(const kl_toolkit_result *result, const char *path, bool *value);
bool kl_toolkit_string(const kl_toolkit_result *result, const char *path, const char **value);
bool kl_toolkit_list_length(const kl_toolkit_result *result, const char *path, size_t *value);

/* Accepts NULL. */
void kl_toolkit_free(kl_toolkit_result *result);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
