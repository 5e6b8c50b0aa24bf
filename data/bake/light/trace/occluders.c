#include "data/bake/light/trace/occluders.h"

#include "data/import/textures/textures.h"

enum { LAMP_NUDGE = 2 };

bool occluders_include_brush(const Occluders *occluders, const SceneBrush *brush)
{
    if (brush->shading.casts_no_shadow || brush->role == ROLE_LIQUID || brush->role == ROLE_CLIP)
        return false;
    return brush->mover == NO_MOVER || occluders->scene->movers[brush->mover].kind == MOVER_STILL;
}

/* Adds the sides of a brush that cast shadows to `targets`. Returns whether they let no light into
 * the brush. */
static bool add_sides(const Occluders *occluders, const SceneBrush *brush, TraceTarget **targets)
{
    bool is_solid = brush->role == ROLE_STRUCTURE || brush->role == ROLE_DETAIL;
    bool is_closed = COUNT(brush->sides) > 1;
    FOR_EACH (side, brush->sides) {
        TraceTarget target = {
            .polygon = &side->polygon, .id = TARGET_WALL, .mapping = side->mapping};
        if (side->kind == SIDE_KIND_SKY)
            target.id = TARGET_SKY;
        else if (side->kind != SIDE_KIND_HIDDEN && !is_solid && occluders->has_holes[side->texture])
            target.cutout = &occluders->scene->textures[side->texture];
        bool is_there = is_solid || side->kind != SIDE_KIND_HIDDEN;
        if (is_there)
            arrput(*targets, target);
        is_closed &= (is_there || brush->role == ROLE_SLAB) && !target.cutout;
    }
    return is_closed;
}

Occluders occluders_create(RTCDevice device, const Scene *scene, const Draft *draft, Report *report)
{
    Occluders occluders = {.scene = scene, .sealed = draft->header->sealed};
    occluders.has_holes = ZEROS_FOR(scene->textures, bool);
    for (int i = 0; i < COUNT(scene->textures); i++)
        occluders.has_holes[i] = texture_has_holes(&scene->textures[i]);

    TraceTarget *targets = NULL;
    Bounds *boxes = NULL;
    FOR_EACH (brush, scene->brushes) {
        bool is_opaque =
            occluders_include_brush(&occluders, brush) && add_sides(&occluders, brush, &targets);
        arrput(boxes, is_opaque ? brush->bounds : bounds_empty());
    }
    occluders.meshes =
        mesh_occluders_create(draft, scene, occluders.has_holes, TARGET_WALL, &targets, report);
    TraceTarget *sky = NULL;
    FOR_EACH (target, targets)
        if (target->id == TARGET_SKY)
            arrput(sky, *target);
    occluders.has_sky = sky || !occluders.sealed;
    occluders.sky = tracer_create(device, sky);
    occluders.walls = tracer_create(device, targets);
    occluders.opaque = bvh_create(boxes);
    occluders.moving = moving_occluders_create(scene, occluders.has_holes, report);
    return occluders;
}

void occluders_free(Occluders *occluders)
{
    tracer_free(occluders->walls);
    tracer_free(occluders->sky);
    mesh_occluders_free(occluders->meshes);
    bvh_free(&occluders->opaque);
    moving_occluders_free(&occluders->moving);
    free(occluders->has_holes);
}

bool occluders_contain(const Occluders *occluders, Point point)
{
    int *brushes = bvh_find(&occluders->opaque, &(Bounds){point, point}, NEAR_MARGIN);
    bool buried = false;
    FOR_EACH (brush, brushes)
        buried |= scene_brush_contains(&occluders->scene->brushes[*brush], point);
    arrfree(brushes);
    return buried;
}

Point occluders_nudge_lamp(const Occluders *occluders, const Draft *draft, Point position)
{
    if (!occluders_contain(occluders, position))
        return position;
    static const double NUDGES[] = {0, -LAMP_NUDGE, LAMP_NUDGE};
    const Level level = draft_level(draft);
    Point best = position;
    double least = INFINITY;
    for (int direction = 1; direction < 3 * 3 * 3; direction++) {
        Point nudge =
            point_make(NUDGES[direction % 3], NUDGES[direction / 3 % 3], NUDGES[direction / 9]);
        Point moved = point_add(position, nudge);
        bool is_outside = level_cell_at(&level, point_fixed(moved, 16)) == NO_NODE;
        double cost = point_length(nudge) + (is_outside ? 2 * LAMP_NUDGE : 0);
        if (cost < least && !occluders_contain(occluders, moved)) {
            least = cost;
            best = moved;
        }
    }
    return best;
}
