/* A screen driven through KMS (kernel mode setting): two dumb buffers that take turns by page
 * flips, or one where the driver cannot flip. While no screen is plugged into the card, the display
 * is busy. */
#pragma once

#include "render/display/kms/kms_output.h"

typedef struct KmsOptions {
    int card; /* the card's file, which is borrowed and does not block */
    KmsRequest request;
    PixelSize size; /* of the frames, which are scaled to fit; 0 by 0 for the screen's own */
    bool vga;
    char *error; /* DISPLAY_ERROR_SIZE bytes */
} KmsOptions;

/* Makes the buffers, but sets no mode yet. On failure it writes the error and returns NULL. */
Display *kms_open(const KmsOptions *options, const KmsOutput *output);

/* Has the next update take the screen. Until then, and after kms_release(), the display is busy. */
void kms_acquire(Display *display);

/* Drops DRM master, so that another program can have the screen. */
void kms_release(Display *display);
