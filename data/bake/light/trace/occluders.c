#include "data/bake/light/trace/occluders.h"

#include "data/import/textures/textures.h"

enum { LAMP_NUDGE = 2 };

bool obstacles_include(const Obstacles *obstacles, const SceneBrush *brush)
{
    if (brush->shading.casts_no_shadow || brush->role == ROLE_LIQUID || brush->role == ROLE_CLIP)
        return false;
    return brush->mover == NO_MOVER || obstacles->scene->movers[brush->mover].kind == MOVER_STILL;
}

/* Returns whether they close the brush against light. */
static bool add_sides(const Obstacles *obstacles, const SceneBrush *brush, Target **targets)
{
    bool is_solid = brush->role == ROLE_STRUCTURE || brush->role == ROLE_DETAIL;
    bool is_closed = COUNT(brush->sides) > 1;
    FOR_EACH (side, brush->sides) {
        Target target = {.polygon = &side->polygon, .id = TARGET_WALL, .mapping = side->mapping};
        if (side->kind == SIDE_KIND_SKY)
            target.id = TARGET_SKY;
        else if (side->kind != SIDE_KIND_HIDDEN && !is_solid && obstacles->has_holes[side->texture])
            target.cutout = &obstacles->scene->textures[side->texture];
        bool is_there = is_solid || side->kind != SIDE_KIND_HIDDEN;
        if (is_there)
            arrput(*targets, target);
        is_closed &= (is_there || brush->role == ROLE_SLAB) && !target.cutout;
    }
    return is_closed;
}

Obstacles obstacles_create(RTCDevice device, const Scene *scene, const Draft *draft, Report *report)
{
    Obstacles obstacles = {.scene = scene, .sealed = draft->header->sealed};
    obstacles.has_holes = ZEROS_FOR(scene->textures, bool);
    for (int i = 0; i < COUNT(scene->textures); i++)
        obstacles.has_holes[i] = texture_has_holes(&scene->textures[i]);

    Target *targets = NULL;
    Bounds *boxes = NULL;
    FOR_EACH (brush, scene->brushes) {
        bool is_opaque =
            obstacles_include(&obstacles, brush) && add_sides(&obstacles, brush, &targets);
        arrput(boxes, is_opaque ? brush->bounds : bounds_empty());
    }
    obstacles.casters =
        casters_create(draft, scene, obstacles.has_holes, TARGET_WALL, &targets, report);
    Target *sky = NULL;
    FOR_EACH (target, targets)
        if (target->id == TARGET_SKY)
            arrput(sky, *target);
    obstacles.has_sky = sky || !obstacles.sealed;
    obstacles.sky = tracer_create(device, sky);
    obstacles.walls = tracer_create(device, targets);
    obstacles.opaque = box_tree_create(boxes);
    obstacles.barriers = barriers_create(scene, obstacles.has_holes, report);
    return obstacles;
}

void obstacles_free(Obstacles *obstacles)
{
    tracer_free(obstacles->walls);
    tracer_free(obstacles->sky);
    casters_free(obstacles->casters);
    box_tree_free(&obstacles->opaque);
    barriers_free(&obstacles->barriers);
    free(obstacles->has_holes);
}

bool obstacles_bury(const Obstacles *obstacles, Point point)
{
    int *brushes = box_tree_find(&obstacles->opaque, &(Bounds){point, point}, NEAR_MARGIN);
    bool buried = false;
    FOR_EACH (brush, brushes)
        buried |= scene_brush_contains(&obstacles->scene->brushes[*brush], point);
    arrfree(brushes);
    return buried;
}

Point obstacles_avoid(const Obstacles *obstacles, const Draft *draft, Point position)
{
    if (!obstacles_bury(obstacles, position))
        return position;
    static const double NUDGES[] = {0, -LAMP_NUDGE, LAMP_NUDGE};
    const Level level = draft_level(draft);
    Point best = position;
    double least = INFINITY;
    for (int way = 1; way < 3 * 3 * 3; way++) {
        Point nudge = point_make(NUDGES[way % 3], NUDGES[way / 3 % 3], NUDGES[way / 9]);
        Point moved = point_add(position, nudge);
        bool is_outside = level_cell_at(&level, point_fixed(moved, 16)) == NO_NODE;
        double cost = point_length(nudge) + (is_outside ? 2 * LAMP_NUDGE : 0);
        if (cost < least && !obstacles_bury(obstacles, moved)) {
            least = cost;
            best = moved;
        }
    }
    return best;
}
