/* Clips the few triangles that pass the near plane, or reach far off the screen. */
#include "render/objects/piece.h"

enum { CLIP_PLANES = 5 };

typedef struct Fan {
    int32_t count;
    Vector points[FAN_LIMIT]; /* in clip space */
    Corner corners[FAN_LIMIT];
} Fan;

/* The side planes lie just past where a vertex starts to need clipping, so no edge between two
 * vertices that do not is ever cut. */
static int64_t height_above(Vector point, int plane)
{
    if (plane == 0)
        return (int64_t)point.z - NEAR_PLANE;
    int64_t offset = point.axis[plane % 2];
    return 2 * (int64_t)point.z + 1 + (plane > 2 ? offset : -offset);
}

static int32_t between(int32_t from, int32_t to, int64_t part)
{
    return (int32_t)(from + (((int64_t)to - from) * part >> 28));
}

/* Always from inside to outside, so that both triangles of an edge get the same point. */
static void add_crossing(Fan *kept, const Fan *fan, int32_t in, int32_t out, int plane)
{
    int64_t height = height_above(fan->points[in], plane);
    int64_t part = (height << 28) / (height - height_above(fan->points[out], plane));
    for (int axis = 0; axis < 3; axis++)
        kept->points[kept->count].axis[axis] =
            between(fan->points[in].axis[axis], fan->points[out].axis[axis], part);
    Corner *corner = &kept->corners[kept->count++];
    for (int i = 0; i < TRAIT_COUNT; i++)
        corner->traits[i] = between(fan->corners[in].traits[i], fan->corners[out].traits[i], part);
    corner->traits[TRAIT_NEARNESS] = 0;
}

static Fan clip_fan(const Fan *fan, int plane)
{
    Fan kept;
    kept.count = 0;
    for (int32_t to = 0, from = fan->count - 1; to < fan->count; from = to++) {
        bool is_in = height_above(fan->points[to], plane) >= 0;
        if (is_in != (height_above(fan->points[from], plane) >= 0) && kept.count < FAN_LIMIT)
            add_crossing(&kept, fan, is_in ? to : from, is_in ? from : to, plane);
        if (is_in && kept.count < FAN_LIMIT) {
            kept.points[kept.count] = fan->points[to];
            kept.corners[kept.count++] = fan->corners[to];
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

int32_t piece_clip(const Piece *piece, const Stage *stage, const Triangle *triangle,
                   Corner corners[FAN_LIMIT])
{
    /* A vertex that needs no clipping keeps the place that the kernel gave it, so it meets its
     * neighbours. A nearness of 0 marks the others. */
    Fan fan;
    fan.count = 3;
    for (int i = 0; i < 3; i++) {
        uint32_t vertex = triangle->corner[i];
        fan.points[i] =
            mesh_basis_point(&piece->stance->clip, piece_place(stage->lights.level, piece, vertex));
        fan.corners[i] = corners[i];
        fan.corners[i].x = (int32_t)piece->vertices.x[vertex];
        fan.corners[i].y = (int32_t)piece->vertices.y[vertex];
        fan.corners[i].traits[TRAIT_NEARNESS] = piece->vertices.outcodes[vertex] & NEEDS_CLIPPING
                                                    ? 0
                                                    : (int32_t)piece->vertices.nearness[vertex];
    }
    for (int plane = 0; plane < CLIP_PLANES; plane++)
        fan = clip_fan(&fan, plane);
    for (int32_t i = 0; i < fan.count; i++) {
        corners[i] = fan.corners[i];
        if (corners[i].traits[TRAIT_NEARNESS])
            continue;
        int32_t z = int_max(fan.points[i].z, NEAR_PLANE);
        corners[i].x = project(fan.points[i].x, z, stage->camera->screen.right);
        corners[i].y = project(fan.points[i].y, z, stage->camera->screen.bottom);
        corners[i].traits[TRAIT_NEARNESS] = (int32_t)(NEARNESS_SCALE / z);
    }
    return fan.count;
}
