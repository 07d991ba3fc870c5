#include "netlist/library.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "netlist/choices.h"
#include "netlist/liberty/cell.h"

static kl_liberty_node *parse_file(kl_library *library, const char *path, kl_text *digests,
                                   kl_error *error)
{
    kl_text content = {0};
    kl_liberty_node *tree = NULL;
    if (kl_read_text_file(path, &content, error)) {
        const kl_digest digest = kl_digest_of(content.bytes, content.length);
        kl_text_add(digests, digest.hex);
        tree = kl_liberty_parse(kl_text_string(&content), path, &library->arena, error);
    }
    kl_text_free(&content);
    return tree;
}

static void read_files(kl_library *library, kl_liberty_reader *reader, const char *const *paths,
                       size_t path_count)
{
    kl_text digests = {0};
    kl_liberty_node *merged = NULL;
    for (size_t i = 0; i < path_count && !reader->failed; i++) {
        kl_liberty_node *tree = parse_file(library, paths[i], &digests, reader->error);
        if (!tree) {
            reader->failed = true;
        } else if (merged) {
            kl_liberty_merge(reader, merged, tree, i + 1);
        } else {
            reader->library = merged = tree;
            reader->units = kl_liberty_read_units(reader, tree);
            for (const kl_liberty_node *node = tree->children; node; node = node->next) {
                kl_liberty_index(reader, node);
            }
        }
    }
    library->digest = kl_digest_of(kl_text_string(&digests), digests.length);
    kl_text_free(&digests);
}

static kl_wire_load read_wire_model(kl_liberty_reader *reader, const kl_liberty_node *group)
{
    uint32_t count = 1; /* no load, no wire */
    KL_LIBERTY_EACH(entry, group, "fanout_length")
    {
        count++;
    }
    float *fanouts = kl_arena_alloc(reader->arena, count, sizeof *fanouts);
    float *lengths = kl_arena_alloc(reader->arena, count, sizeof *lengths);
    count = 1;
    KL_LIBERTY_EACH(entry, group, "fanout_length")
    {
        fanouts[count] = (float)kl_liberty_number_at(reader, entry, 0);
        lengths[count] = (float)kl_liberty_number_at(reader, entry, 1);
        if (fanouts[count] > fanouts[count - 1]) {
            count++;
        } else if (fanouts[count] != 0) {
            kl_liberty_fail(reader, entry, "fanout_length entries must be in ascending order");
        }
    }
    kl_liberty_amount(reader, group, "resistance", 0); /* only checked, for the outside tools */
    const kl_liberty_units *units = &reader->units;
    return (kl_wire_load){
        .name = kl_liberty_text(group),
        .fanouts = {fanouts, count},
        .lengths = lengths,
        .slope = (float)kl_liberty_amount(reader, group, "slope", 0),
        .pf_per_length =
            (float)(kl_liberty_amount(reader, group, "capacitance", 0) * units->capacitance_pf),
    };
}

static kl_wire_load read_default_wire_load(kl_liberty_reader *reader)
{
    const kl_liberty_node *choice = kl_liberty_child(reader->library, "default_wire_load");
    if (!*kl_liberty_text(choice)) {
        return (kl_wire_load){0};
    }
    KL_LIBERTY_EACH(group, reader->library, "wire_load")
    {
        if (strcmp(kl_liberty_text(group), kl_liberty_text(choice)) == 0) {
            return read_wire_model(reader, group);
        }
    }
    kl_liberty_fail(reader, choice, "there is no wire_load named \"%.80s\"",
                    kl_liberty_text(choice));
    return (kl_wire_load){0};
}

static kl_cell *read_cells(kl_library *library, kl_liberty_reader *reader)
{
    size_t count = 0;
    KL_LIBERTY_EACH(group, reader->library, "cell")
    {
        count++;
    }
    kl_cell *cells = kl_arena_alloc(&library->arena, count, sizeof *cells);
    library->cells = cells;
    KL_LIBERTY_EACH(group, reader->library, "cell")
    {
        const char *name = kl_liberty_text(group);
        if (kl_library_cell(library, name)) {
            kl_liberty_fail(reader, group,
                            "the cell %.80s is defined twice; give each file once, of one corner",
                            name);
        }
        kl_liberty_read_cell(reader, group, &cells[library->cell_count]);
        kl_name_map_set(&library->cell_index, name, library->cell_count++);
    }
    return cells;
}

/* osu018's one latch has an area of 0, which would make it free. A flop holds two latches, so its
 * area errs on the safe side. */
static void guess_latch_areas(kl_cell *cells, uint32_t count)
{
    double flop_um2 = 0;
    for (const kl_cell *cell = cells; cell < cells + count; cell++) {
        if (cell->kind == KL_CELL_LATCH && cell->area_um2 > 0) {
            return;
        }
        if (cell->kind == KL_CELL_FLOP && !cell->dont_use) {
            flop_um2 = flop_um2 > 0 ? KL_MIN(flop_um2, cell->area_um2) : cell->area_um2;
        }
    }
    for (kl_cell *cell = cells; flop_um2 > 0 && cell < cells + count; cell++) {
        if (cell->kind == KL_CELL_LATCH) {
            cell->area_um2 = flop_um2;
            cell->area_is_guessed = true;
            cell->dont_use = cell->lacks_timing;
        }
    }
}

static bool interpret(kl_library *library, kl_liberty_reader *reader)
{
    const kl_liberty_node *include = kl_liberty_child(reader->library, "include_file");
    if (include) {
        kl_liberty_fail(reader, include, "include_file is not followed; paste the file in here");
    }
    library->source = reader->library;
    library->name = kl_liberty_text(reader->library);
    library->time_unit_ns = reader->units.time_ns;
    library->capacitance_unit_pf = reader->units.capacitance_pf;
    library->voltage = kl_liberty_read_voltage(reader, reader->library);
    library->wire_load = read_default_wire_load(reader);
    kl_cell *cells = read_cells(library, reader);
    if (reader->failed) {
        return false;
    }
    guess_latch_areas(cells, library->cell_count);
    if (!kl_library_choose_cells(library, cells, reader->error)) {
        kl_error_prefix(reader->error, "%s", reader->library->path);
        return false;
    }
    return true;
}

kl_library *kl_library_read(const char *const *paths, size_t path_count, kl_error *error)
{
    if (path_count == 0) {
        kl_error_set(error, KL_BAD_INPUT, "no Liberty file was given");
        return NULL;
    }
    kl_library *library = kl_alloc(1, sizeof *library);
    kl_liberty_reader reader = {.arena = &library->arena, .error = error};
    read_files(library, &reader, paths, path_count);
    const bool ok = !reader.failed && interpret(library, &reader);
    kl_liberty_reader_free(&reader);
    if (!ok) {
        kl_library_free(library);
        return NULL;
    }
    return library;
}

void kl_library_free(kl_library *library)
{
    if (library) {
        kl_name_map_free(&library->cell_index);
        kl_arena_free(&library->arena);
        free(library);
    }
}
