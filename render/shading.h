/* Turns patches into pixels: lights the surfaces that they show, textures them band by band, and
 * converts each band while it is still in the CPU's cache. */
#pragma once

#include "render/kernels/kernel.h"
#include "render/renderer.h"

typedef struct Shading Shading;

/* Returns NULL if the arena is full. */
Shading *shading_create(Arena *arena, const Level *level, const RendererOptions *options,
                        int32_t sight_capacity);

/* Borrows all three until the frame is done. `canvas` may be NULL. */
void shading_begin(Shading *shading, const View *view, Lamps *lamps, const Canvas *canvas);

/* If these are the frame's `last` patches, it also gets its overlay and is converted. */
void shading_run(Shading *shading, const Camera *camera, const Patches *patches, Sight *sights,
                 int32_t sight_count, bool last);

const Frame *shading_frame(const Shading *shading);
