/* Back-face removal and binning. Vertices are lit only if some triangle is left. */
#include "render/objects/piece.h"

/* The pixels that a triangle may touch, or none if it faces away. `front` is the sign of a front's
 * area. */
static inline Rect measure(const Piece *piece, const Stage *stage, const Triangle *triangle,
                           int front, bool *is_clipped)
{
    const MeshVertices *vertices = &piece->vertices;
    Corner corners[FAN_LIMIT];
    uint32_t any = 0;
    uint32_t all = OFF_SCREEN_BITS;
    for (int i = 0; i < 3; i++) {
        corners[i].x = (int32_t)vertices->x[triangle->corner[i]];
        corners[i].y = (int32_t)vertices->y[triangle->corner[i]];
        any |= vertices->outcodes[triangle->corner[i]];
        all &= vertices->outcodes[triangle->corner[i]];
    }
    if (all)
        return (Rect){0};
    *is_clipped = any & NEEDS_CLIPPING;
    if (!*is_clipped)
        return corners_area(&corners[0], &corners[1], &corners[2]) * front < 0
                   ? (Rect){0}
                   : corners_rect(&corners[0], &corners[1], &corners[2]);

    __builtin_memset(corners, 0, sizeof corners);
    Rect rect = {INT32_MAX, INT32_MAX, 0, 0};
    int64_t area = 0;
    for (int32_t count = piece_clip(piece, stage, triangle, corners), i = 2; i < count; i++) {
        rect = rect_union(rect, corners_rect(&corners[0], &corners[i - 1], &corners[i]));
        area += corners_area(&corners[0], &corners[i - 1], &corners[i]);
    }
    return area * front < 0 ? (Rect){0} : rect;
}

/* For one triangle of any kind. Lines may `reach` a pixel farther. */
static uint32_t find_run(Piece *piece, const Stage *stage, const Binning *binning,
                         const Triangle *triangle, bool reach)
{
    bool is_clipped = false;
    Rect rect = measure(piece, stage, triangle, binning->front, &is_clipped);
    if (reach && rect.right > 0)
        rect = (Rect){rect.left - 1, rect.top - 1, rect.right + 1, rect.bottom + 1};
    rect = rect_intersection(rect, binning->bound);
    if (rect_is_empty(rect))
        return RUN_CULLED;
    piece->rect = rect_union(piece->rect, rect);
    int32_t first = (rect.top >> BAND_HEIGHT_BITS) - piece->first_band;
    int32_t last = ((rect.bottom - 1) >> BAND_HEIGHT_BITS) - piece->first_band;
    return (uint32_t)(last - first > 1 || is_clipped ? binning->tall_run : first + last);
}

/* Lists the triangles that show, each above its run, and tightens the piece's rectangle. */
static int32_t list_shown(Piece *piece, const Stage *stage, uint32_t *shown)
{
    const Triangle *triangles = &stage->lights.level->triangles[piece->lod->first_triangle];
    const int32_t total = piece->lod->triangle_count;
    const bool is_wire = piece_shading_mode(piece, stage->lights.view->mode) == SHADING_WIRE;
    const Binning binning = {piece->vertices, piece->rect,
                             piece->part->is_two_sided    ? 0
                             : piece->stance->is_mirrored ? 1
                                                          : -1,
                             piece->first_band, piece->run_count - 1};
    piece->rect = stage->kernel->bin_triangles(&binning, triangles, total, shown);
    int32_t count = 0;
    for (int32_t i = 0; i < total; i++) {
        uint32_t run = shown[i];
        if (run == RUN_UNKNOWN || is_wire)
            run = find_run(piece, stage, &binning, &triangles[i], is_wire);
        shown[count] = (uint32_t)i << 16 | run;
        count += run != RUN_CULLED;
    }
    return count;
}

void piece_prepare(Piece *piece, const Stage *stage)
{
    stage->kernel->transform_vertices(&piece->stance->clip, stage->camera->screen,
                                      piece_words(stage->lights.level, piece, VERTEX_XY),
                                      (int32_t)vertex_row_size(piece->part->lods[0].vertex_count),
                                      piece->lod->vertex_count, &piece->vertices);
    _Static_assert(PART_TRIANGLE_LIMIT % 16 == 0, "a kernel fills whole vectors");
    uint32_t shown[PART_TRIANGLE_LIMIT];
    const int32_t shown_count = list_shown(piece, stage, shown);
    if (shown_count == 0)
        return;
    __builtin_memset(piece->run_ends, 0, (size_t)piece->run_count * sizeof *piece->run_ends);
    for (int32_t i = 0; i < shown_count; i++)
        piece->run_ends[(uint16_t)shown[i]]++;

    /* Each run's count becomes its start, which grows to its end as it is filled. */
    for (int32_t run = 0, start = 0; run < piece->run_count; run++) {
        int32_t count = piece->run_ends[run];
        piece->run_ends[run] = (uint16_t)start;
        start += count;
    }
    for (int32_t i = 0; i < shown_count; i++)
        piece->triangles[piece->run_ends[(uint16_t)shown[i]]++] = (uint16_t)(shown[i] >> 16);
    piece_light(piece, stage);
}
