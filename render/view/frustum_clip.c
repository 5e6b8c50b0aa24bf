#include "render/view/frustum_clip.h"

#include "data/base/assert.h"
#include "data/base/stamp.h"

/* An outcode has a bit for each of: beyond the right, left, bottom and top of the frustum, and
 * behind the eye. */
enum { OUTCODE_BITS = FRUSTUM_SIDES + 1 };
_Static_assert(STAMP_LIMIT <= UINT32_MAX >> OUTCODE_BITS, "a stamp and an outcode share a word");

typedef struct CachedVertex {
    uint32_t stamp;         /* the frame << OUTCODE_BITS | the outcode */
    Vector point;           /* in clip space */
    ScreenVertex on_screen; /* valid if the outcode is 0 */
} CachedVertex;

void clipper_init(Clipper *clipper, Arena *arena, const Level *level)
{
    *clipper = (Clipper){level, ARENA_TAKE(arena, CachedVertex, level->vertex_count), 0};
}

void clipper_begin_frame(Clipper *clipper)
{
    if (stamp_advance(&clipper->frame))
        __builtin_memset(clipper->cache, 0, clipper->level->vertex_count * sizeof(CachedVertex));
}

static inline uint32_t outcode(Vector point)
{
    return (uint32_t)(point.x > point.z) | (uint32_t)(point.x < -point.z) << 1 |
           (uint32_t)(point.y > point.z) << 2 | (uint32_t)(point.y < -point.z) << 3 |
           (uint32_t)(point.z <= 0) << FRUSTUM_SIDES;
}

/* The perspective divide, for a point within the frustum. One division serves both axes. */
static inline ScreenVertex project(Rect screen, Vector point)
{
    enum { INVERSE_BITS = 60, RATIO_BITS = INVERSE_BITS - 32, HALF = 1 << (SUBPIXEL_BITS - 1) };
    ASSERT(point.z > 0);
    int shift = __builtin_clz((uint32_t)point.z) - 1;
    int32_t inverse = (int32_t)(((uint64_t)1 << INVERSE_BITS) / ((uint32_t)point.z << shift));
    int32_t x = fixed_multiply(point.x * (1 << shift), inverse, 32); /* x / z, with RATIO_BITS */
    int32_t y = fixed_multiply(point.y * (1 << shift), inverse, 32);
    const int32_t scale = HALF << (32 - RATIO_BITS);
    return (ScreenVertex){fixed_multiply(x + (1 << RATIO_BITS), screen.right * scale, 32) - HALF,
                          fixed_multiply(y + (1 << RATIO_BITS), screen.bottom * scale, 32) - HALF};
}

/* Projects a point that rounding may have left a little outside the frustum. */
static ScreenVertex project_clamped(Rect screen, Vector point)
{
    int32_t z = int_max(point.z, 1);
    return project(screen, vector_make(int_clamp(point.x, -z, z), int_clamp(point.y, -z, z), z));
}

bool clip_point(const Camera *camera, Vector point, ScreenVertex *on_screen)
{
    if (outcode(point))
        return false;
    *on_screen = project(camera->screen, point);
    return true;
}

bool polygon_measure(ScreenPolygon *polygon, Rect screen)
{
    ScreenVertex low = polygon->vertices[0];
    ScreenVertex high = low;
    for (int32_t i = 1; i < polygon->count; i++) {
        ScreenVertex on_screen = polygon->vertices[i];
        low = (ScreenVertex){int_min(low.x, on_screen.x), int_min(low.y, on_screen.y)};
        high = (ScreenVertex){int_max(high.x, on_screen.x), int_max(high.y, on_screen.y)};
    }
    int32_t margin = polygon->margin;
    polygon->rect =
        rect_intersection(screen, (Rect){pixel_from(low.x - margin), pixel_from(low.y - margin),
                                         pixel_from(high.x + margin), pixel_from(high.y + margin)});
    return !rect_is_empty(polygon->rect);
}

/* The margin allows for snapping to subpixels, for stepping down a long edge, and for an error of
 * 16 in the last place of a vertex, which comes to more pixels the nearer the vertex is. */
