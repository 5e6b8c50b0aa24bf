/* One part of one instance on its way to the screen. */
#pragma once

#include "render/kernels/kernel.h"
#include "render/objects/stance.h"

typedef struct Piece {
    const Stance *stance;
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
    uint16_t *run_ends;
    int32_t first_band, run_count;
} Piece;

/* What all the pieces of a frame share. */
typedef struct Stage {
    Lights lights;
    const Camera *camera;
    const Kernel *kernel;
    const Palette *albedo;
    Depth *depth;
} Stage;

static inline const uint32_t *piece_words(const Level *level, const Piece *piece, VertexRow row)
{
    return &level->vertex_words[piece->part->first_word +
                                row * vertex_row_size(piece->part->lods[0].vertex_count)];
}

static inline Vector piece_place(const Level *level, const Piece *piece, uint32_t vertex)
{
    uint32_t xy = piece_words(level, piece, VERTEX_XY)[vertex];
    return vector_make(xy & 0xFFFF, (int32_t)(xy >> 16),
                       piece_words(level, piece, VERTEX_Z)[vertex] & 0xFFFF);
}

/* The finish that the view's mode leaves it with. */
static inline ShadingMode piece_shading_mode(const Piece *piece, ViewMode mode)
{
    if (mode == VIEW_WIRE || mode == VIEW_FLAT)
        return mode == VIEW_WIRE ? SHADING_WIRE : SHADING_FLAT;
    ShadingMode shading_mode = (ShadingMode)piece->stance->instance->shading_mode;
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
static inline Vector piece_normal(const Piece *piece, uint32_t vertex)
{
    uint32_t packed = piece->normals[vertex];
    return vector_make((int32_t)(packed << 22) >> 19 & -8, (int32_t)(packed << 12) >> 19 & -8,
                       (int32_t)(packed << 2) >> 19 & -8);
}

/* Transforms the vertices, and culls and sorts the triangles. Threads may prepare pieces at once.
 */
void piece_prepare(Piece *piece, const Stage *stage);

/* Sets the vertices' tints and normals. */
void piece_light(const Piece *piece, const Stage *stage);

void piece_draw_band(const Piece *piece, const Stage *stage, int32_t band);

enum { FAN_LIMIT = 8 };

/* Clips a triangle that needs it. `corners` comes with its traits, and leaves as a fan. */
int32_t piece_clip(const Piece *piece, const Stage *stage, const Triangle *triangle,
                   Corner corners[FAN_LIMIT]);
