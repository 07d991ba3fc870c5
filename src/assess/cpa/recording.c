#include "assess/cpa/recording.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/temporary_folder.h"

struct kl_cpa_recording {
    kl_temporary_folder folder; /* of a temporary file, until it is finished */
    char *path;
    kl_trace_writer *writer;
};

kl_cpa_recording *kl_cpa_recording_open(const kl_trace_layout *layout, const char *path,
                                        kl_error *error)
{
    kl_cpa_recording *recording = kl_alloc(1, sizeof *recording);
    if (path || kl_temporary_folder_open(&recording->folder, NULL, error)) {
        recording->path =
            path ? kl_format("%s", path) : kl_path_join(recording->folder.path, "traces.npy");
        recording->writer = kl_trace_writer_open(recording->path, layout, error);
    }
    if (!recording->writer) {
        kl_cpa_recording_close(recording);
        return NULL;
    }
    return recording;
}

kl_trace_writer *kl_cpa_recording_writer(const kl_cpa_recording *recording)
{
    return recording->writer;
}

kl_trace_source *kl_cpa_recording_finish(kl_cpa_recording *recording, kl_error *error)
{
    const bool ok = kl_trace_writer_commit(recording->writer, error);
    kl_trace_writer_close(recording->writer);
    recording->writer = NULL;
    const char *path = recording->path;
    const kl_trace_request request = {.paths = &path, .path_count = 1};
    kl_trace_source *source = ok ? kl_trace_source_open(&request, error) : NULL;
    /* The source keeps its files open. */
    kl_temporary_folder_remove(&recording->folder);
    return source;
}

void kl_cpa_recording_close(kl_cpa_recording *recording)
{
    if (recording) {
        kl_trace_writer_close(recording->writer);
        kl_temporary_folder_remove(&recording->folder);
        free(recording->path);
        free(recording);
    }
}

kl_trace_source *kl_cpa_record(const kl_trace_layout *layout, kl_trace_maker *make, void *context,
                               const char *path, kl_error *error)
{
    kl_cpa_recording *recording = kl_cpa_recording_open(layout, path, error);
    const bool ok = recording && make(context, recording->writer, error);
    kl_trace_source *source = ok ? kl_cpa_recording_finish(recording, error) : NULL;
    kl_cpa_recording_close(recording);
    return source;
}
