#include "flow/layout/blockages.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "flow/layout/floorplan.h"
#include "flow/layout/route.h"
#include "flow/layout/words.h"

enum {
    BLOCKED_METALS = 2 /* osu018's cells use no others */
};

/* How far the pads of the vias on those metals reach from their centres. */
static const kl_point square_pad = {20, 20};
static const kl_point tall_pad = {20, 25};

typedef struct {
    uint32_t metal;
    kl_point low;
    kl_point high;
} shape;

typedef KL_LIST(shape) shapes;

static kl_point read_point(kl_word_reader *words, double scale, kl_point previous)
{
    const int32_t x = kl_words_coordinate(words, scale, previous.x);
    return (kl_point){x, kl_words_coordinate(words, scale, previous.y)};
}

static void read_obstructions(kl_word_reader *lef, shapes *blockages)
{
    shape blockage = {.metal = KL_NONE};
    while (kl_words_remain(lef) && !kl_words_accept(lef, "END")) {
        const char *word = kl_words_take(lef);
        if (strcmp(word, "LAYER") == 0) {
            blockage.metal = kl_metal_index(kl_words_take(lef));
        } else if (strcmp(word, "RECT") == 0 && blockage.metal != KL_NONE) {
            blockage.low = read_point(lef, KL_UNITS_PER_UM, blockage.low);
            blockage.high = read_point(lef, KL_UNITS_PER_UM, blockage.low);
            KL_PUSH(*blockages, blockage);
        }
    }
}

/* `blockages` has a list for each of the library's cells. */
static void read_blockages(kl_word_reader *lef, const kl_library *library, shapes *blockages)
{
    const kl_cell *cell = NULL;
    kl_words_start(lef);
    while (kl_words_remain(lef)) {
        const char *word = kl_words_take(lef);
        if (strcmp(word, "MACRO") == 0) {
            cell = kl_library_cell(library, kl_words_take(lef));
        } else if (strcmp(word, "OBS") == 0 && cell) {
            read_obstructions(lef, &blockages[cell - library->cells]);
        }
    }
}

static void add_shape(shapes *drawn, uint32_t metal, kl_point from, kl_point to, kl_point reach)
{
    if (metal < BLOCKED_METALS) {
        const kl_point low = {KL_MIN(from.x, to.x) - reach.x, KL_MIN(from.y, to.y) - reach.y};
        const kl_point high = {KL_MAX(from.x, to.x) + reach.x, KL_MAX(from.y, to.y) + reach.y};
        KL_PUSH(*drawn, (shape){metal, low, high});
    }
}

/* After ROUTED or NEW. A special net's path states its width, and ends flush with its points. */
static void read_path(kl_word_reader *def, const kl_technology *technology, shapes *drawn)
{
    const uint32_t metal = kl_metal_index(kl_words_take(def));
    if (metal == KL_NONE) {
        def->is_damaged = true;
        return;
    }
    const bool is_special = strcmp(def->word, "(") != 0;
    const double width =
        is_special ? kl_words_number(def) : technology->metals[metal].width_um * KL_UNITS_PER_UM;
    const int32_t side = (int32_t)lround(width / 2);
    const int32_t end = is_special ? 0 : side;
    kl_words_pass(def, "(");
    kl_point at = read_point(def, 1, (kl_point){0});
    while (kl_words_remain(def) && strcmp(def->word, "NEW") != 0 && !kl_words_accept(def, ";")) {
        const char *word = kl_words_take(def);
        if (strcmp(word, "(") == 0) {
            const kl_point to = read_point(def, 1, at);
            add_shape(drawn, metal, at, to,
                      to.y == at.y ? (kl_point){end, side} : (kl_point){side, end});
            at = to;
        } else if (strcmp(word, "M2_M1") == 0) {
            add_shape(drawn, 0, at, at, square_pad);
            add_shape(drawn, 1, at, at, square_pad);
        } else if (strcmp(word, "tall2") == 0) {
            add_shape(drawn, 1, at, at, tall_pad);
        }
    }
}

