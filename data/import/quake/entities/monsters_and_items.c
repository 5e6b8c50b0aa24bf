#include "data/import/quake/entities/monsters_and_items.h"

#include "data/import/quake/entities/spawn_points.h"

enum { NEVER = -1, DEATH_SECONDS = 1 };
enum { ITEM_DROP = 256, DROP_STEP = 4 };

static Bounds box_at(Point place, Bounds shape)
{
    return bounds_move(shape, point_clamp(place, LEVEL_EXTENT - ITEM_DROP));
}

static Point origin_of(const Entity *entity)
{
    return entity_point(entity, "origin", (Point){0});
}

/* The named teleporter that a monster waits in until it is brought into the level, or NULL. */
static const SpawnedEntity *closet_teleporter(TargetGraph *graph, const Entity *monster)
{
    Bounds body =
        box_at(origin_of(monster), (Bounds){{{-16, -16, -24 - ITEM_DROP}}, {{16, 16, 40}}});
    const SpawnedEntity *teleporter = NULL;
    FOR_EACH (spawned, graph->spawned_entities)
        if (entity_class_starts_with(spawned->entity, "trigger_teleport") &&
            *entity_text(spawned->entity, "targetname") &&
            bounds_near(&spawned->bounds, &body, 0) &&
            graph_name(graph, spawned->entity, "target")->first_entity &&
            (!teleporter || spawned->bounds.high.z > teleporter->bounds.high.z))
            teleporter = spawned;
    return teleporter;
}

void quake_add_monster_triggers(TargetGraph *graph, const SpawnedEntity *spawned)
{
    const Entity *monster = spawned->entity;
    if (!graph_has_targets(graph, monster))
        return;
    const SpawnedEntity *teleporter = closet_teleporter(graph, monster);
    const Entity *place =
        teleporter ? graph_name(graph, teleporter->entity, "target")->first_entity : monster;
    double yaw;
    Bounds head = box_at(quake_eye_at(place, &yaw), (Bounds){{{-1, -1, -1}}, {{1, 1, 1}}});
    int output = graph_add_output(graph, monster, "", DEATH_SECONDS, 0);
    int sight_trigger =
        graph_add_trigger(graph, CONDITION_SIGHT, NO_MOVER, volume_of_bounds(head), NEVER);
    graph_link(graph, sight_trigger, TRIGGER_FIRE, output);

    bool sleeps = entity_class_starts_with(monster, "monster_boss");
    int wake_trigger =
        teleporter || sleeps
            ? graph_name(graph, teleporter ? teleporter->entity : monster, "targetname")
                  ->fire_trigger
            : NO_TRIGGER;
    graph->scene->triggers[sight_trigger].starts_disarmed = wake_trigger != NO_TRIGGER;
    graph_link(graph, wake_trigger, TRIGGER_ARM, sight_trigger);
}

/* How far an item falls when the level begins. */
static double drop_of(const Scene *scene, Point origin)
{
    Bounds shaft = {point_subtract(origin, point_make(0, 0, ITEM_DROP)), origin};
    int drop = ITEM_DROP;
    FOR_EACH (brush, scene->brushes) {
        if (brush->role > ROLE_SLAB || !bounds_near(&brush->bounds, &shaft, 0))
            continue;
        for (int depth = 0; depth < drop; depth += DROP_STEP)
            if (scene_brush_contains(brush, point_subtract(origin, point_make(0, 0, depth))))
                drop = depth;
    }
    return drop;
}

void quake_add_item_triggers(TargetGraph *graph, const SpawnedEntity *spawned)
{
    int output = graph_add_output(graph, spawned->entity, "", 0, 0);
    if (output == NO_TRIGGER)
        return;
    Point origin = origin_of(spawned->entity);
    double drop = drop_of(graph->scene, origin);
    Bounds place = box_at(origin, (Bounds){{{-31, -31, -drop}}, {{31, 31, 32}}});
    graph_link(graph,
               graph_add_trigger(graph, CONDITION_TOUCH, NO_MOVER, volume_of_bounds(place), NEVER),
               TRIGGER_FIRE, output);
}
