/* What a kernel does. Its logic is written once, in the headers beside this one. Each kernel's own
 * file supplies the few steps that an instruction set does in its own way. */
#pragma once

#include "render/cover/scan_convert.h"
#include "render/effects/fade.h"
#include "render/effects/fog.h"
#include "render/effects/translucency.h"
#include "render/kernels/jobs/band.h"
#include "render/kernels/jobs/mesh.h"
#include "render/kernels/kernels.h"
#include "render/view/frame.h"
#include "render/view/palette.h"

enum {
    LIGHTING_GRAIN = 16, /* a kernel may light a whole aligned run of this many texels */
    SAMPLE_LIMIT = (SURFACE_SIZE_LIMIT >> LIGHT_SHIFT_LEAST) + 1, /* a side */
    SHADE_PITCH = SAMPLE_LIMIT + LIGHTING_GRAIN + 1,
    DITHER_PITCH = LIGHTING_GRAIN,
    DITHER_ROWS = (1 << LIGHT_SHIFT_MOST) + 4,
};

/* One surface to be lit, at one mip level. */
typedef struct LightingJob {
    uint8_t *texels; /* its top left; rows are TEXEL_PITCH apart */
    const uint8_t *texture;
    int32_t texture_width, texture_height;
    int32_t texture_x, texture_y; /* at the surface's top left */
    const uint32_t *shades;       /* by sample: 0xTTRRGGBB, where TT is 0 if it is grey */
    int shift;                    /* samples are 1 << shift texels apart */
    const int32_t *dither;        /* repeats every 4 each way */
    const Palette *albedo;
    const Colours *colours;
} LightingJob;

/* The patches that are to be drawn now: those from `first` to `end` - 1. */
typedef struct PatchBatch {
    const VisibleSurface *visibles;
    int32_t first, end;
} PatchBatch;

static inline bool batch_has(const PatchBatch *batch, int32_t patch)
{
    return patch >= batch->first && patch < batch->end;
}

struct Kernel {
    /* Whether any pixel of `rect`, which is on the screen and not empty, is open. */
    bool (*any_open)(const CoverageBuffer *cover, Rect rect);

    /* Takes the open pixels between two chains, over the rows of `rect`, as patches of `visible`.
     * Returns `rect` trimmed to the patches, which is empty if there are none. */
    Rect (*cover)(CoverageBuffer *cover, PatchList *patches, const EdgeChain chains[2], Rect rect,
                  int32_t visible);

    void (*light_texels)(const LightingJob *job, Rect texels);

    /* Draws the textured patches, from `patch` on, in blocks. */
    void (*draw_blocks)(const Band *band, const PatchBatch *batch, int32_t patch);

    /* Blends a tile's pixels of `own` into `pixels`. Each points to the tile's top left. */
    void (*blend_tile)(const BlendJob *blend, uint8_t *pixels, const uint8_t *own, int32_t pitch,
                       const Tile *tile);

    /* Fades `count` whole blocks that lie side by side, each by its own amount. */
    void (*fade_blocks)(uint8_t *pixels, int32_t pitch, const FadeTable *fade,
                        const uint8_t *amounts, int32_t count);

    /* Turns the rows of a band into XRGB. Each row of `pixels` can be read 64 past its end. */
    void (*convert)(const Palette *palette, const Frame *pixels, const Canvas *canvas);

    /* Sets all but the tints of the first `count` of a part's vertices. */
    void (*transform_vertices)(const MeshBasis *clip, Rect screen, const uint32_t *words,
                               int32_t row_size, int32_t count, const MeshVertices *out);

    /* `colours` may be `tints`. */
    void (*light_vertices)(const NormalMatrix *normal_matrix, const AmbientCube *ambient,
                           const uint32_t *normals, const uint32_t *colours, int32_t count,
                           uint32_t *tints);

    /* Sets each triangle's run, and up to a vector more. Returns what holds those that have one. */
    Rect (*bin_triangles)(const BinningJob *binning, const Triangle *triangles, int32_t count,
                          uint32_t *bins);

    /* The corners may turn either way. */
    void (*draw_triangle)(const MeshMaterial *material, const RasterVertex *a,
                          const RasterVertex *b, const RasterVertex *c);

    /* Draws `count` chosen triangles that need no clipping, and have only a tint. */
    void (*draw_plain_triangles)(const MeshMaterial *material, const MeshVertices *vertices,
                                 const Triangle *triangles, const uint16_t *chosen, int32_t count);

    /* These two work on the tile whose top left is at `x` and `y`. */
    void (*fill_depth)(const DepthBuffer *depth, const Gradient *inverse_z, int32_t x, int32_t y,
                       const Tile *tile);
    void (*resolve_tile)(const ResolveJob *resolve, uint8_t *pixels, int32_t pitch, int32_t x,
                         int32_t y);

    bool converts_pairs; /* `convert` gains by a palette that has them */
};

/* Such a CPU has registers to spare, and vectors that a compiler may use for plain loops. */
enum { IS_64_BIT = sizeof(uintptr_t) == sizeof(uint64_t) };

#define KERNEL_STEP static inline __attribute__((always_inline))

/* It stays a function of its own so that, on a CPU with seven registers, it has them all. */
#define INNER_LOOP static __attribute__((noinline))
