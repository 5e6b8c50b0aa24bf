#include "data/import/quake/bsp/decompile.h"

#include "data/import/quake/bsp/clip_brushes.h"
#include "data/import/scene/brush.h"

/* The thickness, in units, of the solid that is kept around the outermost faces. */
enum { MARGIN = 32 };

_Static_assert((int)WAD_NAME_SIZE < (int)MAP_NAME_SIZE, "a texture's name fits a MapSide");

typedef struct Decompiler {
    LeafFinder *finder;
    const BspModel *model;
    bool keeps_lightmaps;
    MapBrush *brushes;
} Decompiler;

static bool is_world(const Decompiler *decompiler)
{
    return decompiler->model == decompiler->finder->bsp->models;
}

static bool is_liquid(BspContents contents)
{
    return contents != BSP_CONTENTS_EMPTY && !contents_are_solid(contents);
}

/* plain_side() and side_of_face() consume `polygon`. */
static MapSide plain_side(const Linear *plane, Polygon polygon, const char *texture)
{
    MapSide side = {.plane = *plane, .polygon = polygon, .has_axes = true, .scale = {1, 1}};
    memcpy(side.texture, texture, strlen(texture));
    return side;
}

static MapSide side_of_face(const Decompiler *decompiler, const Linear *plane, Polygon polygon,
                            const BspFace *face)
{
    MapSide side = plain_side(plane, polygon, face->texinfo->texture);
    for (int i = 0; i < 2; i++) {
        side.axes[i] = face->texinfo->axes[i].gradient;
        side.shift[i] = face->texinfo->axes[i].offset;
    }
    if (decompiler->keeps_lightmaps)
        side.stored_lightmap = (int)(face - decompiler->finder->bsp->faces) + 1;
    return side;
}

/* The outward plane through the edge that starts at `corner`, perpendicular to the polygon. Returns
 * false if the edge is too short. */
static bool edge_plane(const Polygon *polygon, int corner, Point normal, Linear *plane)
{
    Point from = polygon->points[corner], to = polygon->points[(corner + 1) % polygon->count];
    Point outward = point_cross(point_subtract(to, from), normal);
    *plane = (Linear){point_unit(outward), -point_dot(point_unit(outward), from)};
    return point_length(outward) > BSP_TOLERANCE;
}

/* A plane that separates two coplanar convex fragments, with the first behind it. One of their
 * edges always gives such a plane. */
static Linear plane_between(const FaceFragment *const pair[2], Point normal)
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

static const FaceFragment *first_unlike(const Decompiler *decompiler,
                                        const FaceFragment **fragments)
{
    FOR_EACH (fragment, fragments) {
        const BspFace *a = fragments[0]->face, *b = (*fragment)->face;
        if (decompiler->keeps_lightmaps ? a != b : a->texinfo != b->texinfo)
            return *fragment;
    }
    return NULL;
}

/* Splits a leaf's side until all the fragments on each piece share a texinfo, or a face if
 * lightmaps are kept, and adds the pieces to `brush`. Consumes `polygon` and `fragments`. */
static void split_side_by_faces(Decompiler *decompiler, MapBrush *brush, const Linear *plane,
                                Polygon polygon, const FaceFragment **fragments)
{
    const FaceFragment *const pair[2] = {fragments[0], first_unlike(decompiler, fragments)};
    leaves_count_work(decompiler->finder, (long)COUNT(fragments) * polygon.count);
    if (!pair[1] || !polygon.count || decompiler->finder->gave_up) {
        if (polygon.count)
            arrput(brush->sides, side_of_face(decompiler, plane, polygon, pair[0]->face));
        arrfree(fragments);
        return;
    }
    Linear cut = plane_between(pair, plane->gradient);
    const FaceFragment **behind = NULL, **in_front = NULL;
    FOR_EACH (fragment, fragments) {
        DistanceRange range = polygon_distances(&(*fragment)->polygon, &cut);
        if (*fragment == pair[0] || (*fragment != pair[1] && range.low < -BSP_TOLERANCE))
            arrput(behind, *fragment);
        if (*fragment == pair[1] || (*fragment != pair[0] && range.high > BSP_TOLERANCE))
            arrput(in_front, *fragment);
    }
    arrfree(fragments);
    Polygon front, back;
    polygon_split(polygon, &cut, &front, &back);
    split_side_by_faces(decompiler, brush, plane, back, behind);
    split_side_by_faces(decompiler, brush, plane, front, in_front);
}

/* The leaf's fragments that lie in `plane` and face the same way. */
static const FaceFragment **fragments_in(const BspLeaf *leaf, const Linear *plane)
{
    const FaceFragment **fragments = NULL;
    FOR_EACH (fragment, leaf->fragments) {
        DistanceRange range = polygon_distances(&fragment->polygon, plane);
        bool belongs = !is_liquid(leaf->contents) || fragment->face->texinfo->texture[0] == '*';
        if (belongs && point_dot(fragment->face->plane.gradient, plane->gradient) > 0.99 &&
            fmax(-range.low, range.high) < 2 * BSP_TOLERANCE)
            arrput(fragments, fragment);
    }
    return fragments;
}

