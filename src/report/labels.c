#include "report/labels.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum {
    LINE_STEPS = 10
};

static const double line_height = 13;
/* From a mark's centre: beside it, and then ever further along a line. */
static const double distances[] = {10, 20, 32, 46};

double kl_label_width(const char *text)
{
    double width = 0;
    for (; *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        if (strchr(" fijlrt./-", byte)) {
            width += 3.7;
        } else if (strchr("mw=#", byte) || isupper(byte) || byte >= 0xc0) {
            width += 9;
        } else if (byte < 0x80) {
            width += 6.8;
        }
    }
    return width;
}

static bool overlap(const kl_box *a, const kl_box *b)
{
    const double side_gap = 1.5;
    return a->left - side_gap < b->right && b->left < a->right + side_gap && a->top < b->bottom &&
           b->top < a->bottom;
}

static bool is_free(const kl_label_space *space, const kl_box *box)
{
    for (size_t i = 0; i < space->taken.count; i++) {
        if (overlap(box, &space->taken.items[i])) {
            return false;
        }
    }
    return box->left >= space->bounds.left && box->right <= space->bounds.right &&
           box->top >= space->bounds.top && box->bottom <= space->bounds.bottom;
}

/* Other marks that stand about as near to the label as its own does. */
static size_t rival_marks(const kl_label_space *space, const kl_box *own, const kl_box *label)
{
    const kl_box around = {label->left - 7, label->top - 2, label->right + 7, label->bottom + 2};
    size_t rivals = 0;
    for (size_t i = 0; i < space->mark_count; i++) {
        rivals += overlap(&around, &space->taken.items[i]) && !overlap(own, &space->taken.items[i]);
    }
    return rivals;
}

static kl_box spot_on_line(const kl_box *own, const kl_label_place *place, int step)
{
    const double x = own->left + (place->line_x - own->left) * step / LINE_STEPS;
    const double y = own->top + (place->line_y - own->top) * step / LINE_STEPS;
    return (kl_box){x, y, x, y};
}

/* How much of the way from the mark to its label leads through other things. */
static size_t crossings(const kl_label_space *space, const kl_box *own, const kl_label_place *place)
{
    size_t count = 0;
    for (int step = 1; step <= LINE_STEPS; step++) {
        const kl_box spot = spot_on_line(own, place, step);
        for (size_t i = 0; i < space->taken.count; i++) {
            const kl_box *other = &space->taken.items[i];
            count += overlap(&spot, other) && !overlap(own, other);
        }
    }
    return count;
}

static kl_label_place candidate(double x, double y, double width, size_t ring, const int *direction)
{
    const double across = direction[0];
    const double down = direction[1];
    const double reach = distances[ring] / sqrt(hypot(across, down));
    const double left = x + across * reach + (across - 1) * width / 2;
    const double top = y + down * reach + (down - 1) * line_height / 2;
    return (kl_label_place){
        .box = {left, top, left + width, top + line_height},
        .needs_line = ring > 0 || direction[1] != 0,
        .line_x = fmin(fmax(x, left - 2), left + width + 2),
        .line_y = fmin(fmax(y, top + 2), top + line_height - 2),
    };
}

bool kl_place_label(kl_label_space *space, double x, double y, const char *text,
                    kl_label_place *place)
{
    static const int directions[][2] = {{1, 0}, {-1, 0},  {1, -1}, {-1, 1},
                                        {1, 1}, {-1, -1}, {0, -1}, {0, 1}};
    /* A label that misleads is worse than none. */
    const size_t refused = 9;
    const kl_box own = {x, y, x, y};
    size_t least = refused;
    for (size_t ring = 0; ring < KL_COUNT(distances); ring++) {
        for (size_t i = 0; i < KL_COUNT(directions); i++) {
            const kl_label_place tried = candidate(x, y, kl_label_width(text), ring, directions[i]);
            const size_t doubt = ring + tried.needs_line +
                                 (tried.needs_line ? 2 : 5) * rival_marks(space, &own, &tried.box) +
                                 3 * crossings(space, &own, &tried);
            if (doubt < least && is_free(space, &tried.box)) {
                least = doubt;
                *place = tried;
            }
        }
    }
    if (least == refused) {
        return false;
    }
    KL_PUSH(space->taken, place->box);
    for (int step = 2; place->needs_line && step < LINE_STEPS; step++) {
        KL_PUSH(space->taken, spot_on_line(&own, place, step));
    }
    return true;
}
