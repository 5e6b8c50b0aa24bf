/* The jobs that meshes give a kernel: transform, light, bin, rasterise and resolve. */
#pragma once

#include "data/level/instances.h"
#include "render/kernels/jobs/depth.h"
#include "render/kernels/jobs/fog_table.h"
#include "render/view/lights.h"
#include "render/view/palette.h"

enum { MESH_SUBPIXEL_BITS = 4, MESH_SUBPIXEL = 1 << MESH_SUBPIXEL_BITS };

/* A vertex's outcode has a bit for each side of the frustum that it is beyond, and then these. A
 * triangle is clipped only if it crosses the near plane or leaves a guard band, which reaches a
 * screen's width from the middle. Within the guard band the rasteriser cuts it off. */
enum { OFF_NEAR = 1 << 4, NEEDS_CLIPPING = 1 << 5, OFF_SCREEN_MASK = NEEDS_CLIPPING - 1 };

/* A tint is a vertex's colour times its shade: red, green and blue in one word, blue lowest. */
enum {
    TINT_BITS = 10, /* of each channel */
    TINT_MASK = (1 << TINT_BITS) - 1,
    TINT_PLAIN_BITS = 9,
    TINT_PLAIN = 1 << TINT_PLAIN_BITS, /* a channel that leaves a texture as it was painted */
    TINT_PRODUCT_SHIFT = 8 + SHADE_BITS - TINT_PLAIN_BITS, /* from a colour byte times a shade */
    TINT_FRACTION_BITS = 14, /* that a channel gains as an attribute */
};

/* Where red (0), green (1) or blue (2) is in a tint. */
static inline int tint_shift(int channel)
{
    return TINT_BITS * (2 - channel);
}

/* A part's vertices in this frame. Each array is as long as vertex_row_size(). The position and 1/z
 * of a vertex that needs clipping mean nothing. */
typedef struct MeshVertices {
    uint32_t *x, *y;     /* signed, in subpixels */
    uint32_t *inverse_z; /* on the depth buffer's scale */
    uint32_t *outcodes;
    uint32_t *tints;
} MeshVertices;

enum { MESH_VERTEX_ROWS = sizeof(MeshVertices) / sizeof(uint32_t *) };

/* Sorts a part's triangles into bins by the bands that they touch. Bin 2N is for those only in band
 * N, counting from `first_band`, and bin 2N + 1 for those in N and N + 1. `tall_bin` is for those
 * that are taller, or need clipping. */
typedef struct BinningJob {
    MeshVertices vertices;
    Rect bound;    /* triangles outside this are culled */
    int32_t front; /* the sign of a front face's area, or 0 to keep back faces too */
    int32_t first_band, tall_bin;
} BinningJob;

enum {
    BIN_CULLED = UINT16_MAX,
    BIN_UNKNOWN = BIN_CULLED - 1, /* too large or too near for the kernel; the caller must bin it */
};

enum { NORMAL_MATRIX_BITS = 14 }; /* the fraction bits of its entries */

/* Takes a master's normals into the world. Row N gives axis N. */
typedef struct NormalMatrix {
    Vector rows[3];
} NormalMatrix;

/* An ambient cube: the red, green and blue shades on what faces +X, -X, +Y, -Y, +Z and -Z. */
typedef struct AmbientCube {
    uint32_t shades[PROBE_SAMPLES][3];
} AmbientCube;

/* What is interpolated across a triangle. */
typedef enum VertexAttribute {
    ATTRIBUTE_INVERSE_Z,
    ATTRIBUTE_RED, /* a channel of a tint, with TINT_FRACTION_BITS */
    ATTRIBUTE_GREEN,
    ATTRIBUTE_BLUE,
    ATTRIBUTE_U, /* texels, with MESH_TEXEL_BITS fraction bits */
    ATTRIBUTE_V,
    ATTRIBUTE_NORMAL_X, /* with 2 * DIRECTION_BITS fraction bits */
    ATTRIBUTE_NORMAL_Y,
    ATTRIBUTE_NORMAL_Z,
    ATTRIBUTE_COUNT
} VertexAttribute;

/* A corner of a triangle, as the rasteriser takes it. */
typedef struct RasterVertex {
    int32_t x, y; /* subpixels; pixels have their centres at whole numbers */
    int32_t attributes[ATTRIBUTE_COUNT];
} RasterVertex;

/* Sets a corner's position, 1/z and tint from a vertex. */
static inline void corner_begin(RasterVertex *corner, const MeshVertices *vertices, uint32_t vertex)
{
    corner->x = (int32_t)vertices->x[vertex];
    corner->y = (int32_t)vertices->y[vertex];
    corner->attributes[ATTRIBUTE_INVERSE_Z] = (int32_t)vertices->inverse_z[vertex];
    for (int c = 0; c < 3; c++) /* the added half keeps rounding from taking it below 0 */
        corner->attributes[ATTRIBUTE_RED + c] =
            (int32_t)(vertices->tints[vertex] >> tint_shift(c) & TINT_MASK) << TINT_FRACTION_BITS |
            1 << (TINT_FRACTION_BITS - 1);
}

/* How a part's triangles are shaded, and where they are drawn. */
typedef struct MeshMaterial {
    const DepthBuffer *depth;
    Rect clip;              /* the scissor rectangle, which is within one band */
    const uint8_t *texels;  /* all of the level's */
    const Texture *texture; /* NULL if the part has none */
    const Palette *albedo;  /* the colours of unlit texels */
    uint32_t first_glowing; /* texels from this one up ignore light */
    bool is_phong;
    Vector to_light, halfway; /* for Phong: unit vectors with DIRECTION_BITS */
} MeshMaterial;

/* Wrap lighting: Lambert's law, shifted so that the side away from the light keeps its shape. The
 * cosine and the result have DIRECTION_BITS. */
#define WRAPPED_LAMBERT(cosine) (DIRECTION_ONE * 9 / 16 + (cosine)*7 / 16)

enum { RESOLVE_SCALE_BITS = 8 };

/* Turns the meshes' colours in the depth buffer into pixels of the frame. */
typedef struct ResolveJob {
    const DepthBuffer *depth;
    const uint8_t *cube; /* the level's colour cube */
    const FogTable *fog; /* NULL if there is no fog */
    Rgb fog_colour;
    uint32_t depth_scale; /* the camera's, with RESOLVE_SCALE_BITS fraction bits */
} ResolveJob;

/* Twice the area in square subpixels; positive if the corners turn clockwise on the screen. */
static inline int64_t corners_area(const RasterVertex *a, const RasterVertex *b,
                                   const RasterVertex *c)
{
    return (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(b->y - a->y) * (c->x - a->x);
}

/* The bounds of the pixel centres that a triangle may hold. */
static inline Rect corners_rect(const RasterVertex *a, const RasterVertex *b, const RasterVertex *c)
{
    enum { UP = MESH_SUBPIXEL - 1 };
    return (Rect){(int_min(a->x, int_min(b->x, c->x)) + UP) >> MESH_SUBPIXEL_BITS,
                  (int_min(a->y, int_min(b->y, c->y)) + UP) >> MESH_SUBPIXEL_BITS,
                  (int_max(a->x, int_max(b->x, c->x)) + UP) >> MESH_SUBPIXEL_BITS,
                  (int_max(a->y, int_max(b->y, c->y)) + UP) >> MESH_SUBPIXEL_BITS};
}
