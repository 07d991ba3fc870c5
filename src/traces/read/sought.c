/* What the user's request asks of a file. Declared in trace_file.h. */
#include "traces/read/trace_file.h"

const char *kl_requested_array(const kl_trace_request *request, kl_trace_field field)
{
    const char *given = request->fields[field];
    return given && given[0] == '@' ? given + 1 : NULL;
}

bool kl_field_is_sought(const kl_trace_request *request, kl_trace_field field)
{
    return !request->fields[field] && !request->unwanted[field];
}
