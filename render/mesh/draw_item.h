/* One part of one instance on its way to the screen. */
#pragma once

#include "render/kernels/kernel.h"
#include "render/mesh/instance_state.h"

typedef struct DrawItem {
    const InstanceState *state;
    const MeshPart *part;
    const Lod *lod;

    Rect rect;       /* holds it; once it is prepared, tightly */
    int32_t nearest; /* depth, in units */

    MeshVertices vertices;
    uint32_t *normals; /* by vertex, where the finish needs them: 10 signed bits an axis */

    /* The triangles that show, sorted by the bands that they touch. Run 2N is of those only in band
     * N, counting from `first_band`, and run 2N + 1 of those in N and N + 1. The last is of those
     * that are taller, or need clipping. */
    uint16_t *triangles;
    uint16_t *bin_ends;
    int32_t first_band, bin_count;
} DrawItem;

/* What all the pieces of a frame share. */
typedef struct MeshContext {
    MeshLights lights;
    const Camera *camera;
    const Kernel *kernel;
    const Palette *albedo;
    DepthBuffer *depth;
} MeshContext;

static inline const uint32_t *item_words(const Level *level, const DrawItem *item, VertexRow row)
{
    return &level->vertex_words[item->part->first_word +
                                row * vertex_row_size(item->part->lods[0].vertex_count)];
}

static inline Vector item_quantized_position(const Level *level, const DrawItem *item,
                                             uint32_t vertex)
{
    uint32_t xy = item_words(level, item, VERTEX_XY)[vertex];
    return vector_make(xy & 0xFFFF, (int32_t)(xy >> 16),
                       item_words(level, item, VERTEX_Z)[vertex] & 0xFFFF);
}

/* The finish that the view's mode leaves it with. */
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

/* With 12 fraction bits. */
static inline Vector item_normal(const DrawItem *item, uint32_t vertex)
{
    uint32_t packed = item->normals[vertex];
    return vector_make((int32_t)(packed << 22) >> 19 & -8, (int32_t)(packed << 12) >> 19 & -8,
                       (int32_t)(packed << 2) >> 19 & -8);
}

/* Transforms the vertices, and culls and sorts the triangles. Threads may prepare pieces at once.
 */
void item_prepare(DrawItem *item, const MeshContext *context);

/* Sets the vertices' tints and normals. */
void item_light(const DrawItem *item, const MeshContext *context);

void item_draw_band(const DrawItem *item, const MeshContext *context, int32_t band);

enum { CLIPPED_CORNER_LIMIT = 8 };

/* Clips a triangle that needs it. `corners` comes with its traits, and leaves as a fan. */
int32_t item_clip(const DrawItem *item, const MeshContext *context, const Triangle *triangle,
                  RasterVertex corners[CLIPPED_CORNER_LIMIT]);
