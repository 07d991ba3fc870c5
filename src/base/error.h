/* Errors. A function that can fail takes a kl_error last, and returns false or NULL. */
#ifndef KL_BASE_ERROR_H
#define KL_BASE_ERROR_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#define KL_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* The values are the command's exit statuses. */
typedef enum {
    KL_OK = 0,
    KL_CHECK_FAILED = 1,
    KL_BAD_INPUT = 2,
    KL_SYSTEM_FAILED = 3,
} kl_status;

typedef struct {
    kl_status status;
    char message[2048];
} kl_error;

/* Messages start in lower case, name the place and the cause, and say how to mend it. */
void kl_error_set(kl_error *error, kl_status status, const char *format, ...) KL_PRINTF(3);

/* Sets the error and yields false. A macro, so that static analysis sees the false. */
#define KL_FAIL(error, status, ...) (kl_error_set(error, status, __VA_ARGS__), false)

/* Reports bad input as "PATH:LINE: cause". */
void kl_error_at_line(kl_error *error, const char *path, uint32_t line, const char *format,
                      va_list arguments) __attribute__((format(printf, 4, 0)));

/* Puts "CONTEXT: " in front of the message. */
void kl_error_prefix(kl_error *error, const char *format, ...) KL_PRINTF(2);

/* Prints "keylathe: warning: ..." on standard error. */
void kl_warn(const char *format, ...) KL_PRINTF(1);

#endif
