#include "data/import/quake/bsp/clip_brushes.h"

#include <stdlib.h>

#include "data/import/scene/bevels.h"
#include "data/import/scene/brush.h"

/* The box by which compilers grow the solids of hull 1. */
static const Bounds PLAYER = {{{-16, -16, -24}}, {{16, 16, 32}}};

/* The volume that the player's box sweeps while its origin stays in one open leaf of hull 1: their
 * Minkowski sum, grown by BSP_TOLERANCE. */
typedef struct SweptVolume {
    Bounds bounds;
    Linear *planes;
    double size;
    int order;
} SweptVolume;

static Bounds grown_by_player(Bounds bounds, double slack)
{
    bounds = (Bounds){point_add(bounds.low, PLAYER.low), point_add(bounds.high, PLAYER.high)};
    return bounds_grow(bounds, slack);
}

/* The point of the player's box that is farthest along `direction`. If an edge or a side is
 * farthest, its middle. */
static Point support_point(Point direction)
{
    Point point;
    for (int i = 0; i < 3; i++) {
        double low = PLAYER.low.axis[i], high = PLAYER.high.axis[i];
        point.axis[i] = fabs(direction.axis[i]) < 1e-6 ? (low + high) / 2
                        : direction.axis[i] > 0        ? high
                                                       : low;
    }
    return point;
}

static SweptVolume swept_volume_of(const SceneBrush *volume, int order)
{
    SweptVolume swept = {grown_by_player(volume->bounds, BSP_TOLERANCE), bevels_of_brush(volume),
                         .order = order};
    FOR_EACH (plane, swept.planes)
        plane->offset -= point_dot(plane->gradient, support_point(plane->gradient)) + BSP_TOLERANCE;
    for (int i = 0; i < BOUNDS_SIDES; i++)
        arrins(swept.planes, 0, bounds_side(&swept.bounds, i));
    Point size = point_subtract(swept.bounds.high, swept.bounds.low);
    swept.size = size.x * size.y * size.z;
    return swept;
}

static int compare_swept_volumes(const void *first, const void *second)
{
    const SweptVolume *a = first, *b = second;
    return a->size != b->size ? (a->size < b->size) - (a->size > b->size) : a->order - b->order;
}

/* Sorted with the largest first, since subtracting those first leaves the fewest pieces. */
static SweptVolume *find_swept_volumes(LeafFinder *finder, const BspModel *model, const Bounds *box)
{
    Bounds grown = bounds_grow(*box, PLAYER.high.z);
    BspLeaf *leaves = leaves_find(finder, model, HULL_PLAYER, &grown, false);
    SweptVolume *swept_volumes = NULL;
    FOR_EACH (leaf, leaves)
        if (!contents_are_solid(leaf->contents))
            arrput(swept_volumes, swept_volume_of(&leaf->volume, (int)(leaf - leaves)));
    leaves_free(leaves);
    if (swept_volumes)
        qsort(swept_volumes, COUNT(swept_volumes), sizeof *swept_volumes, compare_swept_volumes);
    return swept_volumes;
}

static bool overlaps(const SceneBrush *piece, const SweptVolume *swept)
{
    if (!bounds_near(&piece->bounds, &swept->bounds, -BSP_TOLERANCE))
        return false;
    FOR_EACH (plane, swept->planes)
        if (brush_distances(piece, plane).low > -BSP_TOLERANCE)
            return false;
    return true;
}

/* Consumes `pieces`, and returns what is left of them outside `swept`. */
static SceneBrush *subtract(SceneBrush *pieces, const SweptVolume *swept)
{
    SceneBrush *kept = NULL;
    FOR_EACH (piece, pieces) {
        if (!overlaps(piece, swept)) {
            arrput(kept, *piece);
            continue;
        }
        FOR_EACH (plane, swept->planes) {
            SceneBrush outside;
            brush_split(*piece, plane, BSP_TOLERANCE, &outside, piece);
            if (outside.sides)
                arrput(kept, outside);
        }
        scene_brush_free(piece);
    }
    arrfree(pieces);
    return kept;
}

static bool player_fits(LeafFinder *finder, const BspModel *model, Point origin)
{
    Bounds box = grown_by_player((Bounds){origin, origin}, -BSP_TOLERANCE);
    for (int i = 0; i < 8; i++) { /* a corner nearly always decides it */
        Point corner = point_make((i & 1 ? box.high : box.low).x, (i & 2 ? box.high : box.low).y,
                                  (i & 4 ? box.high : box.low).z);
        if (contents_are_solid(leaves_contents_at(finder->bsp, model, corner)))
            return false;
    }
    return !leaves_meet_solid(finder, model, &box);
}

/* Whether a piece of unswept space is a clip brush. Most are only nooks too small for the player,
 * whom the walls keep out anyway. */
static bool is_needed(LeafFinder *finder, const BspModel *model, const SceneBrush *piece)
{
    const double depth = 1;
    FOR_EACH (side, piece->sides) {
        Point inward = point_scale(side->plane.gradient, -1);
        Point inside = point_along(polygon_centre(&side->polygon), inward, depth);
        if (player_fits(finder, model, point_subtract(inside, support_point(inward))))
            return true;
    }
    return false;
}

static SceneBrush *unswept(LeafFinder *finder, const SceneBrush *air,
                           const SweptVolume *swept_volumes)
{
    SceneBrush *pieces = NULL;
    arrput(pieces, brush_copy(air));
    for (int i = 0, count = COUNT(swept_volumes); i < count && pieces && !finder->gave_up; i++) {
        if (bounds_near(&air->bounds, &swept_volumes[i].bounds, -BSP_TOLERANCE)) {
            leaves_count_work(finder, (long)COUNT(pieces) * COUNT(swept_volumes[i].planes));
            pieces = subtract(pieces, &swept_volumes[i]);
        }
    }
    return pieces;
}

SceneBrush *bsp_find_clip_brushes(LeafFinder *finder, const BspModel *model, const Bounds *box,
                                  const BspLeaf *seen)
{
    const BspModel *world = finder->bsp->models;
    int root = model->roots[HULL_PLAYER];
    bool has_hull = root >= 0 && (model == world || root != world->roots[HULL_PLAYER]);
    SweptVolume *swept_volumes = has_hull ? find_swept_volumes(finder, model, box) : NULL;
    SceneBrush *clips = NULL;
    FOR_EACH (leaf, seen) {
        if (!swept_volumes || finder->gave_up || contents_are_solid(leaf->contents))
            continue;
        SceneBrush *pieces = unswept(finder, &leaf->volume, swept_volumes);
        FOR_EACH (piece, pieces) {
            if (is_needed(finder, model, piece))
                arrput(clips, *piece);
            else
                scene_brush_free(piece);
        }
        arrfree(pieces);
    }
    FOR_EACH (swept, swept_volumes)
        arrfree(swept->planes);
    arrfree(swept_volumes);
    return clips;
}
