#include "data/bake/cells/surface_layout.h"

#include "data/import/textures/textures.h"

enum {
    SAMPLE_SPACING = 16, /* default units between light samples */
    /* light_shift of unshaded surfaces: fine enough for the colours of the sky. */
    UNSHADED_SHIFT = 5,
};

/* A face may overhang its rectangle by this many texels, to save a whole row of samples. */
#define OVERHANG 0.02

/* How texels and light samples lie in one plane. The samples are on a grid that starts at the
 * texture's origin, so the surfaces of one wall agree along their edges. */
typedef struct SurfaceLayout {
    Linear mapping[2]; /* position to texel u and v; the gradients lie in the plane */
    double density;
    int light_shift;
} SurfaceLayout;

/* A side's texture mapping on one axis, with its gradient projected into the face's plane. It gives
 * the same texels on the face. */
static Linear flattened_mapping(const Face *face, int axis)
{
    Linear mapping = face->side->mapping[axis];
    double outward = point_dot(mapping.gradient, face->plane.gradient);
    return (Linear){point_along(mapping.gradient, face->plane.gradient, -outward),
                    mapping.offset - outward * face->plane.offset};
}

bool surface_layout_stretches_texture(const Face *face)
{
    return face->side->kind != SIDE_KIND_SKY &&
           fmax(point_length(flattened_mapping(face, 0).gradient),
                point_length(flattened_mapping(face, 1).gradient)) > DENSITY_MOST;
}

static SurfaceLayout layout_of(const Face *face, double spacing)
{
    SurfaceLayout layout = {.light_shift = UNSHADED_SHIFT};
    for (int axis = 0; axis < 2; axis++) {
        Linear mapping = flattened_mapping(face, axis);
        double density = point_length(mapping.gradient);
        double shrink = fmin(1, DENSITY_MOST / density);
        layout.mapping[axis] =
            (Linear){point_scale(mapping.gradient, shrink), fmod(mapping.offset * shrink, 1e9)};
        layout.density = fmax(layout.density, density * shrink);
    }
    double texels_an_area =
        point_length(point_cross(layout.mapping[0].gradient, layout.mapping[1].gradient));
    if (face->side->kind == SIDE_KIND_LIT)
        layout.light_shift = (int)fmin(
            fmax(round(log2(spacing * sqrt(texels_an_area))), LIGHT_SHIFT_LEAST), LIGHT_SHIFT_MOST);
    return layout;
}

/* The texels that `polygon` spans along one axis, out to the grid of light samples. */
typedef struct TexelRange {
    double first, size;
} TexelRange;

static TexelRange texel_range_of(const Polygon *polygon, const SurfaceLayout *layout, int axis)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (int i = 0; i < polygon->count; i++) {
        low = fmin(low, linear_at(&layout->mapping[axis], polygon->points[i]));
        high = fmax(high, linear_at(&layout->mapping[axis], polygon->points[i]));
    }
    double grid = 1 << layout->light_shift;
    double first = floor((low + OVERHANG) / grid) * grid;
    return (TexelRange){first, fmax(grid, ceil((high - OVERHANG) / grid) * grid - first)};
}

static uint16_t wrap(double texel, int size)
{
    return (uint16_t)(texel - floor(texel / size) * size);
}

static BakeSurface bake_surface_of(const Face *face)
{
    return (BakeSurface){.polygon = polygon_copy(face->polygon.points, face->polygon.count),
                         .plane = face->plane,
                         .side = face->side,
                         .sector_light = face->side->sector_light,
                         .brush = face->brush};
}

static void add(Draft *draft, Surface surface, BakeSurface bake_surface, Face face, Face **pieces)
{
    surface.normal = point_fixed(face.plane.gradient, 30);
    face.surface = COUNT(draft->surfaces);
    arrput(draft->surfaces, surface);
    arrput(draft->bake_surfaces, bake_surface);
    arrput(*pieces, face);
}