static bool set_margin_and_rect(ScreenPolygon *polygon, Rect screen)
{
    int32_t near_error = (8 * screen.right << SUBPIXEL_BITS) / int_max(polygon->nearest, 1);
    polygon->margin = 6 + (screen.bottom >> 8) + int_min(near_error, 2 << SUBPIXEL_BITS);
    return polygon_measure(polygon, screen);
}

/* Where the edge from `in` to `out` crosses a plane, given their heights above it. */
static Vector intersect(Vector in, Vector out, int32_t in_height, int32_t out_height)
{
    Fixed30 part = (Fixed30)(((uint64_t)in_height << 30) / ((uint32_t)in_height - out_height));
    return vector_add(in, vector_scale(vector_subtract(out, in), part, 30));
}

void clip_by_heights(Winding *winding, const int32_t *heights)
{
    Vector kept[2 * WINDING_POINT_LIMIT];
    int32_t count = 0;
    for (int32_t to = 0, from = winding->count - 1; to < winding->count; from = to++) {
        if (heights[from] > 0 && heights[to] < 0)
            kept[count++] =
                intersect(winding->points[from], winding->points[to], heights[from], heights[to]);
        if (heights[from] < 0 && heights[to] > 0)
            kept[count++] =
                intersect(winding->points[to], winding->points[from], heights[to], heights[from]);
        if (heights[to] >= 0)
            kept[count++] = winding->points[to];
    }
    winding->count = int_min(count, WINDING_POINT_LIMIT);
    for (int32_t i = 0; i < winding->count; i++)
        winding->points[i] = kept[i];
}

/* Clipping leaves a corner a few last places short of the frustum's side. Very near the eye, that
 * is more pixels than a margin can make up, so this puts such corners on the side. */
static void snap_to_sides(Rect screen, const Winding *winding, ScreenPolygon *polygon)
{
    enum { CLIPPING_ERROR = 4 };
    for (int32_t i = 0; i < winding->count; i++) {
        Vector point = winding->points[i];
        for (int axis = 0; axis < 2; axis++)
            if (int_abs(point.axis[axis]) >= point.z - CLIPPING_ERROR)
                point.axis[axis] = point.axis[axis] < 0 ? -point.z : point.z;
        polygon->vertices[i] = project_clamped(screen, point);
    }
}

/* Sutherland-Hodgman clipping. `winding` is in clip space, and crosses the sides in `outcodes`. */
static bool clip_to_frustum(Rect screen, Winding *winding, uint32_t outcodes,
                            ScreenPolygon *polygon)
{
    for (int side = 0; side < FRUSTUM_SIDES; side++) {
        if (!(outcodes >> side & 1))
            continue;
        int32_t heights[WINDING_POINT_LIMIT];
        for (int32_t i = 0; i < winding->count; i++) {
            int32_t half = winding->points[i].axis[side / 2] >> 1;
            heights[i] = (winding->points[i].z >> 1) + (side % 2 ? half : -half);
        }
        clip_by_heights(winding, heights);
        if (winding->count < 3)
            return false;
    }
    polygon->count = winding->count;
    polygon->nearest = INT32_MAX;
    polygon->farthest = 0;
    for (int32_t i = 0; i < winding->count; i++) {
        polygon->vertices[i] = project_clamped(screen, winding->points[i]);
        polygon->nearest = int_min(polygon->nearest, winding->points[i].z);
        polygon->farthest = int_max(polygon->farthest, winding->points[i].z);
    }
    if (polygon->nearest < 2 * screen.right)
        snap_to_sides(screen, winding, polygon);
    return set_margin_and_rect(polygon, screen);
}

