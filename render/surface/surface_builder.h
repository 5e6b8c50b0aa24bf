/* Builds the surface cache's texels: totals a surface's baked and dynamic light, takes that through
 * the exposure curve to shades, and multiplies the texture by them. */
#pragma once

#include "render/kernels/kernels.h"
#include "render/light/dynamic_lamps.h"
#include "render/light/lightmaps.h"
#include "render/surface/surface_cache.h"

typedef struct SurfaceBuilder SurfaceBuilder;

/* How much time building may take. */
typedef struct SurfaceQuality {
    bool lights_quads;      /* each 2 x 2 texels share one light */
    uint32_t ripple_period; /* milliseconds from one image of a liquid to the next */
} SurfaceQuality;

/* Returns NULL if the arena is full. */
SurfaceBuilder *surface_builder_create(Arena *arena, const Level *level, const Kernel *kernel,
                                       SurfaceQuality quality);

/* Borrows the view and the lightmaps until the frame is done. */
void surface_builder_begin_frame(SurfaceBuilder *builder, const View *view, Lightmaps *lightmaps);

const DynamicLamps *surface_builder_dynamic_lamps(const SurfaceBuilder *builder);

/* A version that changes whenever the surface's lit texels may. Ask for it before each build, since
 * it also brings an animated texture up to date. */
TexelVersion surface_builder_version(SurfaceBuilder *builder, uint32_t surface, int32_t mip);

/* `texels` are the whole cache's. Threads may build different surfaces at once. */
void surface_builder_run(const SurfaceBuilder *builder, uint8_t *texels, const SurfaceBuild *build);
