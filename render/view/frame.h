/* The two forms of a picture: the 8-bit frame that is drawn, and the XRGB canvas that is shown. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { FRAME_SIZE_LEAST = 2, FRAME_SIZE_LIMIT = 8192 }; /* pixels a side */

/* Indices into the level's screen palette. */
typedef struct Frame {
    uint8_t *pixels;
    int32_t width, height;
    int32_t pitch; /* pixels from one row to the next */
} Frame;

typedef struct Palette Palette;

/* Takes the finished rows of `frame` from `top` to `bottom` - 1. It is called for every band of
 * rows, on any thread. */
typedef void PresentFunction(void *context, const Palette *palette, const Frame *frame, int32_t top,
                             int32_t bottom);

/* 0x00RRGGBB pixels, as many as the frame has. They are written once and never read. */
typedef struct Canvas {
    uint32_t *pixels;
    size_t pitch; /* pixels from one row to the next */

    PresentFunction *present; /* if there is one, it is given the frame, and `pixels` is not used */
    void *context;
} Canvas;
