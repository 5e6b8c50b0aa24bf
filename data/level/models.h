/* Triangle meshes and instancing. A master is a mesh, stored once, and each instance puts it in the
 * level with a transform. Light probes and collision meshes are here too.
 *
 * Vertex positions are quantized: they run from 0 to 65535 on each axis of the master's bounding
 * cube. */
#pragma once

#include "data/math/matrix.h"

enum {
    PART_VERTEX_LIMIT = 33 * 33, /* as many as a lightmap has samples */
    PART_TRIANGLE_LIMIT = 2304,  /* in one LOD */
    LOD_LIMIT = 6,               /* levels of detail of one part */
    VERTEX_GRAIN = 16,           /* rows of vertices are padded to a multiple of this */
    MESH_TEXEL_BITS = 8,         /* the fraction bits of a vertex's texel coordinates */
    MESH_TEXEL_SPAN_BITS = 13,   /* log2 of the limit on texels across one triangle */
    MESH_TEXEL_LIMIT = 1 << 21,  /* the largest texel coordinate, in whole texels */
    PARENT_DEPTH_LIMIT = 16,     /* ancestors of one instance */
    TRANSFORM_ENTRY_LIMIT = 100, /* for any entry of an instance's matrix */
    BVH_LEAF_LIMIT = 16,         /* triangles in one MeshBvhNode */
    NO_TEXTURE = 0xFFFF,
    PROBE_SAMPLES = 6, /* one for each face of an ambient cube */
};

_Static_assert((VERTEX_GRAIN & (VERTEX_GRAIN - 1)) == 0, "vertex_row_size() rounds with a mask");
_Static_assert(TRANSFORM_ENTRY_LIMIT <= INT32_MAX / FIXED24_ONE, "an entry is a Fixed24");
_Static_assert(MESH_TEXEL_LIMIT <= INT32_MAX >> MESH_TEXEL_BITS, "a texel coordinate fits a word");

/* A part's vertices are a structure of arrays in `vertex_words`: one row for each attribute, in
 * this order, each padded to VERTEX_GRAIN. */
typedef enum VertexRow {
    VERTEX_XY,     /* quantized position: x | y << 16 */
    VERTEX_Z,      /* quantized position: z */
    VERTEX_NORMAL, /* signed bytes, of 127: x | y << 8 | z << 16 */
    VERTEX_COLOUR, /* 0xRRGGBB, which multiplies the texture */
    VERTEX_U,      /* signed texel coordinates at the finest mip level */
    VERTEX_V,
    VERTEX_ROWS
} VertexRow;

static inline uint32_t vertex_row_size(uint32_t vertex_count)
{
    return (vertex_count + VERTEX_GRAIN - 1) & -(uint32_t)VERTEX_GRAIN;
}

typedef struct Triangle {
    uint16_t corner[3]; /* vertices of its part, anticlockwise seen from the front */
    int8_t normal[3];   /* of 127 */
    uint8_t spare;
} Triangle;

/* One level of detail (LOD) of a part. It uses only the first `vertex_count` vertices, and keeps
 * all the edges that its part shares with another, so that no cracks open. */
typedef struct Lod {
    uint32_t first_triangle;
    uint16_t triangle_count, vertex_count;
    uint32_t error; /* about the most that it strays from the model, in quantized units */
} Lod;

/* A submesh: a compact piece of a master with one material. It is culled, lit and transformed as a
 * whole. */
typedef struct MeshPart {
    uint16_t low[3], high[3]; /* its bounds, as quantized positions */
    uint16_t texture; /* or NO_TEXTURE; its sizes are powers of two; CLEAR_TEXEL is a hole */
    uint8_t is_two_sided;
    uint8_t lod_count;
    uint32_t first_word; /* in `vertex_words` */
    Fixed16 density;     /* typical texels for each quantized unit */
    Lod lods[LOD_LIMIT]; /* finest first; LOD 0 uses every vertex */
} MeshPart;

/* One row of a part's vertices. `words` is the level's `vertex_words`. */
static inline const uint32_t *part_row(const uint32_t *words, const MeshPart *part, VertexRow row)
{
    return words + part->first_word + row * vertex_row_size(part->lods[0].vertex_count);
}

