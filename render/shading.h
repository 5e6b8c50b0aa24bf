/* Turns patches into pixels: lights the surfaces that they show, textures them band by band, and
 * finishes and converts each band while it is still in the CPU's cache. */
#pragma once

#include "render/layer.h"
#include "render/renderer.h"

typedef struct Shading Shading;

/* Returns NULL if the arena is full. */
Shading *shading_create(Arena *arena, const Level *level, const RendererOptions *options,
                        int32_t sight_capacity);

/* Borrows them all until the frame is done. `canvas` may be NULL. */
void shading_begin(Shading *shading, const View *view, const Camera *camera, Lamps *lamps, const Canvas *canvas);

/* Draws a layer. Veils come after all that is opaque, and the frame is finished after the `last`. */
void shading_run(Shading *shading, Layer *layer, bool last);

const Frame *shading_frame(const Shading *shading);
const Palette *shading_palette(const Shading *shading);
