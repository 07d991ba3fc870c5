#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/console.h"
#include "base/memory.h"

void kl_error_set(kl_error *error, kl_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    /* Formatted aside, since an argument may be the old message. */
    char *message = kl_vformat(format, arguments);
    va_end(arguments);
    error->status = status;
    snprintf(error->message, sizeof error->message, "%s", message);
    free(message);
}

void kl_error_at_line(kl_error *error, const char *path, uint32_t line, const char *format,
                      va_list arguments)
{
    char *cause = kl_vformat(format, arguments);
    kl_error_set(error, KL_BAD_INPUT, "%s:%u: %s", path, line, cause);
    free(cause);
}

void kl_error_prefix(kl_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *context = kl_vformat(format, arguments);
    va_end(arguments);
    kl_error_set(error, error->status, "%s: %s", context, error->message);
    free(context);
}

void kl_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = kl_vformat(format, arguments);
    va_end(arguments);
    kl_tell("keylathe: warning: %s", message);
    free(message);
}
