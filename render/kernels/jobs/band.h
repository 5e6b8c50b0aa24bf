/* The job of texturing one band of the frame. Bands are independent, so threads share them out. */
#pragma once

#include "render/kernels/jobs/fade_table.h"
#include "render/kernels/jobs/fog_table.h"
#include "render/kernels/jobs/patches.h"
#include "render/kernels/jobs/visible_surface.h"

typedef struct Band {
    uint8_t *pixels; /* its top left; rows are padded, so that whole tiles can be written */
    int32_t pitch;
    int32_t top; /* its first row on the screen */
    const struct Kernel *kernel;
    const PatchList *patches;
    const uint8_t *texels; /* the surface cache's */
    const FogTable *fog;   /* NULL if there is no fog */
    const FadeTable *to_fog;
} Band;

static inline uint8_t *span_pixels(const Band *band, const PixelSpan *span)
{
    return band->pixels + (ptrdiff_t)span->row * band->pitch + span->left;
}

/* The patches whose texels are in the surface cache now: those from `first` to `end` - 1. */
typedef struct PatchBatch {
    const VisibleSurface *visibles;
    int32_t first, end;
} PatchBatch;

static inline bool batch_has(const PatchBatch *batch, int32_t patch)
{
    return patch >= batch->first && patch < batch->end;
}
