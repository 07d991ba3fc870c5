/* Writes HDF5 in the ETS layout: "traces", and the fields under "metadata". */
#include <errno.h>
#include <string.h>

#include "traces/hdf5_library.h"
#include "traces/write/format.h"

enum {
    CHUNK_SIZE = 1 << 18,
    MAX_CHUNK_ROWS = 1 << 12
};

/* Identifiers are above 0 while they are open. */
typedef struct {
    hid_t file;
    hid_t datasets[KL_PART_COUNT];
} hdf5_state;

static hid_t type_of(const kl_trace_layout *layout, size_t part)
{
    const hid_t types[] = {H5T_NATIVE_INT8, H5T_NATIVE_INT16, H5T_NATIVE_FLOAT, H5T_NATIVE_DOUBLE};
    return part == KL_SAMPLES_PART ? types[layout->type] : H5T_NATIVE_UINT8;
}

static size_t columns_of(const kl_trace_layout *layout, size_t part)
{
    return part == KL_SAMPLES_PART ? layout->sample_count : layout->field_sizes[part];
}

static bool check(const kl_trace_writer *writer, bool succeeded, kl_error *error)
{
    if (!succeeded) {
        kl_hdf5_error(error, KL_SYSTEM_FAILED, "write", writer->files[KL_SAMPLES_PART].path);
    }
    return succeeded;
}

static bool create_dataset(kl_trace_writer *writer, size_t part, kl_error *error)
{
    static const char *const names[KL_PART_COUNT] = {"metadata/plaintext", "metadata/ciphertext",
                                                     "metadata/key", "metadata/group", "traces"};
    hdf5_state *state = writer->state;
    const hid_t type = type_of(&writer->layout, part);
    const size_t columns = columns_of(&writer->layout, part);
    const size_t chunk_rows = KL_MIN(CHUNK_SIZE / H5Tget_size(type) / columns + 1, MAX_CHUNK_ROWS);
    const hid_t space =
        H5Screate_simple(2, (hsize_t[]){0, columns}, (hsize_t[]){H5S_UNLIMITED, columns});
    const hid_t link = H5Pcreate(H5P_LINK_CREATE);
    const hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_create_intermediate_group(link, true);
    H5Pset_chunk(creation, 2, (hsize_t[]){chunk_rows, columns});
    H5Pset_obj_track_times(creation, false); /* the same traces give the same bytes */
    state->datasets[part] =
        H5Dcreate2(state->file, names[part], type, space, link, creation, H5P_DEFAULT);
    const bool ok = check(writer, state->datasets[part] > 0, error);
    H5Pclose(creation);
    H5Pclose(link);
    H5Sclose(space);
    return ok;
}

static bool begin(kl_trace_writer *writer, kl_error *error)
{
    hdf5_state *state = writer->state;
    kl_output_file *file = &writer->files[KL_SAMPLES_PART];
    if (!kl_draft_file_take_name(&file->draft)) {
        return KL_FAIL(error, KL_SYSTEM_FAILED, "cannot write %s: %s", file->path, strerror(errno));
    }
    const hid_t access = kl_hdf5_file_access();
    /* On NFS, the library's lock would meet the draft's own. */
    H5Pset_file_locking(access, false, true);
    state->file = H5Fcreate(file->draft.hidden_path, H5F_ACC_TRUNC, H5P_DEFAULT, access);
    bool ok = check(writer, state->file > 0, error);
    H5Pclose(access);
    for (size_t part = 0; ok && part < KL_PART_COUNT; part++) {
        ok = columns_of(&writer->layout, part) == 0 || create_dataset(writer, part, error);
    }
    return ok;
}

static bool append_rows(kl_trace_writer *writer, size_t part, const void *rows, size_t count,
                        kl_error *error)
{
    const hid_t dataset = ((const hdf5_state *)writer->state)->datasets[part];
    const hsize_t size[] = {count, columns_of(&writer->layout, part)};
    const hsize_t start[] = {writer->count, 0};
    if (!check(writer, H5Dset_extent(dataset, (hsize_t[]){start[0] + count, size[1]}) >= 0,
               error)) {
        return false;
    }
    const hid_t stored = H5Dget_space(dataset);
    const hid_t given = H5Screate_simple(2, size, NULL);
    H5Sselect_hyperslab(stored, H5S_SELECT_SET, start, NULL, size, NULL);
    const herr_t status =
        H5Dwrite(dataset, type_of(&writer->layout, part), given, stored, H5P_DEFAULT, rows);
    const bool ok = check(writer, status >= 0, error);
    H5Sclose(given);
    H5Sclose(stored);
    return ok;
}

static bool add(kl_trace_writer *writer, const kl_trace_chunk *chunk, kl_error *error)
{
    bool ok = append_rows(writer, KL_SAMPLES_PART, chunk->samples, chunk->count, error);
    for (size_t field = 0; ok && field < KL_TRACE_FIELD_COUNT; field++) {
        ok = writer->layout.field_sizes[field] == 0 ||
             append_rows(writer, field, chunk->fields[field], chunk->count, error);
    }
    return ok;
}

/* Closing writes what the library still holds. */
static bool finish(kl_trace_writer *writer, kl_error *error)
{
    hdf5_state *state = writer->state;
    bool ok = true;
    for (size_t part = 0; part < KL_PART_COUNT; part++) {
        ok &= state->datasets[part] <= 0 ||
              check(writer, H5Dclose(state->datasets[part]) >= 0, error);
    }
    ok &= state->file <= 0 || check(writer, H5Fclose(state->file) >= 0, error);
    *state = (hdf5_state){0};
    return ok;
}

static void release(kl_trace_writer *writer)
{
    kl_error ignored;
    finish(writer, &ignored);
}

const kl_trace_format kl_hdf5_format = {sizeof(hdf5_state), begin, add, finish, release};
