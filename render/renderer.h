/* Draws frames of one level at one size. */
#pragma once

#include "data/base/jobs.h"
#include "render/kernels/kernels.h"
#include "render/light/lightmaps.h"
#include "render/view/palette.h"
#include "render/view/view.h"

typedef struct Renderer Renderer;

typedef struct RendererOptions {
    int32_t width, height;
    bool vga; /* pixels are 1.2 times as tall as wide, and the palette has 6 bits a channel */
    size_t cache_limit; /* bytes of lit texels to keep at most, or 0; frames do not depend on it */
    const Kernel *kernel;
    Jobs jobs;
} RendererOptions;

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
