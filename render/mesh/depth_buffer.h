/* The depth buffer that meshes are drawn into. The world needs none, so a tile of it is filled from
 * the world's patches only when a mesh first touches that tile. */
#pragma once

#include "render/cover/layer.h"
#include "render/effects/fog.h"

/* A mesh's nearness is this over clip-space z. Nothing is drawn nearer than NEAR_PLANE. */
#define INVERSE_Z_SCALE ((int64_t)1 << 45)
enum { NEAR_PLANE = 1 << 16 };

/* A mesh's pixel holds this bit, and red, green and blue in 10 bits each, where 510 is full. */
#define MESH_PIXEL 0x80000000U

typedef enum TileState { TILE_UNUSED, TILE_WANTED, TILE_READY } TileState;

typedef struct DepthBuffer {
    int32_t columns, bands;
    int32_t pitch;       /* of the next two, which can be read a vector past a row's end */
    uint32_t *inverse_z; /* by pixel */
    uint32_t *colours;   /* by pixel; 0 where the world shows */
    uint8_t *states;     /* by tile: a TileState */
    int32_t *farthest;   /* by tile: the world's greatest depth, in units */
    bool is_used;        /* in this frame */
} DepthBuffer;

void depth_init(DepthBuffer *depth, Arena *arena, const CoverageBuffer *cover);
void depth_begin_frame(DepthBuffer *depth);

/* Call it with every opaque layer of the frame. */
void depth_note_farthest(DepthBuffer *depth, const PatchLayer *layer);

/* Whether the world hides all that is in `rect` and beyond `nearest` units. */
bool depth_hides(const DepthBuffer *depth, Rect rect, int32_t nearest);

void depth_want(DepthBuffer *depth, Rect rect);

/* Fills a band's wanted tiles from the patches. They become ready if these are the frame's `last`.
 */
void depth_fill_band(DepthBuffer *depth, const Kernel *kernel, const PatchLayer *layer,
                     const Camera *camera, int32_t band, bool last);

/* Takes out of `tile`, a tile of `visible`, the pixels that a mesh is in front of. */
void depth_trim_tile(const DepthBuffer *depth, const VisibleSurface *visible, const Camera *camera,
                     int32_t column, int32_t band, Tile *tile);

/* Whether a mesh covers the pixel, nearer than `beyond` units. */
bool depth_has_mesh(const DepthBuffer *depth, const Camera *camera, int32_t x, int32_t y,
                    int32_t beyond);
