/* Finds a graphics card with a screen plugged in, and a mode for it. Changes nothing. */
#pragma once

#include <xf86drmMode.h>

#include "render/display/display.h"

typedef struct KmsOutput {
    int card; /* open, and the DRM master */
    uint32_t connector, crtc;
    drmModeModeInfo mode;
} KmsOutput;

/* `size` is that of the frames, or 0 by 0 for any. On failure this writes `error` and sets errno,
 * to EACCES if permission is what is missing. */
bool kms_output_find(KmsOutput *output, Extent size, char error[DISPLAY_ERROR_SIZE]);

/* A mode of exactly `size`, or else the screen's own if `size` fits in it, or else the smallest
 * that it fits in, or else NULL. */
const drmModeModeInfo *kms_output_choose_mode(const drmModeModeInfo *modes, int count, Extent size);

/* Nanoseconds from one refresh to the next. */
int64_t kms_output_period(const drmModeModeInfo *mode);
