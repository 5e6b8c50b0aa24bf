/* Clips the few triangles that cross the near plane, or leave the guard band round the screen. */
#include "render/mesh/draw_item.h"

enum { CLIP_PLANES = 5, PART_BITS = 28 }; /* the fraction bits of a part of an edge */
_Static_assert(3 + CLIP_PLANES <= CLIPPED_CORNER_LIMIT, "each plane may add a corner");

typedef struct ClipPolygon {
    int32_t count;
    Vector points[CLIPPED_CORNER_LIMIT]; /* in clip space */
    RasterVertex corners[CLIPPED_CORNER_LIMIT];
} ClipPolygon;

/* Plane 0 is the near plane. The side planes lie just past where a vertex starts to need clipping,
 * so no edge between two vertices that do not need it is ever cut. */
static int64_t height_above(Vector point, int plane)
{
    if (plane == 0)
        return (int64_t)point.z - NEAR_PLANE;
    int64_t offset = point.axis[plane % 2];
    return 2 * (int64_t)point.z + 1 + (plane > 2 ? offset : -offset);
}

static int32_t interpolate(int32_t from, int32_t to, int64_t part)
{
    return (int32_t)(from + (((int64_t)to - from) * part >> PART_BITS));
}

/* Interpolates from inside to outside, so that both triangles of an edge get the same point. */
static void add_crossing(ClipPolygon *kept, const ClipPolygon *polygon, int32_t in, int32_t out,
                         int plane)
{
    int64_t height = height_above(polygon->points[in], plane);
    int64_t part = (height << PART_BITS) / (height - height_above(polygon->points[out], plane));
    for (int axis = 0; axis < 3; axis++)
        kept->points[kept->count].axis[axis] =
            interpolate(polygon->points[in].axis[axis], polygon->points[out].axis[axis], part);
    RasterVertex *corner = &kept->corners[kept->count++];
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        corner->attributes[i] = interpolate(polygon->corners[in].attributes[i],
                                            polygon->corners[out].attributes[i], part);
    corner->attributes[ATTRIBUTE_INVERSE_Z] = 0;
}

static ClipPolygon clip_by_plane(const ClipPolygon *polygon, int plane)
{
    ClipPolygon kept;
    kept.count = 0;
    for (int32_t to = 0, from = polygon->count - 1; to < polygon->count; from = to++) {
        bool is_in = height_above(polygon->points[to], plane) >= 0;
        if (is_in != (height_above(polygon->points[from], plane) >= 0) &&
            kept.count < CLIPPED_CORNER_LIMIT)
            add_crossing(&kept, polygon, is_in ? to : from, is_in ? from : to, plane);
        if (is_in && kept.count < CLIPPED_CORNER_LIMIT) {
            kept.points[kept.count] = polygon->points[to];
            kept.corners[kept.count++] = polygon->corners[to];
        }
    }
    return kept;
}

static int32_t project(int32_t offset, int32_t z, int32_t size)
{
    int64_t limit = 2 * (int64_t)z;
    int64_t held = offset > limit ? limit : offset < -limit ? -limit : offset;
    return (int32_t)(held * size * (MESH_SUBPIXEL / 2) / z) + (size - 1) * (MESH_SUBPIXEL / 2);
}

int32_t item_clip(const DrawItem *item, const MeshContext *context, const Triangle *triangle,
                  RasterVertex corners[CLIPPED_CORNER_LIMIT])
{
    /* A vertex that needs no clipping keeps the position that the kernel gave it, so that it meets
     * its neighbours. A 1/z of 0 marks the others. */
    ClipPolygon polygon;
    polygon.count = 3;
    for (int i = 0; i < 3; i++) {
        uint32_t vertex = triangle->corner[i];
        polygon.points[i] = mesh_basis_point(
            &item->state->clip, item_quantized_position(context->lights.level, item, vertex));
        polygon.corners[i] = corners[i];
        polygon.corners[i].x = (int32_t)item->vertices.x[vertex];
        polygon.corners[i].y = (int32_t)item->vertices.y[vertex];
        polygon.corners[i].attributes[ATTRIBUTE_INVERSE_Z] =
            item->vertices.outcodes[vertex] & NEEDS_CLIPPING
                ? 0
                : (int32_t)item->vertices.inverse_z[vertex];
    }
    for (int plane = 0; plane < CLIP_PLANES; plane++)
        polygon = clip_by_plane(&polygon, plane);
    for (int32_t i = 0; i < polygon.count; i++) {
        corners[i] = polygon.corners[i];
        if (corners[i].attributes[ATTRIBUTE_INVERSE_Z])
            continue;
        int32_t z = int_max(polygon.points[i].z, NEAR_PLANE);
        corners[i].x = project(polygon.points[i].x, z, context->camera->screen.right);
        corners[i].y = project(polygon.points[i].y, z, context->camera->screen.bottom);
        corners[i].attributes[ATTRIBUTE_INVERSE_Z] = (int32_t)(INVERSE_Z_SCALE / z);
    }
    return polygon.count;
}
