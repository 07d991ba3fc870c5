#include "flow/layout/place.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "flow/layout/crowding.h"
#include "flow/layout/words.h"
#include "flow/tool.h"

enum {
    TRIAL_SPEED_UP = 16, /* graywolf tries this many times fewer moves */
    FINAL_SPEED_UP = 4,
    MIRRORED_IN_X = 2,
    SEEDS = 1000000
};

/* The clock gets its tree afterwards, and a constant comes from the supply. */
static bool pulls_cells(const kl_chip *chip, kl_net net)
{
    return net != KL_NONE && net > KL_NET_ONE && net != chip->clock && kl_net_needs_wire(chip, net);
}

/* graywolf packs its rows full, so each cell is given to it with its share of the free room. That
 * goes to the inputs of gates, and mostly to those under many wires. `crowding` may be NULL.
 * Returns the widths, to free(). */
static double *pad_cells(const kl_chip *chip, double density, const double *crowding)
{
    double *widths = kl_alloc(chip->cells.count, sizeof *widths);
    double room = 0;
    double shares = 0;
    for (size_t i = 0; i < chip->cells.count; i++) {
        const kl_cell *cell = chip->netlist->instances.items[i].cell;
        widths[i] = cell->kind == KL_CELL_GATE ? cell->input_count : 1;
        widths[i] *= crowding ? pow(crowding[i], 1.5) + DBL_EPSILON : 1;
        shares += widths[i];
        room += kl_chip_outline(chip, i)->width * (1 / density - 1);
    }
    for (size_t i = 0; i < chip->cells.count; i++) {
        widths[i] = kl_chip_outline(chip, i)->width + room * widths[i] / shares;
    }
    return widths;
}

static void add_cell(const kl_chip *chip, uint32_t index, double width, kl_text *text)
{
    const kl_cell *cell = chip->netlist->instances.items[index].cell;
    const kl_outline *outline = kl_chip_outline(chip, index);
    const long half = lround(width / 2);
    kl_text_printf(text, "cell %u g%u\nleft %ld right %ld bottom %d top %d\n", index, index, -half,
                   half, -KL_ROW_HEIGHT / 2, KL_ROW_HEIGHT / 2);
    for (uint32_t pin = 0; pin < kl_cell_pin_count(cell); pin++) {
        const kl_net net = *kl_end_net(chip, (kl_net_end){index, pin});
        if (pulls_cells(chip, net)) {
            kl_text_printf(text, "pin name %s signal n%u layer 1 %d 0\n", cell->pins[pin].name, net,
                           outline->pin_x[pin] - outline->width / 2);
        }
    }
}

static bool write_cells(const kl_chip *chip, const double *widths, kl_scratch *scratch,
                        kl_error *error)
{
    kl_text text = {0};
    for (uint32_t i = 0; i < chip->cells.count; i++) {
        add_cell(chip, i, widths[i], &text);
    }
    for (size_t i = 0; i < chip->pins.count; i++) {
        kl_text_printf(&text,
                       "pad %zu name p%zu\ncorners 4 -40 -50 -40 50 40 50 40 -50\n"
                       "pin name p%zu signal n%u layer 1 0 0\n",
                       i + 1, i, i, *chip->pins.items[i].net);
    }
    const bool ok = kl_scratch_write(scratch, "chip.cel", kl_text_string(&text), error);
    kl_text_free(&text);
    return ok;
}

/* The rules only have to exist: graywolf's own router, which would use them, is off. */
static bool write_parameters(uint64_t seed, int speed_up, kl_scratch *scratch, kl_error *error)
{
    const char *text = kl_arena_format(
        &scratch->arena,
        "RULES\nlayer metal1 0.07 0.030 horizontal\nlayer metal2 0.07 0.017 vertical\n"
        "via via12 metal1 metal2\nwidth metal1 30\nwidth metal2 30\nwidth via12 30\n"
        "spacing metal1 metal1 70\nspacing metal2 metal2 50\nENDRULES\n"
        "*vertical_wire_weight : 1.0\n*vertical_path_weight : 1.0\n*padspacing : variable\n"
        "*rowSep : 0.0 0\n*track.pitch : 80\n*minimum_pad_space : 80\n*gridX : 80\n*gridY : 100\n"
        "*gridOffsetX : 0\n*gridOffsetY : 0\n*graphics.wait : off\n*last_chance.wait : off\n"
        "*random.seed : %u\nTWMC*chip.aspect.ratio : 1.0\nTWSC*feedThruWidth : 80 layer 1\n"
        "TWSC*do.global.route : off\nTWSC*ignore_feeds : true\nTWSC*fast : %d\n"
        "GENR*row_to_tile_spacing : 1\nGENR*flip_alternate_rows : 1\n",
        (unsigned)(seed % SEEDS) + 1, speed_up);
    return kl_scratch_write(scratch, "chip.par", text, error);
}

