/* Lights a surface's texels: turns its light into shades, and has a kernel apply them. */
#pragma once

#include "render/kernels/kernel.h"
#include "render/light/cache.h"
#include "render/light/lightmaps.h"
#include "render/light/travellers.h"

typedef struct Filler Filler;

/* Returns NULL if the arena is full. */
Filler *filler_create(Arena *arena, const Level *level, const Kernel *kernel, bool small_frames);

/* Borrows both until the frame is done. */
void filler_begin_frame(Filler *filler, const View *view, Lightmaps *lamps);

const DynamicLamps *filler_dynamic_lamps(const Filler *filler);

/* Changes whenever the surface's lit texels may. Ask for it before they are filled. */
Version filler_version(Filler *filler, uint32_t surface, int32_t mip);

/* `texels` are all the cache's. Threads may fill different surfaces at once. */
void filler_run(const Filler *filler, uint8_t *texels, const Refill *refill);
