#include "data/import/glowing_sides.h"

#include <strings.h>

enum { SPACING = 128, THINNEST_TILE = 8 };

/* A side that lies against rock, or against more of its own liquid, is not there to glow. */
static bool is_covered(const Scene *scene, const SceneBrush *owner, Point point)
{
    FOR_EACH (brush, scene->brushes) {
        bool covers = brush->role == ROLE_STRUCTURE || brush->role == ROLE_DETAIL ||
                      (brush->role == ROLE_LIQUID && owner->role == ROLE_LIQUID);
        if (covers && brush->mover == owner->mover && scene_brush_holds(brush, point))
            return true;
    }
    return false;
}

/* Finds a plane of the world's grid that passes well inside `polygon`. */
static bool find_cut(const Polygon *polygon, Linear *cut)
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

/* Consumes `polygon`. */
static void add_tile_centres(Point **centres, Polygon polygon)
{
    Linear cut;
    if (find_cut(&polygon, &cut)) {
        Polygon front, back;
        polygon_split(polygon, &cut, &front, &back);
        add_tile_centres(centres, front);
        add_tile_centres(centres, back);
        return;
    }
    arrput(*centres, polygon_centre(&polygon));
    polygon_free(&polygon);
}

static void add_to_side(Scene *scene, const SceneBrush *brush, const SceneSide *side,
                        const GlowingSides *glow, SceneLamp *lamp)
{
    Point normal = side->plane.gradient, *centres = NULL;
    add_tile_centres(&centres, polygon_copy(side->polygon.points, side->polygon.count));
    if (glow->aims_outward)
        lamp->aim = normal;
    FOR_EACH (centre, centres) {
        if (is_covered(scene, brush, point_along(*centre, normal, 0.5)))
            continue;
        lamp->position = point_along(*centre, normal, glow->height);
        arrput(scene->lamps, *lamp);
        lamp->is_copy = true;
    }
    arrfree(centres);
}

void glowing_sides_add(Scene *scene, const GlowingSides *glow, SceneLamp lamp)
{
    lamp.name = NULL;
    FOR_EACH (brush, scene->brushes)
        FOR_EACH (side, brush->sides) {
            bool is_textured = side->look == LOOK_LIT || side->look == LOOK_UNSHADED;
            if (is_textured && COUNT(scene->lamps) <= SCENE_LAMP_LIMIT &&
                strcasecmp(scene->textures[side->texture].name, glow->texture) == 0)
                add_to_side(scene, brush, side, glow, &lamp);
        }
}
