/* What a renderer is made for. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "data/base/jobs.h"
#include "render/kernels/kernels.h"

typedef struct RendererOptions {
    int32_t width, height; /* pixels, from FRAME_SIZE_LEAST to FRAME_SIZE_LIMIT */
    bool vga; /* pixels are 1.2 times as tall as wide, and the palette has 6 bits a channel */
    size_t cache_limit; /* the most bytes for the surface cache, or 0; frames do not depend on it */
    const Kernel *kernel;
    Jobs jobs;
} RendererOptions;
