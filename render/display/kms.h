/* A screen driven through KMS: two dumb buffers that take turns by page flips. */
#pragma once

#include "render/display/display.h"

/* Leaves the screen as it is. A `size` of 0 by 0 asks for the screen's own, and a smaller one is
 * centred. On failure this writes `error` and sets errno, to EACCES if permission is missing. */
Display *kms_open(Extent size, char error[DISPLAY_ERROR_SIZE]);

/* Puts the last frame on the screen. Until then, and after kms_release(), the display is busy. */
bool kms_acquire(Display *display);

/* Lets another program have the screen. */
void kms_release(Display *display);
