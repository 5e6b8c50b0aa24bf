/* Lights a surface's texels: turns its light into shades, and has a kernel apply them. */
#pragma once

#include "render/kernels/kernel.h"
#include "render/light/dynamic_lamps.h"
#include "render/light/lightmaps.h"
#include "render/surface/surface_cache.h"

typedef struct SurfaceBuilder SurfaceBuilder;

/* Returns NULL if the arena is full. */
SurfaceBuilder *surface_builder_create(Arena *arena, const Level *level, const Kernel *kernel,
                                       bool small_frames);

/* Borrows both until the frame is done. */
void surface_builder_begin_frame(SurfaceBuilder *builder, const View *view, Lightmaps *lightmaps);

const DynamicLamps *surface_builder_dynamic_lamps(const SurfaceBuilder *builder);

/* Changes whenever the surface's lit texels may. Ask for it before they are filled. */
TexelVersion surface_builder_version(SurfaceBuilder *builder, uint32_t surface, int32_t mip);

/* `texels` are all the cache's. Threads may fill different surfaces at once. */
void surface_builder_run(const SurfaceBuilder *builder, uint8_t *texels, const SurfaceBuild *build);
