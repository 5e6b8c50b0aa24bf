#include "data/world/collision/ray_cast.h"

#include "data/level/level_check.h"

#define SEAM (FIXED16_ONE / 16) /* more than all the rounding */

typedef struct RayCast {
    const Level *level;
    Ray line;      /* less `offset` */
    Vector offset; /* of the body that is being searched */
    RayHit aim;    /* the nearest so far */
} RayCast;

/* Where it crosses a plane, or INT32_MAX. `side` is the one that it starts on. */
static Fixed16 crossing(const RayCast *ray, const Plane *plane, int *side)
{
    Fixed16 height = plane_height(plane, ray->line.from);
    Fixed30 sinking = (Fixed30)(-vector_dot(plane->normal, ray->line.direction) >> 30);
    *side = height < 0 ? SIDE_BACK : SIDE_FRONT;
    return sinking && (height < 0) == (sinking < 0) ? fixed_divide(height, sinking, 30) : INT32_MAX;
}

static bool holds(const Level *level, Outline outline, Vector normal, Vector point)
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

static bool is_hole(const Level *level, const RayHit *aim)
{
    const Surface *surface = aim->surface;
    if (!surface->has_holes || surface->kind > SURFACE_UNSHADED)
        return false;
    const Texture *texture = &level->textures[surface->texture];
    int32_t x = (surface->texel_x + (aim->texel[0] >> 16)) % texture->width;
    int32_t y = (surface->texel_y + (aim->texel[1] >> 16)) % texture->height;
    return level->texels[texture->first_texel + (uint32_t)(y * texture->width + x)] == CLEAR_TEXEL;
}

static void try_facet(RayCast *ray, const Facet *facet)
{
    const Level *level = ray->level;
    const Surface *surface = &level->surfaces[facet->surface];
    if (ray->line.passes_translucency &&
        (surface->has_holes || surface->transparency || surface->kind == SURFACE_UNSHADED))
        return;
    Vector corner = level->vertices[level->corners[facet->outline.first_corner]];
    Plane plane = {surface->normal, wide_saturate(vector_dot(surface->normal, corner) >> 30)};
    int side;
    Fixed16 length = crossing(ray, &plane, &side);
    if (side == SIDE_BACK || length >= ray->aim.length)
        return;
    Vector point = vector_add(ray->line.from, vector_scale(ray->line.direction, length, 30));
    if (!check_position(point) || !holds(level, facet->outline, surface->normal, point))
        return;
    RayHit aim = {surface, length, .point = vector_add(point, ray->offset)};
    for (int i = 0; i < 2 && surface->kind <= SURFACE_UNSHADED; i++) {
        int64_t along = vector_dot(surface->axis[i], vector_subtract(point, surface->anchor)) >> 24;
        aim.texel[i] = int_clamp(wide_saturate(surface->anchor_texel[i] + along), 0,
                                 FIXED16(i ? surface->height : surface->width) - 1);
    }
    if (!is_hole(level, &aim)) {
        ray->aim = aim;
    }
}

static void try_detail(RayCast *ray, int32_t index)
{
    if (index == NO_NODE)
        return;
    const DetailNode *detail = &ray->level->detail_nodes[index];
    int side;
    Fixed16 length = crossing(ray, &detail->plane, &side);
    try_detail(ray, detail->links.child[side]);
    if (length - SEAM >= ray->aim.length)
        return;
    for (uint32_t i = 0; i < detail->facet_count[side]; i++)
        try_facet(ray, &ray->level->facets[detail_first_facet(detail, side) + i]);
    try_detail(ray, detail->links.child[!side]);
}

static void try_cell(RayCast *ray, const Cell *cell)
{
    const Level *level = ray->level;
    try_detail(ray, cell->detail);
    for (uint32_t i = 0; i < cell->wall_count; i++)
        try_facet(ray, &level->facets[level->walls[cell->first_wall + i].facet]);
}

/* Tries the cells that the ray is in from `start` to `end`, nearest first. */
static void try_cells(RayCast *ray, int32_t child, Fixed16 start, Fixed16 end)
{
    if (child == NO_NODE || start - SEAM > int_min(end, ray->aim.length))
        return;
    if (child < 0) {
        try_cell(ray, &ray->level->cells[cell_child(child)]);
        return;
    }
    const BspNode *node = &ray->level->bsp_nodes[child];
    int side;
    Fixed16 length = crossing(ray, &node->plane, &side);
    try_cells(ray, node->links.child[side], start, int_min(end, length));
    try_cells(ray, node->links.child[!side], int_max(start, length), end);
}

RayHit ray_cast(const Level *level, const MoverPose *mover_poses, Ray line)
{
    RayCast ray = {level, line, .aim.length = line.length};
    try_cells(&ray, 0, 0, line.length);
    Box path =
        box_stretch((Box){line.from, line.from}, vector_scale(line.direction, ray.aim.length, 30));
    for (uint32_t i = 0; mover_poses && i < level->mover_count; i++) {
        if (!box_overlaps(&mover_poses[i].bounds, &path))
            continue;
        ray.offset = mover_poses[i].offset;
        for (int axis = 0; axis < 3; axis++)
            ray.line.from.axis[axis] =
                wide_saturate((int64_t)line.from.axis[axis] - ray.offset.axis[axis]);
        if (check_position(ray.line.from))
            try_detail(&ray, level->movers[i].detail);
    }
    return ray.aim;
}
