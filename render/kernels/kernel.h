/* What a kernel does. Its logic is written once, in covering.h and blocks.h; each kernel's own file
 * supplies the few steps that an instruction set does in its own way. */
#pragma once

#include "render/band.h"
#include "render/frame.h"
#include "render/kernels/kernels.h"
#include "render/scan.h"

typedef struct Palette {
    _Alignas(64) uint8_t planes[3][256]; /* blue, green and red */
    uint32_t xrgb[256];
} Palette;

/* Which sights of a band are to be drawn. */
typedef struct Batch {
    const Sight *sights;
    int32_t first, end;
} Batch;

static inline bool batch_has(const Batch *batch, const Patch *patch)
{
    return patch->sight >= batch->first && patch->sight < batch->end;
}

struct Kernel {
    /* Whether any pixel of `rect`, which is on the screen and not empty, is open. */
    bool (*any_open)(const Cover *cover, Rect rect);

    /* Takes the open pixels between two chains, over the rows of `rect`, as patches of `sight`. */
    void (*cover)(Cover *cover, Patches *patches, const Chain chains[2], Rect rect, int32_t sight);

    /* Draws the textured patches, from `patch` on, in blocks. */
    void (*draw_blocks)(const Band *band, const Batch *batch, int32_t patch);

    /* Turns the rows of a band into XRGB. Each row of `pixels` can be read 64 past its end. */
    void (*convert)(const Palette *palette, const Frame *pixels, const Canvas *canvas);
};

#define KERNEL_STEP static inline __attribute__((always_inline))
