#include "flow/layout/technology.h"

#include <math.h>
#include <string.h>

#include "base/file.h"
#include "flow/layout/words.h"
#include "flow/library_choice.h"

uint32_t kl_metal_index(const char *name)
{
    if (!kl_starts_with(name, "metal")) {
        return KL_NONE;
    }
    const char *digit = name + strlen("metal");
    return *digit >= '1' && *digit < '1' + KL_METALS ? (uint32_t)(*digit - '1') : KL_NONE;
}

double kl_metal_pf_per_um(const kl_metal *metal)
{
    return metal->area_pf_per_um2 * metal->width_um + 2 * metal->edge_pf_per_um;
}

static void read_metal(kl_word_reader *words, kl_metal *metal)
{
    while (kl_words_remain(words) && !kl_words_accept(words, "END")) {
        if (kl_words_accept(words, "WIDTH")) {
            metal->width_um = kl_words_number(words);
        } else if (kl_words_accept(words, "RPERSQ")) {
            metal->ohm_per_square = kl_words_number(words);
        } else if (kl_words_accept(words, "CPERSQDIST")) {
            metal->area_pf_per_um2 = kl_words_number(words);
        } else if (kl_words_accept(words, "EDGECAPACITANCE")) {
            metal->edge_pf_per_um = kl_words_number(words);
        } else {
            kl_words_take(words);
        }
    }
}

static int32_t read_length(kl_word_reader *words)
{
    return (int32_t)lround(kl_words_number(words) * KL_UNITS_PER_UM);
}

static void read_outline(kl_word_reader *words, const kl_cell *cell, kl_outline *outline)
{
    kl_words_pass(words, "SIZE");
    outline->width = read_length(words);
    while (kl_words_remain(words) && !kl_words_accept(words, cell->name)) {
        if (strcmp(kl_words_take(words), "PIN") != 0) {
            continue;
        }
        const char *name = kl_words_take(words);
        const uint32_t pin = kl_cell_pin(cell, name);
        const char *supply = strcmp(name, "vdd") == 0 ? "vdd" : "gnd";
        if (outline->lef_pin_count < KL_COUNT(outline->lef_pins)) {
            outline->lef_pins[outline->lef_pin_count++] =
                pin == KL_NONE ? supply : cell->pins[pin].name;
        }
        if (pin != KL_NONE && kl_words_pass(words, "RECT")) {
            outline->pin_x[pin] = read_length(words);
        }
    }
}

static void read_statement(kl_word_reader *words, kl_technology *technology)
{
    const char *keyword = kl_words_take(words);
    if (strcmp(keyword, "LAYER") == 0) {
        const uint32_t metal = kl_metal_index(kl_words_take(words));
        if (metal != KL_NONE && kl_words_accept(words, "TYPE")) {
            read_metal(words, &technology->metals[metal]);
        }
    } else if (strcmp(keyword, "MACRO") == 0) {
        const kl_cell *cell = kl_library_cell(technology->library, kl_words_take(words));
        if (cell) {
            read_outline(words, cell, &technology->outlines[cell - technology->library->cells]);
        }
    }
}

static bool is_complete(const kl_technology *technology)
{
    const kl_library *library = technology->library;
    bool complete =
        kl_library_cell(library, KL_CLOCK_BUFFER) && kl_library_cell(library, KL_DATA_BUFFER);
    for (size_t i = 0; i < KL_METALS; i++) {
        complete &= technology->metals[i].width_um > 0 && technology->metals[i].edge_pf_per_um > 0;
    }
    for (size_t i = 0; i < library->cell_count; i++) {
        complete &= technology->outlines[i].width > 0;
    }
    return complete;
}

bool kl_technology_read(const kl_library *library, kl_technology *technology, kl_error *error)
{
    *technology = (kl_technology){
        .library = library,
        .outlines = kl_alloc(library->cell_count, sizeof *technology->outlines),
    };
    kl_word_reader words = {0};
    const bool is_read = kl_read_file(KL_OSU018_LEF, &words.text, error);
    kl_words_start(&words);
    while (kl_words_remain(&words)) {
        read_statement(&words, technology);
    }
    kl_text_free(&words.text);
    return (is_read && !words.is_damaged && is_complete(technology)) ||
           KL_FAIL(error, KL_SYSTEM_FAILED,
                   "%s is missing or damaged; install the Debian package %s", KL_OSU018_LEF,
                   KL_DEFAULT_LIBERTY_PACKAGE);
}
