/* Back-face removal (backface culling) for meshes, by the sign of a triangle's area on the screen,
 * and binning by band. The kernel does the common case, in kernels/small_triangles.h. Vertices are
 * lit only if some triangle is left. */
#include "render/mesh/draw_item.h"

/* The pixels that a triangle may touch, or none if it is a back face. `front` is the sign of a
 * front face's area. */
static inline Rect measure(const DrawItem *item, const MeshContext *context,
                           const Triangle *triangle, int front, bool *is_clipped)
{
    const MeshVertices *vertices = &item->vertices;
    RasterVertex corners[CLIPPED_CORNER_LIMIT];
    uint32_t any = 0;
    uint32_t all = OFF_SCREEN_MASK;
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
    for (int32_t count = item_clip(item, context, triangle, corners), i = 2; i < count; i++) {
        rect = rect_union(rect, corners_rect(&corners[0], &corners[i - 1], &corners[i]));
        area += corners_area(&corners[0], &corners[i - 1], &corners[i]);
    }
    return area * front < 0 ? (Rect){0} : rect;
}

/* Bins one triangle of any size. With `reach` it allows one more pixel all round, for lines. */
static uint32_t find_bin(DrawItem *item, const MeshContext *context, const BinningJob *binning,
                         const Triangle *triangle, bool reach)
{
    bool is_clipped = false;
    Rect rect = measure(item, context, triangle, binning->front, &is_clipped);
    if (reach && rect.right > 0)
        rect = (Rect){rect.left - 1, rect.top - 1, rect.right + 1, rect.bottom + 1};
    rect = rect_intersection(rect, binning->bound);
    if (rect_is_empty(rect))
        return BIN_CULLED;
    item->rect = rect_union(item->rect, rect);
    int32_t first = (rect.top >> BAND_HEIGHT_BITS) - item->first_band;
    int32_t last = ((rect.bottom - 1) >> BAND_HEIGHT_BITS) - item->first_band;
    return (uint32_t)(last - first > 1 || is_clipped ? binning->tall_bin : first + last);
}

/* Lists the triangles that show, each as its index << 16 | its bin, and tightens the item's
 * bounds. */
static int32_t list_shown(DrawItem *item, const MeshContext *context, uint32_t *shown)
{
    const Triangle *triangles = &context->lights.level->triangles[item->lod->first_triangle];
    const int32_t total = item->lod->triangle_count;
    const bool is_wire = item_shading_mode(item, context->lights.view->mode) == SHADING_WIRE;
    const BinningJob binning = {item->vertices, item->rect,
                                item->part->is_two_sided   ? 0
                                : item->state->is_mirrored ? 1
                                                           : -1,
                                item->first_band, item->bin_count - 1};
    item->rect = context->kernel->bin_triangles(&binning, triangles, total, shown);
    int32_t count = 0;
    for (int32_t i = 0; i < total; i++) {
        uint32_t bin = shown[i];
        if (bin == BIN_UNKNOWN || is_wire)
            bin = find_bin(item, context, &binning, &triangles[i], is_wire);
        shown[count] = (uint32_t)i << 16 | bin;
        count += bin != BIN_CULLED;
    }
    return count;
}

void item_prepare(DrawItem *item, const MeshContext *context)
{
    context->kernel->transform_vertices(&item->state->clip, context->camera->screen,
                                        item_words(context->lights.level, item, VERTEX_XY),
                                        (int32_t)vertex_row_size(item->part->lods[0].vertex_count),
                                        item->lod->vertex_count, &item->vertices);
    _Static_assert(PART_TRIANGLE_LIMIT % VERTEX_GRAIN == 0, "a kernel fills whole vectors");
    uint32_t shown[PART_TRIANGLE_LIMIT];
    const int32_t shown_count = list_shown(item, context, shown);
    if (shown_count == 0)
        return;
    __builtin_memset(item->bin_ends, 0, (size_t)item->bin_count * sizeof *item->bin_ends);
    for (int32_t i = 0; i < shown_count; i++)
        item->bin_ends[(uint16_t)shown[i]]++;

    /* A counting sort: each bin's count becomes its start, which grows to its end as it is
     * filled. */
    for (int32_t bin = 0, start = 0; bin < item->bin_count; bin++) {
        int32_t count = item->bin_ends[bin];
        item->bin_ends[bin] = (uint16_t)start;
        start += count;
    }
    for (int32_t i = 0; i < shown_count; i++)
        item->triangles[item->bin_ends[(uint16_t)shown[i]]++] = (uint16_t)(shown[i] >> 16);
    item_light(item, context);
}
