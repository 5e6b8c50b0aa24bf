#include "data/import/quake/bsp/decompile.h"

#include "data/import/quake/bsp/clip_brushes.h"
#include "data/import/scene/brush.h"

/* How thick the rock around the outermost faces is made. */
enum { MARGIN = 32 };

typedef struct Rebuilder {
    LeafFinder *finder;
    const BspModel *model;
    bool keeps_light;
    MapBrush *brushes;
} Rebuilder;

static bool is_world(const Rebuilder *rebuilder)
{
    return rebuilder->model == rebuilder->finder->bsp->models;
}

static bool is_liquid(Filling filling)
{
    return filling != FILLING_AIR && !filling_is_solid(filling);
}

/* These consume `polygon`. */
static MapSide plain_side(const Linear *plane, Polygon polygon, const char *texture)
{
    MapSide side = {.plane = *plane, .polygon = polygon, .has_axes = true, .scale = {1, 1}};
    memcpy(side.texture, texture, strlen(texture));
    return side;
}

static MapSide side_of_face(const Rebuilder *rebuilder, const Linear *plane, Polygon polygon,
                            const BspFace *face)
{
    MapSide side = plain_side(plane, polygon, face->mapping->texture);
    for (int i = 0; i < 2; i++) {
        side.axes[i] = face->mapping->axes[i].gradient;
        side.shift[i] = face->mapping->axes[i].offset;
    }
    if (rebuilder->keeps_light)
        side.stored_lightmap = (int)(face - rebuilder->finder->bsp->faces) + 1;
    return side;
}

/* Upright on the polygon's edge that starts at `corner`, and facing out. */
static bool edge_plane(const Polygon *polygon, int corner, Point normal, Linear *plane)
{
    Point from = polygon->points[corner], to = polygon->points[(corner + 1) % polygon->count];
    Point outward = point_cross(point_subtract(to, from), normal);
    *plane = (Linear){point_unit(outward), -point_dot(point_unit(outward), from)};
    return point_length(outward) > BSP_TOLERANCE;
}

/* Of the edges of two convex scraps, one has them on its two sides. The first is behind it. */
static Linear plane_between(const Scrap *const pair[2], Point normal)
{
    Linear best = {0};
    double widest = -INFINITY;
    for (int own = 0; own < 2; own++) {
        for (int i = 0; i < pair[own]->polygon.count; i++) {
            Linear plane;
            if (!edge_plane(&pair[own]->polygon, i, normal, &plane))
                continue;
            double gap = polygon_distances(&pair[!own]->polygon, &plane).low -
                         polygon_distances(&pair[own]->polygon, &plane).high;
            if (gap > widest) {
                widest = gap;
                best = own ? linear_negate(plane) : plane;
            }
        }
    }
    return best;
}

static const Scrap *first_unlike(const Rebuilder *rebuilder, const Scrap **scraps)
{
    FOR_EACH (scrap, scraps) {
        const BspFace *a = scraps[0]->face, *b = (*scrap)->face;
        if (rebuilder->keeps_light ? a != b : a->mapping != b->mapping)
            return *scrap;
    }
    return NULL;
}

/* Consumes `polygon` and `scraps`. It cuts until all the scraps on a piece look alike. */
static void share_out(Rebuilder *rebuilder, MapBrush *brush, const Linear *plane, Polygon polygon,
                      const Scrap **scraps)
{
    const Scrap *const pair[2] = {scraps[0], first_unlike(rebuilder, scraps)};
    leaves_count_work(rebuilder->finder, (long)COUNT(scraps) * polygon.count);
    if (!pair[1] || !polygon.count || rebuilder->finder->gave_up) {
        if (polygon.count)
            arrput(brush->sides, side_of_face(rebuilder, plane, polygon, pair[0]->face));
        arrfree(scraps);
        return;
    }
    Linear cut = plane_between(pair, plane->gradient);
    const Scrap **behind = NULL, **in_front = NULL;
    FOR_EACH (scrap, scraps) {
        DistanceRange span = polygon_distances(&(*scrap)->polygon, &cut);
        if (*scrap == pair[0] || (*scrap != pair[1] && span.low < -BSP_TOLERANCE))
            arrput(behind, *scrap);
        if (*scrap == pair[1] || (*scrap != pair[0] && span.high > BSP_TOLERANCE))
            arrput(in_front, *scrap);
    }
    arrfree(scraps);
    Polygon front, back;
    polygon_split(polygon, &cut, &front, &back);
    share_out(rebuilder, brush, plane, back, behind);
    share_out(rebuilder, brush, plane, front, in_front);
}

/* Those that lie in `plane`, and look the way it does. */
static const Scrap **scraps_in(const Leaf *leaf, const Linear *plane)
{
    const Scrap **scraps = NULL;
    FOR_EACH (scrap, leaf->scraps) {
        DistanceRange span = polygon_distances(&scrap->polygon, plane);
        bool belongs = !is_liquid(leaf->filling) || scrap->face->mapping->texture[0] == '*';
        if (belongs && point_dot(scrap->face->plane.gradient, plane->gradient) > 0.99 &&
            fmax(-span.low, span.high) < 2 * BSP_TOLERANCE)
            arrput(scraps, scrap);
    }
    return scraps;
}

/* A solid leaf can be seen through if it shows a fence, or if it shows nothing and has faces that
 * look into it. */
