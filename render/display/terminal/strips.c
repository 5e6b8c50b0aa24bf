#include "render/display/terminal/strips.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/math/fixed.h"
#include "render/display/panel.h"
#include "render/view/palette.h"

enum {
    STRIP_ROWS = 6,          /* text rows, which makes any strip a whole number of sixels tall */
    FRAME_HEIGHT_MOST = 400, /* finer frames are more than a terminal can take in */
    PIXEL_TEXT_LIMIT = 16,   /* the most bytes that a pixel is encoded in */
    STRIP_TEXT_EXTRA = 8192, /* bytes for each strip, mostly its palette */
};

struct Strips {
    StripsOptions given;
    Panel panel;
    uint32_t colours[256], shown_colours[256];
    uint8_t *shown;
    bool has_shown;
};

Strips *strips_create(const StripsOptions *options)
{
    Strips *strips = calloc(1, sizeof *strips);
    if (!strips)
        return NULL;
    PixelSize window = options->window;
    int32_t scale = (window.height + FRAME_HEIGHT_MOST - 1) / FRAME_HEIGHT_MOST;
    strips->given = *options;
    if (!options->frame.width)
        strips->given.frame = (PixelSize){int_max(window.width / scale, FRAME_SIZE_LEAST),
                                          int_max(window.height / scale, FRAME_SIZE_LEAST)};
    strips->shown = malloc((size_t)window.width * window.height);
    strips->panel.bytes = calloc(window.width, window.height); /* INK_BLACK */
    strips->panel.pitch = window.width;
    strips->panel.size = window;
    strips->panel.format = PANEL_INDEXED;
    panel_fit(&strips->panel, strips->given.frame, options->vga);
    if (strips->shown && strips->panel.bytes)
        return strips;
    strips_destroy(strips);
    return NULL;
}

void strips_destroy(Strips *strips)
{
    if (!strips)
        return;
    free(strips->shown);
    free(strips->panel.bytes);
    free(strips);
}

PixelSize strips_frame_size(const Strips *strips)
{
    return strips->given.frame;
}

static void present(void *context, const Palette *palette, const Frame *frame, int32_t top,
                    int32_t bottom)
{
    Strips *strips = context;
    if (top == 0)
        memcpy(strips->colours, palette->xrgb, sizeof strips->colours);
    panel_present(&strips->panel, palette, frame, top, bottom);
}

Canvas strips_canvas(Strips *strips)
{
    return (Canvas){.present = present, .context = strips};
}

size_t strips_text_limit(const Strips *strips)
{
    PixelSize window = strips->given.window;
    size_t count = window.height / (STRIP_ROWS * strips->given.row_height) + 1;
    return (size_t)window.width * window.height * PIXEL_TEXT_LIMIT + count * STRIP_TEXT_EXTRA;
}

char *strips_encode(Strips *strips, char *text)
{
    PixelSize window = strips->given.window;
    int32_t height = STRIP_ROWS * strips->given.row_height;
    bool is_all_new = !strips->has_shown ||
                      memcmp(strips->colours, strips->shown_colours, sizeof strips->colours) != 0;
    for (int32_t number = 0; text && number * height < window.height; number++) {
        size_t start = (size_t)number * height * window.width;
        Frame pixels = {strips->panel.bytes + start, window.width,
                        int_min(height, window.height - number * height), window.width};
        size_t size = (size_t)pixels.width * pixels.height;
        if (!is_all_new && memcmp(pixels.pixels, strips->shown + start, size) == 0)
            continue;
        memcpy(strips->shown + start, pixels.pixels, size);
        text += sprintf(text, "\33[%dH", number * STRIP_ROWS + 1);
        text = strips->given.encode(&(ImageStrip){pixels, strips->colours, number}, text);
    }
    memcpy(strips->shown_colours, strips->colours, sizeof strips->colours);
    strips->has_shown = true;
    return text;
}
