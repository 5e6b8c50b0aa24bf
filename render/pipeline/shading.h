/* The back half of a frame, which turns patches into pixels. It builds the surfaces that they show,
 * textures them band by band, and finishes and converts each band while it is still in the CPU's
 * cache. */
#pragma once

#include "render/mesh/meshes.h"
#include "render/pipeline/options.h"
#include "render/pipeline/pipeline.h"

typedef struct Shading Shading;

/* `meshes` may be NULL. Returns NULL if the arena is full. */
Shading *shading_create(Arena *arena, const Level *level, const RendererOptions *options,
                        const Pipeline *pipeline, int32_t visible_capacity, Meshes *meshes);

/* Borrows its arguments until the frame is done. `canvas` may be NULL. */
void shading_begin(Shading *shading, const View *view, const Camera *camera, Lightmaps *lightmaps,
                   const Canvas *canvas);

/* Draws an opaque layer that is full, so that it can be used again. */
void shading_flush(Shading *shading, PatchLayer *opaque);

/* Draws the rest of the frame: the opaque layer, then meshes, then the translucent layer. Unless
 * that is the `last`, shading_add_translucent() must follow. */
void shading_finish(Shading *shading, PatchLayer *opaque, PatchLayer *translucent, bool last);

/* Draws a translucent layer that is nearer than all those drawn so far. */
void shading_add_translucent(Shading *shading, PatchLayer *translucent, bool last);

const Frame *shading_frame(const Shading *shading);
const Palette *shading_palette(const Shading *shading);
