/* Meshes. A master holds the triangles once, and each instance places it with a matrix. */
#pragma once

#include "data/math/matrix.h"

enum {
    PART_VERTEX_LIMIT = 33 * 33, /* as many as a surface has light samples */
    PART_TRIANGLE_LIMIT = 2304,  /* in one LOD */
    LOD_LIMIT = 6,
    VERTEX_GRAIN = 16,
    MESH_TEXEL_BITS = 8,        /* the fraction bits of a vertex's texel coordinates */
    MESH_TEXEL_LIMIT = 1 << 21, /* the largest of those, in whole texels */
    PARENT_DEPTH_LIMIT = 16,
    TRANSFORM_ENTRY_LIMIT = 100, /* for an entry of an instance's matrix */
    BVH_LEAF_LIMIT = 16,         /* triangles */
    NO_TEXTURE = 0xFFFF,
    PROBE_SAMPLES = 6,
};

/* A part's vertices are rows of `vertex_words`, in this order, each padded to VERTEX_GRAIN. A place
 * runs from 0 to 65535 on each axis of its master's cube. Signed bytes are of 127. */
typedef enum VertexRow {
    VERTEX_XY,     /* x | y << 16 */
    VERTEX_Z,      /* z */
    VERTEX_NORMAL, /* signed bytes: x | y << 8 | z << 16 */
    VERTEX_COLOUR, /* 0xRRGGBB, which multiplies the texture */
    VERTEX_U,      /* signed texels at the finest mip; within a triangle they differ by under 2^13
                    */
    VERTEX_V,
    VERTEX_ROWS
} VertexRow;

static inline uint32_t vertex_row_size(uint32_t vertex_count)
{
    return (vertex_count + VERTEX_GRAIN - 1) & -(uint32_t)VERTEX_GRAIN;
}

typedef struct Triangle {
    uint16_t corner[3]; /* in its part, anticlockwise seen from the front */
    int8_t normal[3];
    uint8_t spare;
} Triangle;

/* One level of detail. It uses only the first `vertex_count` vertices, and keeps all the edges that
 * its part shares with another. */
typedef struct Lod {
    uint32_t first_triangle;
    uint16_t triangle_count, vertex_count;
    uint32_t error; /* about the most that it strays from the model, in the master's places */
} Lod;

/* A compact piece of a master with one material. It is culled, lit and transformed as a whole. */
typedef struct MeshPart {
    uint16_t low[3], high[3]; /* its bounds, in places */
    uint16_t texture; /* or NO_TEXTURE; its sizes are powers of two; CLEAR_TEXEL is a hole */
    uint8_t is_two_sided;
    uint8_t lod_count;
    uint32_t first_word;
    Fixed16 density;     /* typical texels for each place */
    Lod lods[LOD_LIMIT]; /* finest first; that one has every vertex */
} MeshPart;

/* `words` is the level's `vertex_words`. */
static inline const uint32_t *part_row(const uint32_t *words, const MeshPart *part, VertexRow row)
{
    return words + part->first_word + row * vertex_row_size(part->lods[0].vertex_count);
}

/* In whole places. */
static inline Vector part_vertex(const uint32_t *words, const MeshPart *part, uint32_t vertex)
{
    uint32_t xy = part_row(words, part, VERTEX_XY)[vertex];
    return vector_make(xy & 0xFFFF, xy >> 16, (int32_t)part_row(words, part, VERTEX_Z)[vertex]);
}

/* No LOD moves the borders of a part, so a master of many parts is fine however far off it is.
 * Its distant parts, which follow the others, are the whole of it simplified as one. */
typedef struct Master {
    uint32_t first_part, part_count;
    uint32_t distant_count; /* often 0; they have no KIN lists, so only probes can light them */
} Master;

typedef enum ShadingMode {
    SHADING_GOURAUD,
    SHADING_FLAT,
    SHADING_PHONG,
    SHADING_MIRROR, /* environment-mapped, with the instance's `environment` */
    SHADING_WIRE,
    SHADING_DISTANCE, /* each vertex is lit by its distance from the lamps alone, as the baker found
                       */
    SHADING_UNSHADED,
    SHADING_MODE_COUNT
} ShadingMode;

enum { NO_PARENT = -1 };

/* A master in the level. In its own space the master's cube is `size` units a side, with its low
 * corner at `corner`. That space is turned about its Z by the spin, and then goes through
 * `transform` into its parent's turned space, or into the world, where its mover may have carried
 * it on. */
typedef struct Instance {
    Matrix transform; /* may scale unevenly, and mirror */
    Vector corner;
    Fixed16 size;
    Fixed16 spin;   /* degrees a second */
    Box bounds;     /* in the world; holds it however it spins, while its mover is at the start */
    int32_t parent; /* an earlier instance, or NO_PARENT */
    uint32_t mover_id; /* as in a Surface: the mover that carries it; a child has its parent's */
    uint32_t master;
    uint32_t name; /* in `names` */

    /* If it has KIN lists at its vertices, 1 more than the first of a run of SURFACE_SAMPLES, one
     * for each part, whose samples are that part's vertices. If this is 0 it is lit by probes. */
    uint32_t lit_surfaces;

    uint16_t environment; /* a texture whose sizes are powers of two, for SHADING_MIRROR */
    uint8_t shading_mode; /* a ShadingMode */
    uint8_t faces_eye;    /* a sprite: it turns about Z until its own +X is toward the viewer */
} Instance;

/* Instances that stand near each other in one cell. An instance is in a cluster of every cell that
 * it can touch, wherever its mover goes. */
typedef struct InstanceCluster {
    Box bounds;
    uint32_t first_member, member_count; /* indices of instances, in `cluster_members` */
} InstanceCluster;

/* The light at a point in a cell. Its SURFACE_SAMPLES has PROBE_SAMPLES samples, for what faces
 * +X, -X, +Y, -Y, +Z and -Z. */
typedef struct LightProbe {
    Vector position;
    uint32_t surface;
} LightProbe;

/* What one cell holds. The table is either empty or as long as that of the cells. Every cell that
 * has clusters has probes. */
typedef struct CellObjects {
    uint32_t first_cluster, cluster_count;
    uint32_t first_probe, probe_count;
} CellObjects;

/* A node of a tree of boxes over one LOD of each part of a master, in depth-first order. */
typedef struct MeshBvhNode {
    uint16_t low[3], high[3]; /* in places */
    uint32_t next;            /* the first group that is not below this one */
    uint32_t part, first_triangle, triangle_count;
} MeshBvhNode;

/* The shape of a solid instance. Copies of a master share its tree. */
typedef struct CollisionMesh {
    Matrix transform; /* from whole places to the world */
    uint32_t root;    /* a MeshBvhNode */
} CollisionMesh;
