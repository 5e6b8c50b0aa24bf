/* A terminal's window as real pixels, for sixel or kitty's graphics. The picture is cut into strips
 * of a few text rows, and only the strips that have changed are sent. */
#pragma once

#include "render/display/display.h"

typedef struct ImageStrip {
    Frame pixels;
    const uint32_t *colours; /* 256 of 0x00RRGGBB */
    int32_t number;          /* from 0 at the top; it replaces the last strip of this number */
} ImageStrip;

/* Writes the text that shows a strip at the cursor, and returns its end, or NULL if memory is
 * short. */
typedef char *StripEncoder(const ImageStrip *strip, char *text);

StripEncoder kitty_encode, sixel_encode;

typedef struct StripsOptions {
    StripEncoder *encode;
    PixelSize window;   /* in pixels */
    int32_t row_height; /* pixels in a row of text */
    PixelSize frame;    /* 0 by 0 for one that suits the window */
    bool vga;
} StripsOptions;

typedef struct Strips Strips;

/* Returns NULL if memory is short. */
Strips *strips_create(const StripsOptions *options);
void strips_destroy(Strips *strips); /* takes NULL too */

PixelSize strips_frame_size(const Strips *strips);
Canvas strips_canvas(Strips *strips);

/* The most bytes that strips_encode() can write. */
size_t strips_text_limit(const Strips *strips);

/* As a StripEncoder, for all that has changed since the last call. */
char *strips_encode(Strips *strips, char *text);
