/* Subdivides a mesh, and cuts it into parts (meshlets) that are culled, lit and transformed as a
 * whole. */
#pragma once

#include "data/import/scene/mesh.h"

enum {
    USUAL_TRIANGLES = 1900, /* a smooth part of this many has nearly all the vertices allowed */
    TEXEL_SPAN = 8000,      /* the most texels that an edge may span */
    /* A triangle that spans more is not divided, and loses its texture. */
    DIVIDED_SPAN = 8 * TEXEL_SPAN,
};

_Static_assert(TEXEL_SPAN < 1 << 13,
               "VERTEX_U and VERTEX_V differ by under 2^13 within a triangle");
_Static_assert((int)USUAL_TRIANGLES <= PART_TRIANGLE_LIMIT, "a usual part fits");

/* A MeshPart before it is packed. Its arrays are stb_ds arrays. */
typedef struct DraftPart {
    Mesh mesh; /* its corners are those of every LOD, one after another */
    Lod lods[LOD_LIMIT];
    int lod_count;
} DraftPart;

static inline double edge_length(const MeshVertex *a, const MeshVertex *b)
{
    return point_length(point_subtract(mesh_point(a->position), mesh_point(b->position)));
}

/* How many texels an edge spans, on the longer of u and v. `texels` is the texture's size. */
static inline double texel_span(const MeshVertex *a, const MeshVertex *b, const float texels[2])
{
    float u = fabsf(a->uv[0] - b->uv[0]) * texels[0];
    float v = fabsf(a->uv[1] - b->uv[1]) * texels[1];
    return u > v ? u : v;
}

/* Whether a triangle repeats its texture too often to be divided. It then shows one texel. */
bool parts_loses_texture(const Mesh *mesh, int triangle, const float texels[2]);

/* A new mesh, with each edge halved until it is at most `longest` and spans few enough texels. */
Mesh parts_divide(const Mesh *mesh, double longest, const float texels[2]);

/* Adds to `parts`, an stb_ds array, compact pieces of `mesh` that fit the limits of a MeshPart.
 * Each has one LOD. */
void parts_cut(const Mesh *mesh, const float texels[2], DraftPart **parts);
