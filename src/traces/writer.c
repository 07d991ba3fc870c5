#include "traces/writer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "traces/names.h"
#include "traces/write/format.h"

static const kl_trace_format *format_for(const char *path, kl_error *error)
{
    static const struct {
        const char *ending;
        const kl_trace_format *format;
    } formats[] = {
        {".npy", &kl_npy_format},   {".trs", &kl_trs_format},  {".h5", &kl_hdf5_format},
        {".hdf5", &kl_hdf5_format}, {".ets", &kl_hdf5_format},
    };
    for (size_t i = 0; i < KL_COUNT(formats) && !kl_is_folder(path); i++) {
        if (kl_has_ending(path, formats[i].ending)) {
            return formats[i].format;
        }
    }
    kl_error_set(
        error, KL_BAD_INPUT,
        "cannot save traces as %s: name a file that ends in .npy, .trs, .h5, .hdf5 or .ets", path);
    return NULL;
}

bool kl_trace_writer_check_path(const char *path, kl_error *error)
{
    return format_for(path, error) != NULL;
}

kl_trace_writer *kl_trace_writer_open(const char *path, const kl_trace_layout *layout,
                                      kl_error *error)
{
    const kl_trace_format *format = format_for(path, error);
    if (!format) {
        return NULL;
    }
    char *folder = kl_path_folder(path);
    kl_remove_abandoned_drafts(folder);
    free(folder);
    kl_trace_writer *writer = kl_alloc(1, sizeof *writer);
    writer->format = format;
    writer->layout = *layout;
    writer->state = kl_alloc(1, format->state_size);
    if (!kl_output_open(&writer->files[KL_SAMPLES_PART], path, error) ||
        !format->begin(writer, error)) {
        kl_trace_writer_close(writer);
        return NULL;
    }
    return writer;
}

/* A full disk should end a long run at once, and before any one file has been replaced. */
static bool check_writes(kl_trace_writer *writer, kl_error *error)
{
    for (kl_output_file *file = writer->files; file < writer->files + KL_PART_COUNT; file++) {
        if (file->stream && (fflush(file->stream) != 0 || ferror(file->stream))) {
            return KL_FAIL(error, KL_SYSTEM_FAILED, "cannot write %s: %s", file->path,
                           strerror(errno));
        }
    }
    return true;
}

bool kl_trace_writer_add(kl_trace_writer *writer, const kl_trace_chunk *chunk, kl_error *error)
{
    const bool ok = chunk->count == 0 || writer->format->add(writer, chunk, error);
    writer->count += chunk->count;
    return ok && check_writes(writer, error);
}

/* A set in several files is read through its samples. Those go first and come last, so that a kill
 * never pairs them with another set's inputs. */
static void withdraw_old_set(const kl_trace_writer *writer)
{
    for (size_t part = 0; part < KL_SAMPLES_PART; part++) {
        if (writer->files[part].stream) {
            unlink(writer->files[KL_SAMPLES_PART].path);
            unlink(writer->files[part].path);
        }
    }
}

bool kl_trace_writer_commit(kl_trace_writer *writer, kl_error *error)
{
    bool ok = writer->format->finish(writer, error) && check_writes(writer, error);
    if (ok) {
        withdraw_old_set(writer);
    }
    for (size_t part = 0; ok && part < KL_PART_COUNT; part++) {
        ok = !writer->files[part].stream || kl_output_commit(&writer->files[part], error);
    }
    return ok;
}

void kl_trace_writer_close(kl_trace_writer *writer)
{
    if (!writer) {
        return;
    }
    if (writer->format->release) {
        writer->format->release(writer);
    }
    for (size_t part = 0; part < KL_PART_COUNT; part++) {
        if (writer->files[part].stream) {
            kl_output_abandon(&writer->files[part]);
        }
    }
    free(writer->state);
    free(writer);
}