/* A solid leaf can be seen through if it has a fence texture, or if its only faces point into
 * it. */
static BrushRole role_of(const BspLeaf *leaf, const MapBrush *brush, bool shows_faces)
{
    bool is_clear = false;
    FOR_EACH (side, brush->sides) {
        Linear inward = linear_negate(side->plane);
        const FaceFragment **looking_in = shows_faces ? NULL : fragments_in(leaf, &inward);
        is_clear |= side->texture[0] == '{' || looking_in;
        arrfree(looking_in);
    }
    return is_clear && leaf->contents == BSP_CONTENTS_SOLID ? ROLE_FENCE : ROLE_STRUCTURE;
}

static const char *hidden_texture(BspContents contents)
{
    return contents == BSP_CONTENTS_WATER   ? "*waterskip"
           : contents == BSP_CONTENTS_SLIME ? "*slimeskip"
           : contents == BSP_CONTENTS_LAVA  ? "*lavaskip"
                                            : "skip";
}

static void add_leaf(Decompiler *decompiler, const BspLeaf *leaf)
{
    MapBrush brush = {.is_compiled = true};
    bool shows_faces = false;
    FOR_EACH (side, leaf->volume.sides) {
        Polygon polygon = polygon_copy(side->polygon.points, side->polygon.count);
        const FaceFragment **fragments = fragments_in(leaf, &side->plane);
        shows_faces |= fragments != NULL;
        if (fragments)
            split_side_by_faces(decompiler, &brush, &side->plane, polygon, fragments);
        else
            arrput(brush.sides, plain_side(&side->plane, polygon, hidden_texture(leaf->contents)));
    }
    brush.role = is_liquid(leaf->contents) && is_world(decompiler)
                     ? ROLE_LIQUID
                     : role_of(leaf, &brush, shows_faces);
    arrput(decompiler->brushes, brush);
}

/* Whether a face bounds no solid or liquid leaf, as with illusionary detail or the inside of a
 * fence. */
static bool is_loose(const Decompiler *decompiler, const BspFace *face)
{
    const double step = 0.02;
    const Bsp *bsp = decompiler->finder->bsp;
    Point centre = polygon_centre(&face->polygon), normal = face->plane.gradient;
    centre = point_along(centre, normal, -linear_at(&face->plane, centre));
    BspContents behind =
        leaves_contents_at(bsp, decompiler->model, point_along(centre, normal, -step));
    BspContents in_front =
        leaves_contents_at(bsp, decompiler->model, point_along(centre, normal, step));
    bool is_liquid_surface =
        face->texinfo->texture[0] == '*' && (is_liquid(behind) || is_liquid(in_front));
    return !contents_are_solid(behind) && !is_liquid_surface;
}

/* A face's polygon, rebuilt to be exactly flat and convex, since the file's vertices are
 * rounded. */
static Polygon exact_polygon(const BspFace *face)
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

static void add_loose_face(Decompiler *decompiler, const BspFace *face)
{
    Polygon polygon = exact_polygon(face);
    if (!polygon.count)
        return;
    MapBrush brush = {.is_compiled = true, .role = ROLE_DECOR};
    arrput(brush.sides, side_of_face(decompiler, &face->plane, polygon, face));
    arrput(decompiler->brushes, brush);
}

static void add_clips(Decompiler *decompiler, LeafFinder *finder, const Bounds *box,
                      const BspLeaf *leaves)
{
    SceneBrush *clips = bsp_find_clip_brushes(finder, decompiler->model, box, leaves);
    FOR_EACH (clip, clips) {
        MapBrush brush = {.is_compiled = true, .role = ROLE_CLIP};
        FOR_EACH (side, clip->sides)
            arrput(brush.sides, plain_side(&side->plane, side->polygon, "clip"));
        arrfree(clip->sides);
        arrput(decompiler->brushes, brush);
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

MapBrush *bsp_decompile(LeafFinder *finder, LeafFinder *clip_finder, const BspModel *model,
                        bool keeps_lightmaps)
{
    Decompiler decompiler = {finder, model, keeps_lightmaps, NULL};
    Bounds box = box_around(finder->bsp, model);
    BspLeaf *leaves = leaves_find(finder, model, HULL_POINT, &box, true);
    FOR_EACH (leaf, leaves)
        if (leaf->contents != BSP_CONTENTS_EMPTY)
            add_leaf(&decompiler, leaf);
    for (int i = 0; i < model->face_count; i++) {
        const BspFace *face = &finder->bsp->faces[model->first_face + i];
        if (face->polygon.count && is_loose(&decompiler, face))
            add_loose_face(&decompiler, face);
    }
    add_clips(&decompiler, clip_finder, &box, leaves);
    leaves_free(leaves);
    return decompiler.brushes;
}
