#include "report/picture.h"

#include <png.h>
#include <stdlib.h>

#include "report/html.h"

void kl_picture_fill(const kl_picture *picture, kl_pixel_box box, uint8_t colour)
{
    const int32_t width = (int32_t)picture->width;
    const int32_t height = (int32_t)picture->height;
    for (int32_t y = KL_MAX(box.bottom, 0); y <= box.top && y < height; y++) {
        for (int32_t x = KL_MAX(box.left, 0); x <= box.right && x < width; x++) {
            picture->pixels[(size_t)(height - 1 - y) * picture->width + (size_t)x] = colour;
        }
    }
}

void kl_picture_encode(const kl_picture *picture, kl_text *png)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = picture->width,
                       .height = picture->height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = picture->colour_count};
    png_alloc_size_t size = 2 * (size_t)picture->width * picture->height + 4096;
    uint8_t *file = kl_alloc(size, 1);
    if (png_image_write_to_memory(&image, file, &size, 0, picture->pixels, 0, picture->palette)) {
        kl_text_append(png, file, size);
    }
    free(file);
}

static void add_base64(kl_text *text, const uint8_t *bytes, size_t count)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t start = 0; start < count; start += 3) {
        const size_t present = KL_MIN(count - start, (size_t)3);
        uint32_t group = 0;
        for (size_t i = 0; i < present; i++) {
            group |= (uint32_t)bytes[start + i] << (16 - 8 * i);
        }
        char quartet[] = "====";
        for (size_t i = 0; i <= present; i++) {
            quartet[i] = digits[group >> (18 - 6 * i) & 63];
        }
        kl_text_add(text, quartet);
    }
}

void kl_picture_add(kl_text *page, const char *title, const char *note, const kl_text *png)
{
    kl_html(page,
            "<figure class=\"card heat-map\"><figcaption>%s <small>%s</small></figcaption>\n"
            "<img alt=\"%s\" src=\"data:image/png;base64,",
            title, note, title);
    add_base64(page, (const uint8_t *)kl_text_string(png), png->length);
    kl_html(page, "\"></figure>\n");
}