static BrushRole role_of(const Leaf *leaf, const MapBrush *brush, bool shows_faces)
{
    bool is_clear = false;
    FOR_EACH (side, brush->sides) {
        Linear inward = linear_negate(side->plane);
        const Scrap **looking_in = shows_faces ? NULL : scraps_in(leaf, &inward);
        is_clear |= side->texture[0] == '{' || looking_in;
        arrfree(looking_in);
    }
    return is_clear && leaf->filling == FILLING_SOLID ? ROLE_FENCE : ROLE_STRUCTURE;
}

static const char *bare_texture(Filling filling)
{
    return filling == FILLING_WATER   ? "*waterskip"
           : filling == FILLING_SLIME ? "*slimeskip"
           : filling == FILLING_LAVA  ? "*lavaskip"
                                      : "skip";
}

static void add_leaf(Rebuilder *rebuilder, const Leaf *leaf)
{
    MapBrush brush = {.is_compiled = true};
    bool shows_faces = false;
    FOR_EACH (side, leaf->volume.sides) {
        Polygon polygon = polygon_copy(side->polygon.points, side->polygon.count);
        const Scrap **scraps = scraps_in(leaf, &side->plane);
        shows_faces |= scraps != NULL;
        if (scraps)
            share_out(rebuilder, &brush, &side->plane, polygon, scraps);
        else
            arrput(brush.sides, plain_side(&side->plane, polygon, bare_texture(leaf->filling)));
    }
    brush.role = is_liquid(leaf->filling) && is_world(rebuilder)
                     ? ROLE_LIQUID
                     : role_of(leaf, &brush, shows_faces);
    arrput(rebuilder->brushes, brush);
}

/* Whether it is the side of no leaf, as an illusion or the inside of a fence is. */
static bool is_loose(const Rebuilder *rebuilder, const BspFace *face)
{
    const double step = 0.02;
    const Bsp *bsp = rebuilder->finder->bsp;
    Point centre = polygon_centre(&face->polygon), normal = face->plane.gradient;
    centre = point_along(centre, normal, -linear_at(&face->plane, centre));
    Filling behind = leaves_filling_at(bsp, rebuilder->model, point_along(centre, normal, -step));
    Filling before = leaves_filling_at(bsp, rebuilder->model, point_along(centre, normal, step));
    bool is_wet = face->mapping->texture[0] == '*' && (is_liquid(behind) || is_liquid(before));
    return !filling_is_solid(behind) && !is_wet;
}

/* Exactly flat and convex, as the file's corners are not. */
static Polygon true_polygon(const BspFace *face)
{
    Polygon polygon = polygon_of_plane(&face->plane);
    for (int i = 0; i < face->polygon.count; i++) {
        Linear edge;
        if (edge_plane(&face->polygon, i, face->plane.gradient, &edge) &&
            polygon_distances(&face->polygon, &edge).high < BSP_TOLERANCE &&
            polygon_distances(&polygon, &edge).high > BSP_TOLERANCE)
            polygon_clip(&polygon, &edge);
    }
    Bounds own = bounds_empty();
    polygon_include(&face->polygon, &own);
    own = bounds_within(bounds_grow(own, BSP_TOLERANCE), LEVEL_EXTENT - 1);
    for (int i = 0; i < BOUNDS_SIDES; i++) {
        Linear side = bounds_side(&own, i);
        polygon_clip(&polygon, &side);
    }
    return polygon;
}

static void add_loose_face(Rebuilder *rebuilder, const BspFace *face)
{
    Polygon polygon = true_polygon(face);
    if (!polygon.count)
        return;
    MapBrush brush = {.is_compiled = true, .role = ROLE_DECOR};
    arrput(brush.sides, side_of_face(rebuilder, &face->plane, polygon, face));
    arrput(rebuilder->brushes, brush);
}

static void add_clips(Rebuilder *rebuilder, LeafFinder *finder, const Bounds *box,
                      const Leaf *leaves)
{
    SceneBrush *clips = bsp_clips_find(finder, rebuilder->model, box, leaves);
    FOR_EACH (clip, clips) {
        MapBrush brush = {.is_compiled = true, .role = ROLE_CLIP};
        FOR_EACH (side, clip->sides)
            arrput(brush.sides, plain_side(&side->plane, side->polygon, "clip"));
        arrfree(clip->sides);
        arrput(rebuilder->brushes, brush);
    }
    arrfree(clips);
}

static Bounds box_around(const Bsp *bsp, const BspModel *model)
{
    Bounds box = bounds_empty();
    if (scene_bounds_fit(&model->bounds))
        bounds_join(&box, &model->bounds);
    for (int i = 0; i < model->face_count; i++)
        polygon_include(&bsp->faces[model->first_face + i].polygon, &box);
    return bounds_within(bounds_grow(box, MARGIN), LEVEL_EXTENT - 2);
}

MapBrush *bsp_brushes(LeafFinder *finder, LeafFinder *clip_finder, const BspModel *model,
                      bool keeps_light)
{
    Rebuilder rebuilder = {finder, model, keeps_light, NULL};
    Bounds box = box_around(finder->bsp, model);
    Leaf *leaves = leaves_find(finder, model, HULL_SEEN, &box, true);
    FOR_EACH (leaf, leaves)
        if (leaf->filling != FILLING_AIR)
            add_leaf(&rebuilder, leaf);
    for (int i = 0; i < model->face_count; i++) {
        const BspFace *face = &finder->bsp->faces[model->first_face + i];
        if (face->polygon.count && is_loose(&rebuilder, face))
            add_loose_face(&rebuilder, face);
    }
    add_clips(&rebuilder, clip_finder, &box, leaves);
    leaves_free(leaves);
    return rebuilder.brushes;
}
