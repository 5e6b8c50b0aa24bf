#include "data/import/quake/entities/monsters_and_items.h"

#include "data/import/quake/entities/spawn_points.h"

enum { NEVER = -1, DEATH_SECONDS = 1 };
enum { ITEM_DROP = 256, DROP_STEP = 4 };

static Bounds around(Point place, Bounds shape)
{
    return bounds_move(shape, point_clamp(place, LEVEL_EXTENT - ITEM_DROP));
}

static Point origin_of(const Entity *entity)
{
    return entity_point(entity, "origin", (Point){0});
}

/* The teleporter that a monster stands in, to be brought in by. */
static const Actor *closet_of(Circuit *circuit, const Entity *monster)
{
    Bounds body =
        around(origin_of(monster), (Bounds){{{-16, -16, -24 - ITEM_DROP}}, {{16, 16, 40}}});
    const Actor *closet = NULL;
    FOR_EACH (actor, circuit->actors)
        if (entity_is_kind(actor->entity, "trigger_teleport") &&
            *entity_text(actor->entity, "targetname") && bounds_near(&actor->bounds, &body, 0) &&
            circuit_name(circuit, actor->entity, "target")->bearer &&
            (!closet || actor->bounds.high.z > closet->bounds.high.z))
            closet = actor;
    return closet;
}

void quake_wire_monster(Circuit *circuit, const Actor *actor)
{
    const Entity *monster = actor->entity;
    if (!circuit_is_aimed(circuit, monster))
        return;
    const Actor *closet = closet_of(circuit, monster);
    const Entity *place =
        closet ? circuit_name(circuit, closet->entity, "target")->bearer : monster;
    double yaw;
    Bounds head = around(quake_eye_at(place, &yaw), (Bounds){{{-1, -1, -1}}, {{1, 1, 1}}});
    int output = circuit_add_output(circuit, monster, "", DEATH_SECONDS, 0);
    int sighting = circuit_add(circuit, CONDITION_SIGHT, NO_MOVER, volume_of_bounds(head), NEVER);
    circuit_link(circuit, sighting, TRIGGER_FIRE, output);

    bool sleeps = entity_is_kind(monster, "monster_boss");
    int waker = closet || sleeps
                    ? circuit_name(circuit, closet ? closet->entity : monster, "targetname")->firer
                    : NO_TRIGGER;
    circuit->scene->triggers[sighting].starts_disarmed = waker != NO_TRIGGER;
    circuit_link(circuit, waker, TRIGGER_ARM, sighting);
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

void quake_wire_item(Circuit *circuit, const Actor *actor)
{
    int output = circuit_add_output(circuit, actor->entity, "", 0, 0);
    if (output == NO_TRIGGER)
        return;
    Point origin = origin_of(actor->entity);
    double drop = drop_of(circuit->scene, origin);
    Bounds place = around(origin, (Bounds){{{-31, -31, -drop}}, {{31, 31, 32}}});
    circuit_link(circuit,
                 circuit_add(circuit, CONDITION_TOUCH, NO_MOVER, volume_of_bounds(place), NEVER),
                 TRIGGER_FIRE, output);
}
