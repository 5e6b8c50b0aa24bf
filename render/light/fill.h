/* Lights a surface's texels: turns its light totals into shades, and has a kernel apply them. */
#pragma once

#include "render/kernels/kernel.h"
#include "render/light/cache.h"
#include "render/light/lamps.h"
#include "render/view.h"

typedef struct Filler {
    Palette albedo;
    int32_t dither[DITHER_ROWS][DITHER_PITCH];
    const Level *level;
    const Kernel *kernel;
} Filler;

void filler_init(Filler *filler, const Level *level, const Kernel *kernel);

/* `texels` are all the cache's. Threads may fill different surfaces at once. */
void filler_run(const Filler *filler, uint8_t *texels, const Refill *refill, Lamps *lamps, ViewMode mode);
