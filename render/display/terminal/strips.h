/* A terminal's window as real pixels. It is sent in strips of text rows, and only those that have
 * changed. */
#pragma once

#include "render/display/display.h"

typedef struct ImageStrip {
    Frame pixels;
    const uint32_t *colours; /* 256 of 0x00RRGGBB */
    int32_t number;          /* from 0; it replaces the last one of this number */
} ImageStrip;

/* Writes the text that shows a strip at the cursor, and returns its end, or NULL if memory is
 * short. */
typedef char *StripEncoder(const ImageStrip *strip, char *text);

StripEncoder kitty_encode, sixel_encode;

typedef struct StripsOptions {
    StripEncoder *encode;
    PixelSize window;   /* in pixels */
    int32_t row_height; /* of text */
    PixelSize frame;    /* 0 by 0 for one that suits the window */
    bool vga;
} StripsOptions;

typedef struct Strips Strips;

/* Returns NULL if memory is short. */
Strips *strips_create(const StripsOptions *options);
void strips_destroy(Strips *strips); /* may be NULL */

PixelSize strips_frame_size(const Strips *strips);
Canvas strips_canvas(Strips *strips);

/* The most that strips_encode() can write. */
size_t strips_text_limit(const Strips *strips);

/* As a StripEncoder, for all that has changed since the last call. */
char *strips_encode(Strips *strips, char *text);
