/* What passes between the mesh stages and a kernel. */
#pragma once

#include "data/level/instances.h"
#include "render/mesh/depth_buffer.h"
#include "render/view/palette.h"

enum { MESH_SUBPIXEL_BITS = 4, MESH_SUBPIXEL = 1 << MESH_SUBPIXEL_BITS };

/* Outcodes. A triangle is clipped only if it passes the near plane, or is more than a screen's
 * width from the middle; anything less is cut off by the rasteriser. */
enum { OFF_SCREEN_BITS = 31, OFF_NEAR = 16, NEEDS_CLIPPING = 32 };

/* A part's vertices in this frame, each row as long as vertex_row_size(). */
typedef struct MeshVertices {
    uint32_t *x, *y; /* signed, in subpixels; these and `inverse_z` are void if it needs clipping */
    uint32_t *inverse_z;
    uint32_t *outcodes;
    uint32_t
        *tints; /* red, green and blue in 10 bits each: the colour times the shade; 512 is plain */
} MeshVertices;
enum { MESH_VERTEX_ROWS = sizeof(MeshVertices) / sizeof(uint32_t *) };

/* How a piece's triangles are sorted into runs; see piece.h. */
typedef struct BinningJob {
    MeshVertices vertices;
    Rect bound;
    int32_t front; /* the sign of the area of a triangle that faces the eye, or 0 if all do */
    int32_t first_band, tall_bin;
} BinningJob;

/* The second is for a triangle that is too large or near to be binned quickly. */
enum { BIN_CULLED = UINT16_MAX, BIN_UNKNOWN = BIN_CULLED - 1 };

/* Turns a master's normals into the world's: row N gives axis N, with 14 fraction bits. */
typedef struct NormalMatrix {
    Vector rows[3];
} NormalMatrix;

/* The shades on whatever faces +X, -X, +Y, -Y, +Z and -Z. */
typedef struct AmbientCube {
    uint32_t shades[PROBE_SAMPLES][3];
} AmbientCube;

/* What is interpolated across a triangle. */
typedef enum VertexAttribute {
    ATTRIBUTE_INVERSE_Z,
    ATTRIBUTE_RED, /* as a tint, with 14 more fraction bits */
    ATTRIBUTE_GREEN,
    ATTRIBUTE_BLUE,
    ATTRIBUTE_U, /* texels, with MESH_TEXEL_BITS fraction bits */
    ATTRIBUTE_V,
    ATTRIBUTE_NORMAL_X, /* with 24 fraction bits */
    ATTRIBUTE_NORMAL_Y,
    ATTRIBUTE_NORMAL_Z,
    ATTRIBUTE_COUNT
} VertexAttribute;

typedef struct RasterVertex {
    int32_t x, y; /* subpixels; pixels have their centres at whole numbers */
    int32_t attributes[ATTRIBUTE_COUNT];
} RasterVertex;

/* Sets its place, nearness and tint. */
static inline void corner_begin(RasterVertex *corner, const MeshVertices *vertices, uint32_t vertex)
{
    corner->x = (int32_t)vertices->x[vertex];
    corner->y = (int32_t)vertices->y[vertex];
    corner->attributes[ATTRIBUTE_INVERSE_Z] = (int32_t)vertices->inverse_z[vertex];
    for (int c = 0; c < 3; c++) /* the half keeps rounding from taking it below 0 */
        corner->attributes[ATTRIBUTE_RED + c] =
            (int32_t)(vertices->tints[vertex] >> (20 - 10 * c) & 1023) << 14 | 1 << 13;
}

/* How a part's triangles are coloured, and where. */
typedef struct MeshMaterial {
    const DepthBuffer *depth;
    Rect clip;              /* one band of the screen */
    const uint8_t *texels;  /* of the level */
    const Texture *texture; /* or NULL */
    const Palette *albedo;
    uint32_t first_glowing;
    bool is_phong;
    Vector to_light, halfway; /* for Phong: unit vectors with 12 fraction bits */
} MeshMaterial;

/* Lambert's law, wrapped round so that the far side keeps its shape. Of 4096, as is the cosine. */
#define WRAPPED_LAMBERT(cosine) (2304 + (cosine)*7 / 16)

/* What turns mesh colours into pixels. */
typedef struct ResolveJob {
    const DepthBuffer *depth;
    const uint8_t *cube;
    const FogTable *fog; /* or NULL */
    Rgb fog_colour;
    uint32_t depth_scale; /* a camera's, with 8 fraction bits */
} ResolveJob;

/* Twice the area in square subpixels; positive if the corners turn clockwise on the screen. */
static inline int64_t corners_area(const RasterVertex *a, const RasterVertex *b,
                                   const RasterVertex *c)
{
    return (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(b->y - a->y) * (c->x - a->x);
}

/* The pixels whose centres it may hold. */
static inline Rect corners_rect(const RasterVertex *a, const RasterVertex *b, const RasterVertex *c)
{
    enum { UP = MESH_SUBPIXEL - 1 };
    return (Rect){(int_min(a->x, int_min(b->x, c->x)) + UP) >> MESH_SUBPIXEL_BITS,
                  (int_min(a->y, int_min(b->y, c->y)) + UP) >> MESH_SUBPIXEL_BITS,
                  (int_max(a->x, int_max(b->x, c->x)) + UP) >> MESH_SUBPIXEL_BITS,
                  (int_max(a->y, int_max(b->y, c->y)) + UP) >> MESH_SUBPIXEL_BITS};
}
