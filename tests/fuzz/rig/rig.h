/* What the fuzz targets share. docs/fuzzing.md describes them. */
#ifndef KL_TESTS_FUZZ_RIG_H
#define KL_TESTS_FUZZ_RIG_H

#include "base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Reports a finding: the process aborts, and libFuzzer saves the input. */
_Noreturn void fuzz_fail(const char *file, int line, const char *claim);

#define FUZZ_REQUIRE(claim) ((claim) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #claim))

/* Returns `ok`. A refusal must be bad input, with a message. Start `error` from {0}. */
static inline bool fuzz_accepted(bool ok, const kl_error *error)
{
    FUZZ_REQUIRE(ok || (error->status == KL_BAD_INPUT && error->message[0] != '\0'));
    return ok;
}

/* Reads every byte, so that AddressSanitizer sees a stale or short buffer. Both take NULL. */
void fuzz_touch(const void *bytes, size_t count);
void fuzz_touch_string(const char *string);

/* The path of a file in a folder that lasts as long as the process, and so does the string. */
const char *fuzz_path(const char *name);
/* Writes such a file, and returns its path. */
const char *fuzz_file(const char *name, const void *bytes, size_t count);
/* The input as a string, to free(). */
char *fuzz_string(const uint8_t *data, size_t size);

typedef struct {
    const uint8_t *bytes;
    size_t size;
} fuzz_part;

/* One input may hold several files, with a line of "8<" between them. Parts that the input lacks
 * are empty, and the last takes all that is left. */
void fuzz_split(const uint8_t *data, size_t size, fuzz_part *parts, size_t count);
/* Writes the part as a file, or removes that file if the part is empty. Returns its path. */
const char *fuzz_part_file(const char *name, fuzz_part part);

#endif
