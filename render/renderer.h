/* The renderer: draws frames of one level at one size. docs/internals/renderer.md follows a frame
 * through its folders. */
#pragma once

#include "render/light/lightmaps.h"
#include "render/pipeline/options.h"
#include "render/view/palette.h"
#include "render/view/view.h"

typedef struct Renderer Renderer;

/* Lives in `arena` and borrows `level`. Returns NULL if the arena is full. */
Renderer *renderer_create(Arena *arena, const Level *level, const RendererOptions *options);

/* Draws the frame, and converts it into `canvas` unless that is NULL.
 * `lightmaps` is the same in every call. Returns how many pixels nothing covered. */
uint32_t renderer_draw(Renderer *renderer, const View *given, Lightmaps *lightmaps,
                       const Canvas *canvas);

/* A number that changes whenever the light on anything in the last frame does. */
uint32_t renderer_light_version(const Renderer *renderer, Lightmaps *lightmaps);

/* The frame last drawn, and its colours. */
const Frame *renderer_frame(const Renderer *renderer);
const Palette *renderer_palette(const Renderer *renderer);