static void add_rectangle(Draft *draft, const Scene *scene, Face face, const SurfaceLayout *layout,
                          const TexelRange range[2], Face **pieces)
{
    const SceneTexture *texture = &scene->textures[face.side->texture];
    Point anchor = polygon_centre(&face.polygon);
    Surface surface = {.anchor = point_fixed(anchor, 16),
                       .density = (Fixed16)lrint(layout->density * FIXED16_ONE),
                       .texture = (uint16_t)face.side->texture,
                       .texel_x = wrap(range[0].first, texture->width),
                       .texel_y = wrap(range[1].first, texture->height),
                       .width = (uint16_t)range[0].size,
                       .height = (uint16_t)range[1].size,
                       .light_shift = (uint8_t)layout->light_shift,
                       .kind = face.side->kind == SIDE_KIND_LIT ? SURFACE_LIT : SURFACE_UNSHADED};
    BrushRole role = face.brush < 0 ? ROLE_STRUCTURE : scene->brushes[face.brush].role;
    if (role == ROLE_LIQUID)
        surface.transparency = (uint16_t)lrint(256 * texture->transparency);
    surface.has_holes = (role == ROLE_FENCE || role == ROLE_DECOR) && texture_has_holes(texture);
    BakeSurface bake_surface = bake_surface_of(&face);
    bake_surface.corner = anchor;
    for (int axis = 0; axis < 2; axis++) {
        const Linear *mapping = &layout->mapping[axis];
        double texel = linear_at(mapping, anchor) - range[axis].first;
        surface.axis[axis] = point_fixed(mapping->gradient, 24);
        surface.anchor_texel[axis] = (Fixed16)lrint(texel * FIXED16_ONE);

        /* One texel along this axis is a move that leaves the other coordinate alone. */
        Point direction = point_cross(layout->mapping[!axis].gradient, face.plane.gradient);
        Point one_texel = point_scale(direction, 1 / point_dot(direction, mapping->gradient));
        bake_surface.step[axis] = point_scale(one_texel, 1 << layout->light_shift);
        bake_surface.corner = point_along(bake_surface.corner, one_texel, -texel);
    }
    add(draft, surface, bake_surface, face, pieces);
}

/* Where to split a face that is too large: a line of the sample grid that leaves neither side
 * needing more rectangles than it must. */
static Linear cutting_plane(const SurfaceLayout *layout, int axis, TexelRange range)
{
    double grid = 1 << layout->light_shift;
    double rectangles = ceil(range.size / SURFACE_SIZE_LIMIT);
    double cut = range.first + floor(rectangles / 2) * ceil(range.size / rectangles / grid) * grid;
    const Linear *mapping = &layout->mapping[axis];
    double density = point_length(mapping->gradient);
    return (Linear){point_scale(mapping->gradient, 1 / density), (mapping->offset - cut) / density};
}

static void lay(Draft *draft, const Scene *scene, Face face, const SurfaceLayout *layout,
                Face **pieces)
{
    if (COUNT(draft->surfaces) >= SURFACE_LIMIT || face.polygon.count == 0) {
        polygon_free(&face.polygon);
        return;
    }
    TexelRange range[2] = {texel_range_of(&face.polygon, layout, 0),
                           texel_range_of(&face.polygon, layout, 1)};
    int axis = range[1].size > range[0].size;
    if (range[axis].size <= SURFACE_SIZE_LIMIT) {
        add_rectangle(draft, scene, face, layout, range, pieces);
        return;
    }
    Linear plane = cutting_plane(layout, axis, range[axis]);
    Face other = face;
    polygon_split(face.polygon, &plane, &other.polygon, &face.polygon);
    lay(draft, scene, face, layout, pieces);
    lay(draft, scene, other, layout, pieces);
}

void surface_layout_add(Draft *draft, const Scene *scene, Face face, Face **pieces)
{
    if (face.side->kind == SIDE_KIND_SKY) {
        add(draft, (Surface){.kind = SURFACE_SKY}, bake_surface_of(&face), face, pieces);
        return;
    }
    double own = face.brush < 0 ? 0 : scene->brushes[face.brush].shading.spacing;
    SurfaceLayout layout =
        layout_of(&face, (own > 0 ? own : SAMPLE_SPACING) * (1 + scene->lighting.is_coarse));
    lay(draft, scene, face, &layout, pieces);
}
