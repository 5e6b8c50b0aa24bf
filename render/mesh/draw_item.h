/* A draw item: one part of one instance, at one LOD, on its way to the screen. */
#pragma once

#include "render/kernels/kernel.h"
#include "render/mesh/instance_state.h"

typedef struct DrawItem {
    const InstanceState *state;
    const MeshPart *part;
    const Lod *lod;

    Rect rect;       /* its bounds on the screen; item_prepare() makes them tight */
    int32_t nearest; /* its least depth, in units */

    MeshVertices vertices;
    uint32_t *normals; /* by vertex, if the shading mode needs them; see pack_item_normal() */

    /* The triangles that show, sorted into bins as a BinningJob describes. The tall bin is the
     * last. */
    uint16_t *triangles;
    uint16_t *bin_ends; /* where each bin ends in `triangles` */
    int32_t first_band, bin_count;
} DrawItem;

/* What all the draw items of a frame share. */
typedef struct MeshContext {
    MeshLights lights;
    const Camera *camera;
    const Kernel *kernel;
    const Palette *albedo;
    DepthBuffer *depth;
} MeshContext;

static inline const uint32_t *item_words(const Level *level, const DrawItem *item, VertexRow row)
{
    return part_row(level->vertex_words, item->part, row);
}

static inline Vector item_quantized_position(const Level *level, const DrawItem *item,
                                             uint32_t vertex)
{
    uint32_t xy = item_words(level, item, VERTEX_XY)[vertex];
    return vector_make(xy & 0xFFFF, (int32_t)(xy >> 16),
                       item_words(level, item, VERTEX_Z)[vertex] & 0xFFFF);
}

/* The item's own shading mode, unless the view's mode overrides it. */
static inline ShadingMode item_shading_mode(const DrawItem *item, ViewMode mode)
{
    if (mode == VIEW_WIRE || mode == VIEW_FLAT)
        return mode == VIEW_WIRE ? SHADING_WIRE : SHADING_FLAT;
    ShadingMode shading_mode = (ShadingMode)item->state->instance->shading_mode;
    return mode == VIEW_LIT || (shading_mode == SHADING_MIRROR && mode == VIEW_UNLIT) ||
                   (mode == VIEW_LIGHT && shading_mode != SHADING_MIRROR)
               ? shading_mode
               : SHADING_GOURAUD;
}

static inline bool shading_needs_normals(ShadingMode shading_mode)
{
    return shading_mode == SHADING_FLAT || shading_mode == SHADING_PHONG ||
           shading_mode == SHADING_MIRROR;
}

/* A normal is packed in a word as three signed fields, x lowest. */
enum { NORMAL_FIELD_BITS = 10 };

/* `normal` has DIRECTION_BITS. */
static inline uint32_t pack_item_normal(Vector normal)
{
    enum { MASK = (1 << NORMAL_FIELD_BITS) - 1 };
    const Vector scaled = vector_scale(normal, MASK / 2, DIRECTION_BITS);
    return ((uint32_t)scaled.x & MASK) | ((uint32_t)scaled.y & MASK) << NORMAL_FIELD_BITS |
           ((uint32_t)scaled.z & MASK) << 2 * NORMAL_FIELD_BITS;
}

static inline int32_t unpack_normal_field(uint32_t packed, int axis)
{
    enum { GAINED = DIRECTION_BITS + 1 - NORMAL_FIELD_BITS };
    const int32_t at_top = (int32_t)(packed << (32 - (axis + 1) * NORMAL_FIELD_BITS));
    return at_top >> (31 - DIRECTION_BITS) & -(1 << GAINED);
}

/* A vertex's normal in the world, with DIRECTION_BITS. */
static inline Vector item_normal(const DrawItem *item, uint32_t vertex)
{
    const uint32_t packed = item->normals[vertex];
    return vector_make(unpack_normal_field(packed, 0), unpack_normal_field(packed, 1),
                       unpack_normal_field(packed, 2));
}

/* Transforms the vertices, culls and bins the triangles, and lights the vertices if any triangle is
 * left. Threads may prepare different items at once. */
void item_prepare(DrawItem *item, const MeshContext *context);

/* Sets the vertices' tints and normals. */
void item_light(const DrawItem *item, const MeshContext *context);

/* Rasterises the item's triangles within one band. Threads may draw different bands at once. */
void item_draw_band(const DrawItem *item, const MeshContext *context, int32_t band);

enum { CLIPPED_CORNER_LIMIT = 8 };

/* Clips a triangle to the near plane and the guard band. `corners` comes with the attributes of its
 * three, and leaves as a triangle fan. Returns how many corners that has. */
int32_t item_clip(const DrawItem *item, const MeshContext *context, const Triangle *triangle,
                  RasterVertex corners[CLIPPED_CORNER_LIMIT]);