bool clip_outline(Clipper *clipper, const Camera *camera, Outline outline, ScreenPolygon *polygon)
{
    const uint32_t *corners = &clipper->level->corners[outline.first_corner];
    const uint32_t frame = clipper->frame << OUTCODE_BITS;
    const int32_t count = (int32_t)outline.corner_count;
    uint32_t any = 0;
    uint32_t all = ~0U;
    Fixed16 nearest = INT32_MAX;
    Fixed16 farthest = 0;
    for (int32_t i = 0; i < count; i++) {
        CachedVertex *vertex = &clipper->cache[corners[i]];
        if (vertex->stamp < frame) {
            vertex->point = matrix_point(&camera->to_clip, clipper->level->vertices[corners[i]]);
            vertex->stamp = frame | outcode(vertex->point);
            if (vertex->stamp == frame)
                vertex->on_screen = project(camera->screen, vertex->point);
        }
        any |= vertex->stamp;
        all &= vertex->stamp;
        polygon->vertices[i] = vertex->on_screen;
        nearest = int_min(nearest, vertex->point.z);
        farthest = int_max(farthest, vertex->point.z);
    }
    if (all != frame)
        return false;
    if (any == frame) {
        polygon->count = count;
        polygon->nearest = nearest;
        polygon->farthest = farthest;
        return set_margin_and_rect(polygon, camera->screen);
    }
    Winding winding;
    winding.count = count;
    for (int32_t i = 0; i < count; i++)
        winding.points[i] = clipper->cache[corners[i]].point;
    return clip_to_frustum(camera->screen, &winding, any, polygon);
}

bool clip_winding(const Camera *camera, const Winding *winding, ScreenPolygon *polygon)
{
    Winding seen;
    seen.count = winding->count;
    uint32_t any = 0;
    uint32_t all = ~0U;
    for (int32_t i = 0; i < winding->count; i++) {
        seen.points[i] = matrix_point(&camera->to_clip, winding->points[i]);
        any |= outcode(seen.points[i]);
        all &= outcode(seen.points[i]);
    }
    return all == 0 && clip_to_frustum(camera->screen, &seen, any, polygon);
}

/* Projects a clip-space x or y at depth `z` onto a screen of `size` pixels, to within one. */
static int32_t coarse_pixel(int32_t offset, int32_t z, int32_t size)
{
    enum { RATIO_BITS = 15 };
    if (offset >= z || offset <= -z)
        return offset > 0 ? size : 0;
    int shift = __builtin_clz((uint32_t)z) - 1;
    int32_t ratio = offset * (1 << shift) / (z << shift >> RATIO_BITS);
    return (ratio + (1 << RATIO_BITS)) * size >> (RATIO_BITS + 1);
}

Rect clip_box(const Camera *camera, const Box *box)
{
    enum { ROUNDING = 8 }; /* units in the last place */
    Vector half = vector_scale(vector_subtract(box->high, box->low), 1, 1);
    Vector centre = matrix_point(&camera->to_clip, vector_add(box->low, half));
    Box extent;
    for (int i = 0; i < 3; i++) {
        Vector column = camera->to_clip.column[i];
        Vector size = vector_make(int_abs(column.x), int_abs(column.y), int_abs(column.z));
        Fixed16 reach = (Fixed16)(vector_dot(half, size) >> 24) + ROUNDING;
        extent.low.axis[i] = centre.axis[i] - reach;
        extent.high.axis[i] = centre.axis[i] + reach;
    }
    return clip_extent(camera, &extent);
}

Rect clip_extent(const Camera *camera, const Box *in_clip_space)
{
    const int32_t *low = in_clip_space->low.axis;
    const int32_t *high = in_clip_space->high.axis;
    int32_t far = high[2];
    if (far <= 0 || low[0] > far || high[0] < -far || low[1] > far || high[1] < -far)
        return (Rect){0};
    int32_t near = int_max(low[2], 0);
    Rect screen = camera->screen;
    return (Rect){coarse_pixel(low[0], low[0] <= 0 ? near : far, screen.right) - 1,
                  coarse_pixel(low[1], low[1] <= 0 ? near : far, screen.bottom) - 1,
                  coarse_pixel(high[0] + 1, high[0] >= 0 ? near : far, screen.right) + 2,
                  coarse_pixel(high[1] + 1, high[1] >= 0 ? near : far, screen.bottom) + 2};
}
