/* Turns patches into pixels: lights the surfaces that they show, textures them band by band, and
 * finishes and converts each band while it is still in the CPU's cache. */
#pragma once

#include "render/cover/layer.h"
#include "render/mesh/meshes.h"
#include "render/renderer.h"

typedef struct Shading Shading;

/* `meshes` may be NULL. Returns NULL if the arena is full. */
Shading *shading_create(Arena *arena, const Level *level, const RendererOptions *options,
                        int32_t visible_capacity, Meshes *meshes);

/* Borrows them all until the frame is done. `canvas` may be NULL. */
void shading_begin(Shading *shading, const View *view, const Camera *camera, Lightmaps *lightmaps,
                   const Canvas *canvas);

/* Draws an opaque layer that is full, so that it can be used again. */
void shading_flush(Shading *shading, PatchLayer *opaque);

/* Draws the rest of the frame: what is opaque, then meshes, then veils. Unless these are
 * the `last` veils, nearer ones must follow. */
void shading_finish(Shading *shading, PatchLayer *opaque, PatchLayer *translucent, bool last);

/* Draws veils that are nearer than all those drawn so far. */
void shading_add_translucent(Shading *shading, PatchLayer *translucent, bool last);

const Frame *shading_frame(const Shading *shading);
const Palette *shading_palette(const Shading *shading);
