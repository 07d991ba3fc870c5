#include "explore/point_job.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "cores/generate.h"
#include "explore/fingerprint.h"
#include "flow/cache.h"

static bool generate(const kl_point_job *job, kl_fingerprint *fingerprint, kl_cache_key *key,
                     kl_error *error)
{
    if (!kl_generate(&job->point->configuration, job->folder, true, error) ||
        !kl_fingerprint_design(job->folder, fingerprint, error)) {
        return false;
    }
    kl_text identity = {0};
    kl_text_printf(&identity, "%s\n%s\n%s", job->conditions,
                   kl_goal_name(job->settings.synthesis.goal), fingerprint->digest.hex);
    *key = (kl_cache_key){"points", kl_digest_of(identity.bytes, identity.length)};
    kl_text_free(&identity);
    return true;
}

json_t *kl_point_look_up(const kl_point_job *job, kl_error *error)
{
    kl_fingerprint fingerprint;
    kl_cache_key key;
    const bool generated = generate(job, &fingerprint, &key, error);
    kl_remove_tree(job->folder);
    if (!generated) {
        return NULL;
    }
    kl_text entry = {0};
    json_t *measurement =
        kl_cache_read(&key, &entry) ? json_loads(kl_text_string(&entry), 0, NULL) : NULL;
    kl_text_free(&entry);
    return measurement ? json_pack("{s:o}", "measurement", measurement)
                       : json_pack("{s:f}", "cost", fingerprint.cost_seconds);
}

/* The folder has a random name and is gone by now, so a place in it is given as in the design. */
static void drop_folder(const char *folder, kl_error *error)
{
    const size_t length = strlen(folder);
    if (strncmp(error->message, folder, length) == 0 && error->message[length] == '/') {
        const char *rest = error->message + length + 1;
        memmove(error->message, rest, strlen(rest) + 1);
    }
}

json_t *kl_point_measure(const kl_point_job *job, kl_error *error)
{
    kl_fingerprint fingerprint;
    kl_cache_key key;
    json_t *measurement = generate(job, &fingerprint, &key, error)
                              ? kl_measure(job->folder, &job->settings, error)
                              : NULL;
    kl_remove_tree(job->folder);
    if (!measurement) {
        drop_folder(job->folder, error);
    } else if (!*kl_json_string(measurement, "failure")) {
        kl_text entry = {0};
        kl_json_format(&entry, measurement);
        kl_cache_write(&key, &entry);
        kl_text_free(&entry);
    }
    return measurement;
}
