#include "base/console.h"

#include <stdarg.h>
#include <stdlib.h>

#include "base/memory.h"

static _Thread_local kl_console diverted;

kl_console kl_current_console(void)
{
    return diverted.results ? diverted : (kl_console){stdout, stderr};
}

kl_console kl_use_console(kl_console console)
{
    const kl_console former = diverted;
    diverted = console;
    return former;
}

void kl_tell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *line = kl_vformat(format, arguments);
    va_end(arguments);
    fprintf(kl_current_console().messages, "%s\n", line);
    free(line);
}
