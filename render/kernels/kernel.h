/* A kernel: the table of inner loops for one instruction set. Each loop is written once, in a
 * header beside this one, and takes the plain structs of jobs/. A kernel's own file supplies the
 * few steps that its instruction set does in its own way. */
#pragma once

#include "render/kernels/jobs/band.h"
#include "render/kernels/jobs/blend.h"
#include "render/kernels/jobs/cover.h"
#include "render/kernels/jobs/inline.h"
#include "render/kernels/jobs/lighting.h"
#include "render/kernels/jobs/mesh.h"
#include "render/kernels/kernels.h"

struct Kernel {
    /* Whether any pixel of `rect`, which is on the screen and not empty, is open. */
    bool (*any_open)(const TileMask *mask, Rect rect);

    /* Moves the open pixels between two chains, over the rows of `rect`, into new patches of
     * `visible`. It counts the tiles that this closes off `*open_count`. Returns `rect` trimmed to
     * the patches, which is empty if there are none. */
    Rect (*cover)(TileMask *mask, PatchList *patches, const EdgeChain chains[2], Rect rect,
                  int32_t visible, int32_t *open_count);

    /* Lights a rectangle of a surface's texels. */
    void (*light_texels)(const LightingJob *job, Rect texels);

    /* Textures and fogs, in blocks, the batch's patches in the list that starts at `patch`. It
     * leaves out those that have an ink. */
    void (*draw_blocks)(const Band *band, const PatchBatch *batch, int32_t patch);

    /* Blends the pixels of `own` that `tile` marks into `pixels`. Both point to its top left. */
    void (*blend_tile)(const BlendJob *blend, uint8_t *pixels, const uint8_t *own, int32_t pitch,
                       const Tile *tile);

    /* Fades `count` whole blocks that lie side by side, each by its own amount. */
    void (*fade_blocks)(uint8_t *pixels, int32_t pitch, const FadeTable *fade,
                        const uint8_t *amounts, int32_t count);

    /* Turns the rows of a band into XRGB. It may read 64 pixels past the end of a row. */
    void (*convert)(const Palette *palette, const Frame *pixels, const Canvas *canvas);

    /* Transforms and projects the first `count` of a part's vertices, and sets all of `out` but the
     * tints. `words` are the part's VertexRows, each `row_size` long. */
    void (*transform_vertices)(const MeshBasis *clip, Rect screen, const uint32_t *words,
                               int32_t row_size, int32_t count, const MeshVertices *out);

    /* Lights vertices from an ambient cube. `colours` may be the same array as `tints`. */
    void (*light_vertices)(const NormalMatrix *normal_matrix, const AmbientCube *ambient,
                           const uint32_t *normals, const uint32_t *colours, int32_t count,
                           uint32_t *tints);

    /* Culls back faces, and sets each triangle's bin. It may write a vector past the last. Returns
     * the bounds of the triangles that it has put in a bin. */
    Rect (*bin_triangles)(const BinningJob *binning, const Triangle *triangles, int32_t count,
                          uint32_t *bins);

    /* Rasterises a triangle of either winding into the depth buffer. */
    void (*draw_triangle)(const MeshMaterial *material, const RasterVertex *a,
                          const RasterVertex *b, const RasterVertex *c);

    /* Rasterises the `count` triangles that `chosen` lists. They are Gouraud-shaded, have no
     * texture, and need no clipping. */
    void (*draw_plain_triangles)(const MeshMaterial *material, const MeshVertices *vertices,
                                 const Triangle *triangles, const uint16_t *chosen, int32_t count);

    /* Writes the world's 1/z to the marked pixels of the tile whose top left is at `x` and `y`. */
    void (*fill_depth)(const DepthBuffer *depth, const Gradient *inverse_z, int32_t x, int32_t y,
                       const Tile *tile);

    /* Turns the meshes' colours in the tile whose top left is at `x` and `y` into `pixels`. */
    void (*resolve_tile)(const ResolveJob *resolve, uint8_t *pixels, int32_t pitch, int32_t x,
                         int32_t y);

    bool converts_pairs; /* `convert` is faster if the palette has its table of pairs */
};
