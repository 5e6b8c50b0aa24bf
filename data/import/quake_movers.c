#include "data/import/quake_movers.h"

#include <string.h>

#include "data/import/quake_lamps.h"

enum { DOOR_STARTS_OPEN = 1, DOOR_UNLINKED = 4, NOT_AT_NORMAL_SKILL = 512 }; /* spawnflags */
enum { ANGLE_UP = -1, ANGLE_DOWN = -2 };
enum { DEFAULT_LIP = 8, DEFAULT_SPEED = 100, DEFAULT_WAIT = 3, DEFAULT_TRANSMISSION = 70 };
enum { SETTING_MOST = 30000 }; /* fits a Fixed16 */

static bool has_flag(const Entity *entity, int flag)
{
    return fmod(entity_number(entity, "spawnflags", 0), 2.0 * flag) >= flag;
}

/* To Quake, a key that is 0 is a key that is missing. */
static double setting(const Entity *entity, const char *key, double fallback)
{
    double value = entity_number(entity, key, 0);
    return value == 0 ? fallback : fmin(fmax(value, -SETTING_MOST), SETTING_MOST);
}

bool quake_mover_appears(const Entity *entity)
{
    return !entity_is_kind(entity, "trigger_") && !entity_is_kind(entity, "info_") &&
           !entity_is(entity, "classname", "func_episodegate") &&
           !has_flag(entity, NOT_AT_NORMAL_SKILL);
}

static Point direction_of(const Entity *entity)
{
    Point angles =
        entity_point(entity, "angles", point_make(0, entity_number(entity, "angle", 0), 0));
    if (angles.x == 0 && (angles.y == ANGLE_UP || angles.y == ANGLE_DOWN))
        return point_make(0, 0, angles.y == ANGLE_UP ? 1 : -1);
    double dip = fmod(angles.x, 360) * M_PI / 180;
    double yaw = fmod(angles.y, 360) * M_PI / 180;
    Point direction = point_make(cos(dip) * cos(yaw), cos(dip) * sin(yaw), -sin(dip));
    for (int i = 0; i < 3; i++)
        if (fabs(direction.axis[i]) < 1e-9)
            direction.axis[i] = 0;
    return direction;
}

/* A door slides by its own length, less the lip that stays in sight. */
static void make_door(SceneMover *door, const Entity *entity, Point size, Point *shift)
{
    Point direction = direction_of(entity);
    double distance = fabs(point_dot(direction, size)) - setting(entity, "lip", DEFAULT_LIP);
    door->kind = MOVER_DOOR;
    door->travel = point_scale(direction, distance);
    door->speed = fabs(setting(entity, "speed", DEFAULT_SPEED));
    door->wait = setting(entity, "wait", DEFAULT_WAIT);
    door->unlinked = has_flag(entity, DOOR_UNLINKED);
    if (has_flag(entity, DOOR_STARTS_OPEN)) {
        *shift = door->travel;
        door->travel = point_scale(door->travel, -1);
    }
}

static void make_glass(SceneMover *pane, const Entity *entity)
{
    double percent = entity_number(entity, "transmission", DEFAULT_TRANSMISSION);
    pane->kind = MOVER_GLASS;
    pane->transmission = fmin(fmax(percent / 100, 0), 1);
    pane->tint = quake_colour(entity, "_color");
}

/* A train puts its lowest corner on the path. */
static Point first_stop(const Entity *train, const Entity *entities, Point low_corner)
{
    const char *target = entity_text(train, "target");
    FOR_EACH (entity, entities)
        if (*target && entity_is(entity, "targetname", target))
            return entity_point(entity, "origin", low_corner);
    return low_corner;
}

SceneMover quake_mover(const Entity *entity, const Entity *entities, const Bounds *bounds,
                       Point *shift)
{
    const char *name = entity_text(entity, "targetname");
    SceneMover mover = {.name = *name ? strdup(name) : NULL, .kind = MOVER_STILL};
    Point size = point_subtract(bounds->high, bounds->low);
    *shift = point_make(0, 0, 0);
    if (entity_is(entity, "classname", "func_door"))
        make_door(&mover, entity, size, shift);
    else if (entity_is(entity, "classname", "func_glass"))
        make_glass(&mover, entity);
    else if (entity_is(entity, "classname", "func_plat") && !*name)
        shift->z = -setting(entity, "height", size.z - DEFAULT_LIP);
    else if (entity_is(entity, "classname", "func_train"))
        *shift = point_subtract(first_stop(entity, entities, bounds->low), bounds->low);
    return mover;
}
