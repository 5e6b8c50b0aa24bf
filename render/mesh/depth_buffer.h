/* The depth buffer (z-buffer) that meshes are drawn into. The world needs none, so a tile of it is
 * filled from the world's patches only when a mesh first touches that tile. */
#pragma once

#include "render/cover/layer.h"
#include "render/kernels/jobs/depth.h"

void depth_init(DepthBuffer *depth, Arena *arena, const CoverageBuffer *cover);
void depth_begin_frame(DepthBuffer *depth);

/* Records the world's greatest depth in each tile. Call it with every opaque layer of the frame. */
void depth_note_farthest(DepthBuffer *depth, const PatchLayer *layer);

/* Whether the world hides all that is in `rect` and beyond `nearest` units. */
bool depth_hides(const DepthBuffer *depth, Rect rect, int32_t nearest);

/* Marks the tiles of `rect` as touched by a mesh. */
void depth_want(DepthBuffer *depth, Rect rect);

/* Writes `inverse_z` to those pixels of a patch of `band` that are in wanted tiles. */
typedef void DepthFillFunction(const DepthBuffer *depth, const Kernel *kernel,
                               const PatchList *patches, const ScreenPatch *patch, int32_t band,
                               const Gradient *inverse_z);

DepthFillFunction depth_fill_from_tiles, depth_fill_from_spans;

/* Fills a band's wanted tiles from a layer's patches. They become ready if it is the frame's `last`
 * opaque layer. */
void depth_fill_band(DepthBuffer *depth, DepthFillFunction *fill, const Kernel *kernel,
                     const PatchLayer *layer, const Camera *camera, int32_t band, bool last);

/* The depth test for a translucent surface: clears the pixels of `tile` where a mesh is nearer. */
void depth_trim_tile(const DepthBuffer *depth, const VisibleSurface *visible, const Camera *camera,
                     int32_t column, int32_t band, Tile *tile);

/* Whether a mesh covers the pixel, nearer than `beyond` units. */
bool depth_has_mesh(const DepthBuffer *depth, const Camera *camera, int32_t x, int32_t y,
                    int32_t beyond);
