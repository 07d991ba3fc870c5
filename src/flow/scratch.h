/* A scratch folder in which outside tools run. They see only fixed relative names, so no path of
 * the user's ever reaches a script. */
#ifndef KL_FLOW_SCRATCH_H
#define KL_FLOW_SCRATCH_H

#include "base/arena.h"
#include "base/temporary_folder.h"
#include "base/text.h"

typedef struct {
    kl_temporary_folder temporary;
    const char *folder; /* its path, or NULL when it is not open */
    bool keep;          /* a message points at a log in it */
    kl_arena arena;
} kl_scratch;

bool kl_scratch_open(kl_scratch *scratch, kl_error *error);
/* Also safe after a failed open. */
void kl_scratch_close(kl_scratch *scratch);

/* Lasts until the close. */
const char *kl_scratch_path(kl_scratch *scratch, const char *name);
bool kl_scratch_write(kl_scratch *scratch, const char *name, const char *content, kl_error *error);
/* Appends a tool's output. Its absence is the tool's failure, so the folder is then kept. */
bool kl_scratch_read(kl_scratch *scratch, const char *name, kl_text *content, kl_error *error);
/* Tools do not notice a failed write. This also demands the bytes that a whole file ends with. */
bool kl_scratch_read_ending(kl_scratch *scratch, const char *name, const char *ending,
                            kl_text *content, kl_error *error);
/* A disk that was full for a moment can also leave a gap. So for what enters the cache, the tool
 * writes the file a second time, with KL_TWIN before its name, and the two must agree. */
#define KL_TWIN "twin-"
bool kl_scratch_read_twin(kl_scratch *scratch, const char *name, const char *ending,
                          kl_text *content, kl_error *error);
bool kl_scratch_link(kl_scratch *scratch, const char *name, const char *target, kl_error *error);

#endif
