/* The interface of a display on Linux: KMS, a window or a terminal. Times are nanoseconds of
 * CLOCK_MONOTONIC. No function blocks. */
#pragma once

#include <poll.h>
#include <stdbool.h>

#include "render/view/frame.h"

enum { DISPLAY_ERROR_SIZE = 256 };

typedef struct PixelSize {
    int32_t width, height;
} PixelSize;

typedef enum DisplayState { DISPLAY_READY, DISPLAY_BUSY, DISPLAY_FAILED } DisplayState;

typedef struct Display Display;

typedef struct DisplayFunctions {
    /* Gets on with showing the last frame, and says whether the next may be drawn. */
    DisplayState (*update)(Display *display, int64_t now);

    /* Where to draw a frame of `size`, once the display is ready. */
    Canvas (*canvas)(Display *display);

    /* Starts to show what was drawn. Returns false if the display has failed. */
    bool (*show)(Display *display, int64_t now);

    /* Lays borrowed lines of text, or NULL, over the frames to come. Only a display made of
     * characters has this, since its frames are too small to write in. */
    void (*caption)(Display *display, const char *text);

    void (*close)(Display *display);
} DisplayFunctions;

/* The first member of each kind of display. */
struct Display {
    const DisplayFunctions *functions;
    PixelSize size;     /* of a frame; `update` may change it */
    int64_t period;     /* the least time from one frame to the next */
    int64_t shown_at;   /* when the screen's refresh last took a frame, or 0 if it cannot tell */
    bool is_stale;      /* needs a frame even if nothing has changed; whoever draws clears it */
    struct pollfd wake; /* what to poll for while the display is busy */
    char *error;        /* the opener's DISPLAY_ERROR_SIZE bytes, written at a failure */
};
