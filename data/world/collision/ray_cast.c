#include "data/world/collision/ray_cast.h"

#include "data/base/assert.h"
#include "data/level/level_check.h"

#define SEAM (FIXED16_ONE / 16) /* a tolerance that is more than all the rounding */

typedef struct RayCast {
    const Level *level;
    Ray ray;        /* in the space of what is being searched */
    Vector offset;  /* of the mover that is being searched, or zero */
    RayHit nearest; /* the best hit so far */
} RayCast;

/* How far along the ray crosses a plane, or INT32_MAX if it never does. `side` is the side that it
 * starts on. */
static Fixed16 crossing(const RayCast *cast, const Plane *plane, int *side)
{
    Fixed16 height = plane_height(plane, cast->ray.from);
    Fixed30 approach = (Fixed30)(-vector_dot(plane->normal, cast->ray.direction) >> 30);
    *side = height < 0 ? SIDE_BACK : SIDE_FRONT;
    return approach && (height < 0) == (approach < 0) ? fixed_divide(height, approach, 30)
                                                      : INT32_MAX;
}

static bool polygon_contains(const Level *level, Outline outline, Vector normal, Vector point)
{
    const uint32_t *corners = &level->corners[outline.first_corner];
    for (uint32_t i = 0; i < outline.corner_count; i++) {
        Vector corner = level->vertices[corners[i]];
        Vector next = level->vertices[corners[(i + 1) % outline.corner_count]];
        Vector inward = vector_cross(normal, vector_unit(vector_subtract(next, corner)), 30);
        if (vector_dot(inward, vector_subtract(point, corner)) >> 30 < -SEAM)
            return false;
    }
    return true;
}

static bool is_hole(const Level *level, const RayHit *hit)
{
    const Surface *surface = hit->surface;
    if (!surface->has_holes || surface->kind > SURFACE_UNSHADED)
        return false;
    const Texture *texture = &level->textures[surface->texture];
    int32_t x = (surface->texel_x + (hit->texel[0] >> 16)) % texture->width;
    int32_t y = (surface->texel_y + (hit->texel[1] >> 16)) % texture->height;
    return level->texels[texture->first_texel + (uint32_t)(y * texture->width + x)] == CLEAR_TEXEL;
}

static void try_facet(RayCast *cast, const Facet *facet)
{
    const Level *level = cast->level;
    const Surface *surface = &level->surfaces[facet->surface];
    if (cast->ray.passes_translucency &&
        (surface->has_holes || surface->transparency || surface->kind == SURFACE_UNSHADED))
        return;
    Vector corner = level->vertices[level->corners[facet->outline.first_corner]];
    Plane plane = {surface->normal, wide_saturate(vector_dot(surface->normal, corner) >> 30)};
    int side;
    Fixed16 length = crossing(cast, &plane, &side);
    if (side == SIDE_BACK || length >= cast->nearest.length)
        return;
    Vector point = vector_add(cast->ray.from, vector_scale(cast->ray.direction, length, 30));
    if (!check_position(point) || !polygon_contains(level, facet->outline, surface->normal, point))
        return;
    RayHit hit = {surface, length, .point = vector_add(point, cast->offset)};
    for (int i = 0; i < 2 && surface->kind <= SURFACE_UNSHADED; i++) {
        int64_t along = vector_dot(surface->axis[i], vector_subtract(point, surface->anchor)) >> 24;
        hit.texel[i] = int_clamp(wide_saturate(surface->anchor_texel[i] + along), 0,
                                 FIXED16(i ? surface->height : surface->width) - 1);
    }
    if (!is_hole(level, &hit)) {
        cast->nearest = hit;
    }
}

static void try_detail(RayCast *cast, int32_t index)
{
    if (index == NO_NODE)
        return;
    const DetailNode *detail = &cast->level->detail_nodes[index];
    int side;
    Fixed16 length = crossing(cast, &detail->plane, &side);
    try_detail(cast, detail->links.child[side]);
    if (length - SEAM >= cast->nearest.length)
        return;
    for (uint32_t i = 0; i < detail->facet_count[side]; i++)
        try_facet(cast, &cast->level->facets[detail_first_facet(detail, side) + i]);
    try_detail(cast, detail->links.child[!side]);
}

static void try_cell(RayCast *cast, const Cell *cell)
{
    const Level *level = cast->level;
    try_detail(cast, cell->detail);
    for (uint32_t i = 0; i < cell->wall_count; i++)
        try_facet(cast, &level->facets[level->walls[cell->first_wall + i].facet]);
}

/* Tries the cells that the ray is in from `start` to `end`, nearest first. */
static void try_cells(RayCast *cast, int32_t child, Fixed16 start, Fixed16 end)
{
    if (child == NO_NODE || start - SEAM > int_min(end, cast->nearest.length))
        return;
    if (child < 0) {
        try_cell(cast, &cast->level->cells[cell_child(child)]);
        return;
    }
    const BspNode *node = &cast->level->bsp_nodes[child];
    int side;
    Fixed16 length = crossing(cast, &node->plane, &side);
    try_cells(cast, node->links.child[side], start, int_min(end, length));
    try_cells(cast, node->links.child[!side], int_max(start, length), end);
}

RayHit ray_cast(const Level *level, const MoverPose *mover_poses, Ray ray)
{
    ASSERT(ray.length <= FIXED16(LEVEL_EXTENT));
    RayCast cast = {level, ray, .nearest.length = ray.length};
    try_cells(&cast, 0, 0, ray.length);
    Box path = box_stretch((Box){ray.from, ray.from},
                           vector_scale(ray.direction, cast.nearest.length, 30));
    for (uint32_t i = 0; mover_poses && i < level->mover_count; i++) {
        if (!box_overlaps(&mover_poses[i].bounds, &path))
            continue;
        cast.offset = mover_poses[i].offset;
        for (int axis = 0; axis < 3; axis++)
            cast.ray.from.axis[axis] =
                wide_saturate((int64_t)ray.from.axis[axis] - cast.offset.axis[axis]);
        if (check_position(cast.ray.from))
            try_detail(&cast, level->movers[i].detail);
    }
    return cast.nearest;
}
