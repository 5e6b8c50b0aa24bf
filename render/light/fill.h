/* Lights a surface's texels: turns its light into shades, and has a kernel apply them. */
#pragma once

#include "render/kernels/kernel.h"
#include "render/light/cache.h"
#include "render/light/lamps.h"
#include "render/light/travellers.h"

typedef struct Filler {
    Palette albedo;
    int32_t dither[DITHER_ROWS][DITHER_PITCH];
    const Level *level;
    const Kernel *kernel;
    Travellers *travellers;

    Lamps *lamps;
    ViewMode mode;
    Sky sky;
    uint32_t sky_version;
} Filler;

void filler_init(Filler *filler, const Level *level, const Kernel *kernel, Travellers *travellers);

/* Borrows both until the frame is done. */
void filler_begin_frame(Filler *filler, const View *view, Lamps *lamps);

/* Changes whenever the surface's lit texels may. */
Version filler_version(const Filler *filler, uint32_t surface);

/* `texels` are all the cache's. Threads may fill different surfaces at once. */
void filler_run(const Filler *filler, uint8_t *texels, const Refill *refill);