/* The quantized position of a vertex. */
static inline Vector part_vertex(const uint32_t *words, const MeshPart *part, uint32_t vertex)
{
    uint32_t xy = part_row(words, part, VERTEX_XY)[vertex];
    return vector_make(xy & 0xFFFF, xy >> 16, (int32_t)part_row(words, part, VERTEX_Z)[vertex]);
}

/* A mesh that instances share. No LOD moves the borders of a part, so a master of many parts keeps
 * many triangles however far off it is. For that case it has distant parts, which follow the others
 * in `parts`: the whole mesh simplified as one. */
typedef struct Master {
    uint32_t first_part, part_count;
    uint32_t distant_count; /* often 0; distant parts have no KIN lists, so probes light them */
} Master;

typedef enum ShadingMode {
    SHADING_GOURAUD,
    SHADING_FLAT,
    SHADING_PHONG,
    SHADING_MIRROR, /* environment-mapped, with the instance's `environment` */
    SHADING_WIRE,
    SHADING_DISTANCE, /* baked at each vertex from the lamps' distances alone */
    SHADING_UNSHADED,
    SHADING_MODE_COUNT
} ShadingMode;

enum { NO_PARENT = -1 };

/* A copy of a master in the level. In object space the master's bounding cube is `size` units a
 * side, with its low corner at `corner`. A point there is turned about Z by the spin, and then goes
 * through `transform` into its parent's object space, or into the world. Last comes the offset of
 * its mover. */
typedef struct Instance {
    Matrix transform; /* may scale unevenly, and mirror */
    Vector corner;
    Fixed16 size;
    Fixed16 spin;      /* degrees a second */
    Box bounds;        /* in the world, at any spin, with its mover at position 0 */
    int32_t parent;    /* an earlier instance, or NO_PARENT */
    uint32_t mover_id; /* 0, or 1 more than the index of its mover; a child has its parent's */
    uint32_t master;
    uint32_t name; /* in `names` */

    /* 0 if it is lit by probes. Otherwise its light is baked at each vertex, and this is 1 more
     * than the index of a run of SURFACE_SAMPLES surfaces: one for each part, with a sample for
     * each vertex. */
    uint32_t lit_surfaces;

    uint16_t environment; /* a texture whose sizes are powers of two, for SHADING_MIRROR */
    uint8_t shading_mode; /* a ShadingMode */
    uint8_t faces_eye;    /* a billboard: it turns about Z until its own +X is toward the camera */
} Instance;

/* Instances that stand near each other in one cell, and are culled together. An instance is in a
 * cluster of every cell that it can touch, wherever its mover goes. */
typedef struct InstanceCluster {
    Box bounds;
    uint32_t first_member, member_count; /* indices of instances, in `cluster_members` */
} InstanceCluster;

/* A light probe: an ambient cube at a point in a cell. `surface` is a SURFACE_SAMPLES with
 * PROBE_SAMPLES samples: the light on what faces +X, -X, +Y, -Y, +Z and -Z. */
typedef struct LightProbe {
    Vector position;
    uint32_t surface;
} LightProbe;

/* The instance clusters and light probes of one cell. The table is either empty or as long as
 * `cells`. Every cell that has clusters has probes. */
typedef struct CellObjects {
    uint32_t first_cluster, cluster_count;
    uint32_t first_probe, probe_count;
} CellObjects;

/* A node of the bounding volume hierarchy (BVH) of a collision mesh, over one LOD of each part of a
 * master. Nodes are in depth-first order, so the first child of one comes straight after it. */
typedef struct MeshBvhNode {
    uint16_t low[3], high[3]; /* bounds, as quantized positions */
    uint32_t next;            /* the node to skip to: the first that is not below this one */
    uint32_t part, first_triangle, triangle_count; /* only a leaf has triangles */
} MeshBvhNode;

/* The triangles that bodies collide with, for a solid instance. Instances of one master share its
 * BVH. */
typedef struct CollisionMesh {
    Matrix transform; /* from quantized positions, as whole numbers, to the world */
    uint32_t root;    /* in `mesh_bvh_nodes` */
} CollisionMesh;
