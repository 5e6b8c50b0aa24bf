#include "data/import/quake/entities/surface_lights.h"

#include <strings.h>

/* ericw-tools puts a lamp on each tile of each face, and a Quake face is at most 240 texels wide.
 * Levels are tuned to that many lamps. */
enum { SPACING = 128, THINNEST_TILE = 8, WIDEST_FACE = 240, FACE_STEP = 224 };

/* Whether `point` is inside a solid, or inside more of the owner's liquid. A side is hidden there,
 * and gives no light. */
static bool is_covered(const Scene *scene, const SceneBrush *owner, Point point)
{
    FOR_EACH (brush, scene->brushes) {
        bool covers = brush->role == ROLE_STRUCTURE || brush->role == ROLE_DETAIL ||
                      (brush->role == ROLE_LIQUID && owner->role == ROLE_LIQUID);
        if (covers && brush->mover == owner->mover && scene_brush_contains(brush, point))
            return true;
    }
    return false;
}

/* Finds a plane of the world's grid that passes well inside `polygon`. */
static bool find_grid_cut(const Polygon *polygon, Linear *cut)
{
    Bounds bounds = bounds_empty();
    polygon_include(polygon, &bounds);
    for (int i = 0; i < 3; i++) {
        double low = bounds.low.axis[i], high = bounds.high.axis[i];
        double middle = SPACING * floor((low + high) / (2 * SPACING) + 0.5);
        if (middle - low >= THINNEST_TILE && high - middle >= THINNEST_TILE) {
            *cut = (Linear){.offset = -middle};
            cut->gradient.axis[i] = 1;
            return true;
        }
    }
    return false;
}

/* Finds a plane that splits a polygon which is too wide for one Quake face. */
static bool find_face_cut(const Polygon *polygon, const SceneSide *side, Linear *cut)
{
    for (int axis = 0; axis < 2; axis++) {
        Point direction = point_unit(side->mapping[axis].gradient);
        double low = INFINITY, high = -INFINITY;
        for (int i = 0; i < polygon->count; i++) {
            low = fmin(low, point_dot(direction, polygon->points[i]));
            high = fmax(high, point_dot(direction, polygon->points[i]));
        }
        double texel = fmax(1 / point_length(side->mapping[axis].gradient), 1); /* in units */
        if (high - low > WIDEST_FACE * texel) {
            *cut = (Linear){direction, -low - FACE_STEP * texel};
            return true;
        }
    }
    return false;
}

/* Cuts `polygon` into tiles, and adds their centres. Consumes `polygon`. */
static void add_tile_centres(Point **centres, const SceneSide *side, Polygon polygon)
{
    Linear cut;
    if (find_face_cut(&polygon, side, &cut) || find_grid_cut(&polygon, &cut)) {
        Polygon front, back;
        polygon_split(polygon, &cut, &front, &back);
        add_tile_centres(centres, side, front);
        add_tile_centres(centres, side, back);
        return;
    }
    arrput(*centres, polygon_centre(&polygon));
    polygon_free(&polygon);
}

static void add_to_side(Scene *scene, const SceneBrush *brush, const SceneSide *side,
                        const SurfaceLightKeys *light, SceneLamp *lamp)
{
    Point normal = side->plane.gradient, *centres = NULL;
    add_tile_centres(&centres, side, polygon_copy(side->polygon.points, side->polygon.count));
    if (light->aims_outward)
        lamp->aim = normal;
    FOR_EACH (centre, centres) {
        if (is_covered(scene, brush, point_along(*centre, normal, 0.5)))
            continue;
        lamp->position = point_along(*centre, normal, light->height);
        arrput(scene->lamps, *lamp);
        lamp->is_copy = true;
    }
    arrfree(centres);
}

void surface_lights_add(Scene *scene, const SurfaceLightKeys *light, SceneLamp lamp)
{
    lamp.name = NULL;
    FOR_EACH (brush, scene->brushes)
        FOR_EACH (side, brush->sides) {
            bool is_textured = side->kind == SIDE_KIND_LIT || side->kind == SIDE_KIND_UNSHADED;
            if (is_textured && COUNT(scene->lamps) <= SCENE_LAMP_LIMIT &&
                strcasecmp(scene->textures[side->texture].name, light->texture) == 0)
                add_to_side(scene, brush, side, light, &lamp);
        }
}
