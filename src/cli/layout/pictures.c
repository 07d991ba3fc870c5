#include <stdlib.h>

#include "base/file.h"
#include "cli/layout/output.h"
#include "report/html.h"
#include "report/picture.h"

/* One scale for all designs, so that their pictures compare: two pixels a track. */
enum {
    UNITS_PER_PIXEL = KL_SITE_WIDTH / 2,
    PIN_SIZE = 80
};

enum {
    BACKGROUND,
    LOGIC,
    STATE,
    CLOCK_BUFFER,
    DATA_BUFFER,
    PIN,
    FIRST_METAL,
    COLOURS = FIRST_METAL + KL_METALS
};

static const uint8_t palette[COLOURS][3] = {
    {250, 250, 250}, {148, 163, 184}, {37, 99, 235}, {220, 38, 38}, {22, 163, 74}, {0, 0, 0},
    {100, 116, 139}, {37, 99, 235},   {220, 38, 38}, {22, 163, 74}, {234, 179, 8}, {147, 51, 234},
};

static void fill(const kl_picture *picture, kl_point from, kl_point to, uint8_t colour)
{
    const kl_pixel_box box = {
        KL_MIN(from.x, to.x) / UNITS_PER_PIXEL, KL_MIN(from.y, to.y) / UNITS_PER_PIXEL,
        KL_MAX(from.x, to.x) / UNITS_PER_PIXEL, KL_MAX(from.y, to.y) / UNITS_PER_PIXEL};
    kl_picture_fill(picture, box, colour);
}

static uint8_t cell_colour(const kl_chip *chip, size_t instance)
{
    const kl_cell_origin origin = chip->cells.items[instance].origin;
    if (origin != KL_FROM_SYNTHESIS) {
        return origin == KL_FOR_CLOCK ? CLOCK_BUFFER : DATA_BUFFER;
    }
    return chip->netlist->instances.items[instance].cell->kind == KL_CELL_GATE ? LOGIC : STATE;
}

static void draw_placement(const kl_picture *picture, const kl_layout *layout)
{
    const kl_chip *chip = &layout->chip;
    const int32_t gap = 2 * UNITS_PER_PIXEL; /* the far edges are drawn too, so one pixel stays */
    for (size_t i = 0; i < chip->cells.count; i++) {
        const kl_point low = chip->cells.items[i].corner;
        const kl_point high = {low.x + kl_chip_outline(chip, i)->width - gap,
                               low.y + KL_ROW_HEIGHT - gap};
        fill(picture, low, high, cell_colour(chip, i));
    }
    for (size_t i = 0; i < chip->pins.count; i++) {
        const kl_point centre = chip->pins.items[i].centre;
        fill(picture, (kl_point){centre.x - PIN_SIZE / 2, centre.y - PIN_SIZE / 2},
             (kl_point){centre.x + PIN_SIZE / 2, centre.y + PIN_SIZE / 2}, PIN);
    }
}

static void draw_routing(const kl_picture *picture, const kl_layout *layout)
{
    for (uint32_t metal = 0; metal < KL_METALS; metal++) {
        for (size_t i = 0; i < layout->wires.count; i++) {
            const kl_wire *wire = &layout->wires.items[i];
            if (wire->metal == metal) {
                fill(picture, wire->from, wire->to, (uint8_t)(FIRST_METAL + metal));
            }
        }
    }
}

typedef struct {
    const char *file;
    const char *title;
    const char *legend;
    void (*draw)(const kl_picture *picture, const kl_layout *layout);
} layout_view;

static const layout_view views[] = {
    {KL_PLACEMENT_PICTURE, "Placement",
     "Logic is grey, flops and latches blue, the clock tree red, and other added buffers green.",
     draw_placement},
    {KL_ROUTING_PICTURE, "Routing",
     "Signal wires. Metals 1 to 6 are grey, blue, red, green, yellow and purple.", draw_routing},
};

static bool draw_view(const kl_layout *layout, const layout_view *view, const char *folder,
                      kl_text *page, kl_error *error)
{
    const uint32_t width = (uint32_t)(layout->chip.die.x / UNITS_PER_PIXEL) + 1;
    const uint32_t height = (uint32_t)(layout->chip.die.y / UNITS_PER_PIXEL) + 1;
    const kl_picture picture = {kl_alloc(width, height), width, height, palette[0], COLOURS};
    view->draw(&picture, layout);
    kl_text png = {0};
    kl_picture_encode(&picture, &png);
    kl_picture_add(page, view->title, view->legend, &png);
    char *path = kl_path_join(folder, view->file);
    const bool ok = kl_write_text(path, &png, error);
    free(path);
    kl_text_free(&png);
    free(picture.pixels);
    return ok;
}

bool kl_draw_layout(const kl_layout *layout, const char *folder, kl_text *page, kl_error *error)
{
    bool ok = true;
    kl_html(page, "<section class=\"layout-views\">\n");
    for (size_t i = 0; ok && i < KL_COUNT(views); i++) {
        ok = draw_view(layout, &views[i], folder, page, error);
    }
    kl_html(page, "</section>\n");
    return ok;
}
