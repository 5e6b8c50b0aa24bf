/* The depth buffer that meshes are drawn into. The world needs none, so a tile of it is filled from
 * the world's patches only when a mesh first touches that tile. */
#pragma once

#include "render/air/fog.h"
#include "render/layer.h"

/* A mesh's nearness is this over clip-space z. Nothing is drawn nearer than NEAR_PLANE. */
#define NEARNESS_SCALE ((int64_t)1 << 45)
enum { NEAR_PLANE = 1 << 16 };

/* A mesh's pixel holds this bit, and red, green and blue in 10 bits each, where 510 is full. */
#define MESH_PIXEL 0x80000000U

typedef enum TileState { TILE_UNUSED, TILE_WANTED, TILE_READY } TileState;

typedef struct Depth {
    int32_t columns, bands;
    int32_t pitch;      /* of the next two, which can be read a vector past a row's end */
    uint32_t *nearness; /* by pixel */
    uint32_t *colours;  /* by pixel; 0 where the world shows */
    uint8_t *states;    /* by tile: a TileState */
    int32_t *farthest;  /* by tile: the world's greatest depth, in units */
    bool is_used;       /* in this frame */
} Depth;

void depth_init(Depth *depth, Arena *arena, const Cover *cover);
void depth_begin_frame(Depth *depth);

/* Call it with every opaque layer of the frame. */
void depth_note_farthest(Depth *depth, const Layer *layer);

/* Whether the world hides all that is in `rect` and beyond `nearest` units. */
bool depth_hides(const Depth *depth, Rect rect, int32_t nearest);

void depth_want(Depth *depth, Rect rect);

/* Fills a band's wanted tiles from the patches. They become ready if these are the frame's `last`.
 */
void depth_fill_band(Depth *depth, const Kernel *kernel, const Layer *layer, const Camera *camera,
                     int32_t band, bool last);

/* Takes out of `tile`, a tile of `sight`, the pixels that a mesh is in front of. */
void depth_trim_tile(const Depth *depth, const Sight *sight, const Camera *camera, int32_t column,
                     int32_t band, Tile *tile);

/* Whether a mesh covers the pixel, nearer than `beyond` units. */
bool depth_has_mesh(const Depth *depth, const Camera *camera, int32_t x, int32_t y, int32_t beyond);
