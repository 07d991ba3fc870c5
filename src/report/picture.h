/* A picture in a few colours, as a PNG file and inside a page. */
#ifndef KL_REPORT_PICTURE_H
#define KL_REPORT_PICTURE_H

#include "base/text.h"

typedef struct {
    uint8_t *pixels; /* indices into the palette, row after row from the top */
    uint32_t width;
    uint32_t height;
    const uint8_t *palette; /* red, green and blue of each colour */
    uint32_t colour_count;
} kl_picture;

/* In pixels from the lower left corner. The edges belong to it. */
typedef struct {
    int32_t left;
    int32_t bottom;
    int32_t right;
    int32_t top;
} kl_pixel_box;

void kl_picture_fill(const kl_picture *picture, kl_pixel_box box, uint8_t colour);
void kl_picture_encode(const kl_picture *picture, kl_text *png);
void kl_picture_add(kl_text *page, const char *title, const char *note, const kl_text *png);

#endif
