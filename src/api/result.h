/* What a call of the C API leaves behind. */
#ifndef KL_API_RESULT_H
#define KL_API_RESULT_H

#include "base/json.h"
#include "keylathe/toolkit.h"

struct kl_toolkit_result {
    kl_error error; /* zero after a pass */
    char *messages; /* these three may be NULL */
    char *json;
    json_t *document;
};

#endif
