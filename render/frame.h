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

/* 0x00RRGGBB pixels, as many as the frame has. They are written once and never read. */
typedef struct Canvas {
    uint32_t *pixels;
    size_t pitch; /* pixels from one row to the next */
} Canvas;