static void read_drawn(kl_word_reader *def, const kl_technology *technology, shapes *drawn)
{
    kl_words_start(def);
    while (kl_words_remain(def)) {
        const char *word = kl_words_take(def);
        if (strcmp(word, "ROUTED") == 0 || strcmp(word, "NEW") == 0) {
            read_path(def, technology, drawn);
        }
    }
}

/* The shape as seen from the cell, upright and at the origin. */
static shape within_cell(const kl_placed_cell *cell, int32_t width, const shape *drawn)
{
    const kl_point low = {drawn->low.x - cell->corner.x, drawn->low.y - cell->corner.y};
    const kl_point high = {drawn->high.x - cell->corner.x, drawn->high.y - cell->corner.y};
    shape seen = {drawn->metal, low, high};
    if (cell->is_mirrored) {
        seen.low.x = width - high.x;
        seen.high.x = width - low.x;
    }
    if ((cell->corner.y - KL_CORE_BOTTOM) / KL_ROW_HEIGHT % 2) {
        seen.low.y = KL_ROW_HEIGHT - high.y;
        seen.high.y = KL_ROW_HEIGHT - low.y;
    }
    return seen;
}

static bool touch(const shape *a, const shape *b)
{
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y;
}

static bool is_blocked(const shapes *blockages, shape seen)
{
    for (size_t i = 0; i < blockages->count; i++) {
        if (blockages->items[i].metal == seen.metal && touch(&blockages->items[i], &seen)) {
            return true;
        }
    }
    return false;
}

static uint32_t report_shorts(const kl_chip *chip, uint32_t index, const shapes *blockages,
                              const shapes *drawn, kl_text *report)
{
    const kl_placed_cell *cell = &chip->cells.items[index];
    const int32_t width = kl_chip_outline(chip, index)->width;
    const shape outline = {.low = cell->corner,
                           .high = {cell->corner.x + width, cell->corner.y + KL_ROW_HEIGHT}};
    const double um = KL_UNITS_PER_UM;
    uint32_t count = 0;
    for (size_t i = 0; i < drawn->count; i++) {
        const shape *wire = &drawn->items[i];
        if (touch(&outline, wire) && is_blocked(blockages, within_cell(cell, width, wire))) {
            kl_text_printf(report,
                           "Metal%u touches the metal within g%u at %.2f %.2f %.2f %.2f um\n",
                           wire->metal + 1, index, wire->low.x / um, wire->low.y / um,
                           wire->high.x / um, wire->high.y / um);
            count++;
        }
    }
    return count;
}

bool kl_check_blockages(const kl_chip *chip, kl_scratch *scratch, kl_text *report, uint32_t *errors,
                        kl_error *error)
{
    const kl_library *library = chip->technology->library;
    shapes *blockages = kl_alloc(library->cell_count, sizeof *blockages);
    shapes drawn = {0};
    kl_word_reader lef = {0};
    kl_word_reader def = {0};
    bool ok = kl_read_file(KL_OSU018_LEF, &lef.text, error) &&
              kl_scratch_read(scratch, KL_ROUTED_DEF, &def.text, error);
    if (ok) {
        read_blockages(&lef, library, blockages);
        read_drawn(&def, chip->technology, &drawn);
        ok = (!lef.is_damaged && !def.is_damaged) ||
             KL_FAIL(error, KL_SYSTEM_FAILED, KL_ROUTED_DEF " or " KL_OSU018_LEF " is damaged");
    }
    for (uint32_t i = 0; ok && i < chip->cells.count; i++) {
        const kl_cell *cell = chip->netlist->instances.items[i].cell;
        *errors += report_shorts(chip, i, &blockages[cell - library->cells], &drawn, report);
    }
    for (size_t i = 0; i < library->cell_count; i++) {
        free(blockages[i].items);
    }
    free(blockages);
    free(drawn.items);
    kl_text_free(&def.text);
    kl_text_free(&lef.text);
    return ok;
}
