/* What passes between the mesh stages and a kernel. */
#pragma once

#include "data/level/instances.h"
#include "render/objects/depth.h"
#include "render/view/palette.h"

enum { MESH_SUBPIXEL_BITS = 4, MESH_SUBPIXEL = 1 << MESH_SUBPIXEL_BITS };

/* Outcodes. A triangle is clipped only if it passes the near plane, or is more than a screen's
 * width from the middle; anything less is cut off by the rasteriser. */
enum { OFF_SCREEN_BITS = 31, OFF_NEAR = 16, NEEDS_CLIPPING = 32 };

/* A part's vertices in this frame, each row as long as vertex_row_size(). */
typedef struct MeshVertices {
    uint32_t *x, *y; /* signed, in subpixels; these and `nearness` are void if it needs clipping */
    uint32_t *nearness;
    uint32_t *outcodes;
    uint32_t
        *tints; /* red, green and blue in 10 bits each: the colour times the shade; 512 is plain */
} MeshVertices;
enum { MESH_VERTEX_ROWS = sizeof(MeshVertices) / sizeof(uint32_t *) };

/* How a piece's triangles are sorted into runs; see piece.h. */
typedef struct Binning {
    MeshVertices vertices;
    Rect bound;
    int32_t front; /* the sign of the area of a triangle that faces the eye, or 0 if all do */
    int32_t first_band, tall_run;
} Binning;

/* The second is for a triangle that is too large or near to be binned quickly. */
enum { RUN_CULLED = UINT16_MAX, RUN_UNKNOWN = RUN_CULLED - 1 };

/* Turns a master's normals into the world's: row N gives axis N, with 14 fraction bits. */
typedef struct Turn {
    Vector rows[3];
} Turn;

/* The shades on whatever faces +X, -X, +Y, -Y, +Z and -Z. */
typedef struct Glow {
    uint32_t shades[PROBE_SAMPLES][3];
} Glow;

/* What is interpolated across a triangle. */
typedef enum Trait {
    TRAIT_NEARNESS,
    TRAIT_RED, /* as a tint, with 14 more fraction bits */
    TRAIT_GREEN,
    TRAIT_BLUE,
    TRAIT_ACROSS, /* texels, with MESH_TEXEL_BITS fraction bits */
    TRAIT_DOWN,
    TRAIT_NORMAL_X, /* with 24 fraction bits */
    TRAIT_NORMAL_Y,
    TRAIT_NORMAL_Z,
    TRAIT_COUNT
} Trait;

typedef struct Corner {
    int32_t x, y; /* subpixels; pixels have their centres at whole numbers */
    int32_t traits[TRAIT_COUNT];
} Corner;

/* Sets its place, nearness and tint. */
static inline void corner_begin(Corner *corner, const MeshVertices *vertices, uint32_t vertex)
{
    corner->x = (int32_t)vertices->x[vertex];
    corner->y = (int32_t)vertices->y[vertex];
    corner->traits[TRAIT_NEARNESS] = (int32_t)vertices->nearness[vertex];
    for (int c = 0; c < 3; c++) /* the half keeps rounding from taking it below 0 */
        corner->traits[TRAIT_RED + c] =
            (int32_t)(vertices->tints[vertex] >> (20 - 10 * c) & 1023) << 14 | 1 << 13;
}

/* How a part's triangles are coloured, and where. */
typedef struct Coat {
    const Depth *depth;
    Rect clip;              /* one band of the screen */
    const uint8_t *texels;  /* of the level */
    const Texture *texture; /* or NULL */
    const Palette *albedo;
    uint32_t first_glowing;
    bool is_phong;
    Vector to_light, halfway; /* for Phong: unit vectors with 12 fraction bits */
} Coat;

/* Lambert's law, wrapped round so that the far side keeps its shape. Of 4096, as is the cosine. */
#define WRAPPED_LAMBERT(cosine) (2304 + (cosine)*7 / 16)

/* What turns mesh colours into pixels. */
typedef struct Resolve {
    const Depth *depth;
    const uint8_t *cube;
    const Fog *fog; /* or NULL */
    Rgb fog_colour;
    uint32_t depth_scale; /* a camera's, with 8 fraction bits */
} Resolve;

/* Twice the area in square subpixels; positive if the corners turn clockwise on the screen. */
static inline int64_t corners_area(const Corner *a, const Corner *b, const Corner *c)
{
    return (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(b->y - a->y) * (c->x - a->x);
}

/* The pixels whose centres it may hold. */
static inline Rect corners_rect(const Corner *a, const Corner *b, const Corner *c)
{
    enum { UP = MESH_SUBPIXEL - 1 };
    return (Rect){(int_min(a->x, int_min(b->x, c->x)) + UP) >> MESH_SUBPIXEL_BITS,
                  (int_min(a->y, int_min(b->y, c->y)) + UP) >> MESH_SUBPIXEL_BITS,
                  (int_max(a->x, int_max(b->x, c->x)) + UP) >> MESH_SUBPIXEL_BITS,
                  (int_max(a->y, int_max(b->y, c->y)) + UP) >> MESH_SUBPIXEL_BITS};
}