/* A line is: name, left, bottom, right, top, orientation, row. Returns the index of the cell, or
 * of the pin counted on from the cells; KL_NONE for a stranger. */
static uint32_t read_position(kl_chip *chip, kl_word_reader *words)
{
    const char *name = kl_words_take(words);
    const double left = kl_words_number(words);
    const double bottom = kl_words_number(words);
    const double right = kl_words_number(words);
    const double top = kl_words_number(words);
    const kl_wish centre = {(left + right) / 2, (bottom + top) / 2};
    const bool is_mirrored = lround(kl_words_number(words)) & MIRRORED_IN_X;
    kl_words_number(words);
    const unsigned long index = strtoul(name + 1, NULL, 10);
    if (*name == 'g' && index < chip->cells.count) {
        chip->cells.items[index].wish = centre;
        chip->cells.items[index].is_mirrored = is_mirrored;
        return (uint32_t)index;
    }
    if (*name == 'p' && index < chip->pins.count) {
        chip->pins.items[index].wish = centre;
        return (uint32_t)(chip->cells.count + index);
    }
    return KL_NONE;
}

static bool read_positions(kl_chip *chip, kl_word_reader *words)
{
    size_t missing = chip->cells.count + chip->pins.count;
    bool *is_placed = kl_alloc(missing, sizeof *is_placed);
    for (kl_words_start(words); kl_words_remain(words);) {
        const uint32_t index = read_position(chip, words);
        if (index != KL_NONE && !is_placed[index]) {
            is_placed[index] = true;
            missing--;
        }
    }
    free(is_placed);
    return missing == 0 && !words->is_damaged;
}

static kl_wish as_share(kl_wish point, kl_wish low, kl_wish high)
{
    return (kl_wish){fmin(fmax((point.x - low.x) / (high.x - low.x), 0), 1),
                     fmin(fmax((point.y - low.y) / (high.y - low.y), 0), 1)};
}

static void scale_to_core(kl_chip *chip, const double *widths)
{
    kl_wish low = {INFINITY, INFINITY};
    kl_wish high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < chip->cells.count; i++) {
        const kl_wish centre = chip->cells.items[i].wish;
        const kl_wish half = {widths[i] / 2, KL_ROW_HEIGHT / 2.0};
        low = (kl_wish){fmin(low.x, centre.x - half.x), fmin(low.y, centre.y - half.y)};
        high = (kl_wish){fmax(high.x, centre.x + half.x), fmax(high.y, centre.y + half.y)};
    }
    chip->rows = (int32_t)lround((high.y - low.y) / KL_ROW_HEIGHT);
    for (size_t i = 0; i < chip->cells.count; i++) {
        chip->cells.items[i].wish = as_share(chip->cells.items[i].wish, low, high);
    }
    for (size_t i = 0; i < chip->pins.count; i++) {
        chip->pins.items[i].wish = as_share(chip->pins.items[i].wish, low, high);
    }
}

static bool run_graywolf(kl_chip *chip, const double *widths, uint64_t seed, int speed_up,
                         kl_scratch *scratch, kl_error *error)
{
    static const char *const arguments[] = {"-n", "chip", NULL};
    kl_text log = {0};
    kl_word_reader words = {0};
    const bool ok =
        write_cells(chip, widths, scratch, error) &&
        write_parameters(seed, speed_up, scratch, error) &&
        kl_tool_run(KL_TOOL_GRAYWOLF, scratch, arguments, &log, error) &&
        (strstr(kl_text_string(&log), "TimberWolfSC terminated normally") ||
         kl_tool_failed(KL_TOOL_GRAYWOLF, scratch, "it did not finish", error)) &&
        kl_scratch_read(scratch, "chip.pl1", &words.text, error) &&
        (read_positions(chip, &words) ||
         kl_tool_failed(KL_TOOL_GRAYWOLF, scratch, "it did not place every cell and pin", error));
    if (ok) {
        scale_to_core(chip, widths);
    }
    kl_text_free(&words.text);
    kl_text_free(&log);
    return ok;
}

/* graywolf goes by the dates of its files, so each run has a folder of its own. */
static bool anneal(kl_chip *chip, const double *widths, uint64_t seed, int speed_up,
                   kl_error *error)
{
    kl_scratch scratch;
    const bool ok = kl_scratch_open(&scratch, error) &&
                    run_graywolf(chip, widths, seed, speed_up, &scratch, error);
    kl_scratch_close(&scratch);
    return ok;
}

bool kl_place(kl_chip *chip, double density, uint64_t seed, kl_error *error)
{
    double *widths = pad_cells(chip, density, NULL);
    bool ok = anneal(chip, widths, seed, TRIAL_SPEED_UP, error);
    free(widths);
    if (ok) {
        double *crowding = kl_wire_crowding(chip);
        widths = pad_cells(chip, density, crowding);
        ok = anneal(chip, widths, seed, FINAL_SPEED_UP, error);
        free(widths);
        free(crowding);
    }
    return ok;
}
