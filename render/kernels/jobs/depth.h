/* The layout of the depth buffer, which holds 1/z and a colour for each pixel. */
#pragma once

#include "render/kernels/jobs/tiles.h"

/* The buffer's 1/z is INVERSE_Z_SCALE over clip-space z. No mesh is drawn nearer than NEAR_PLANE.
 */
#define INVERSE_Z_SCALE ((int64_t)1 << INVERSE_Z_SCALE_BITS)
enum { INVERSE_Z_SCALE_BITS = 45, NEAR_PLANE = FIXED16_ONE };

/* A mesh's colour has this bit, and red, green and blue packed as in a tint, where 510 is full. */
#define MESH_PIXEL 0x80000000U

typedef enum TileState {
    TILE_UNUSED, /* no mesh touches the tile, and its pixels are stale */
    TILE_WANTED, /* a mesh touches it, so the world's depth must be filled in */
    TILE_READY,  /* it holds the depth of all of the world */
} TileState;

typedef struct DepthBuffer {
    int32_t columns, bands; /* its size, in tiles */
    int32_t pitch;          /* pixels; a vector can be read past the end of a row */
    uint32_t *inverse_z;    /* by pixel; larger is nearer */
    uint32_t *colours;      /* by pixel; 0 where the world shows */
    uint8_t *states;        /* by tile: a TileState */
    int32_t *farthest;      /* by tile: the world's greatest depth, in units */
    bool is_used;           /* this frame has written to `states` or `farthest` */
} DepthBuffer;
