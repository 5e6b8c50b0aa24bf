#include "data/import/quake/entities/movers.h"

#include <string.h>

#include "data/import/quake/entities/entity_links.h"
#include "data/import/quake/entities/lamps.h"

enum {
    DOOR_STARTS_OPEN = 1,
    SECRET_GOES_LEFT = 2,
    SECRET_GOES_DOWN = 4,
    NOT_AT_NORMAL_SKILL = 512
}; /* spawnflags */
enum { ANGLE_UP = -1, ANGLE_DOWN = -2 };
enum { DEFAULT_LIP = 8, BUTTON_LIP = 4, SECRET_PAUSE = 1 /* second */ };
enum { DEFAULT_TRANSMISSION = 70 };
enum { SETTING_MOST = 30000 };
_Static_assert(SETTING_MOST <= INT16_MAX, "a setting fits a Fixed16");

double quake_setting(const Entity *entity, const char *key, double fallback)
{
    double value = entity_number_within(entity, key, 0, -SETTING_MOST, SETTING_MOST);
    return value == 0 ? fallback : value;
}

double quake_amount(const Entity *entity, const char *key, double fallback)
{
    return entity_clamp(entity, key, quake_setting(entity, key, fallback), 0, SETTING_MOST);
}

bool quake_entity_spawns(const Entity *entity)
{
    return !entity_has_flag(entity, NOT_AT_NORMAL_SKILL);
}

bool quake_mover_appears(const Entity *entity)
{
    return !entity_class_starts_with(entity, "trigger_") &&
           !entity_class_starts_with(entity, "info_") &&
           !entity_class_starts_with(entity, "func_ladder") &&
           !entity_is(entity, "classname", "func_episodegate") && quake_entity_spawns(entity);
}

static Point angles_of(const Entity *entity)
{
    return entity_point(entity, "angles", point_make(0, entity_number(entity, "angle", 0), 0));
}

/* The unit vector for a downward pitch and a yaw, in degrees. */
static Point direction_of(double pitch, double yaw)
{
    pitch = fmod(pitch, 360) * M_PI / 180;
    yaw = fmod(yaw, 360) * M_PI / 180;
    Point direction = point_make(cos(pitch) * cos(yaw), cos(pitch) * sin(yaw), -sin(pitch));
    for (int i = 0; i < 3; i++)
        if (fabs(direction.axis[i]) < 1e-9)
            direction.axis[i] = 0;
    return direction;
}

Point quake_direction(const Entity *entity)
{
    Point angles = angles_of(entity);
    if (angles.x == 0 && (angles.y == ANGLE_UP || angles.y == ANGLE_DOWN))
        return point_make(0, 0, angles.y == ANGLE_UP ? 1 : -1);
    return direction_of(angles.x, angles.y);
}

/* A door or button slides by its own length, less the lip that stays in sight. */
static void make_slider(SceneMover *slider, const Entity *entity, Point size, double lip)
{
    Point direction = quake_direction(entity);
    slider->travel = point_scale(direction, fabs(point_dot(direction, size)) -
                                                quake_setting(entity, "lip", lip));
}

static void make_door(SceneMover *door, const Entity *entity, Point size)
{
    make_slider(door, entity, size, DEFAULT_LIP);
    door->start = entity_has_flag(entity, DOOR_STARTS_OPEN);
}

/* A secret door steps aside or down, and then slides ahead. */
static void make_secret_door(SceneMover *door, const Entity *entity, Point size)
{
    Point angles = angles_of(entity);
    Point ahead = direction_of(angles.x, angles.y);
    double turn = entity_has_flag(entity, SECRET_GOES_LEFT) ? 90 : -90;
    Point aside = entity_has_flag(entity, SECRET_GOES_DOWN) ? direction_of(angles.x + 90, angles.y)
                                                            : direction_of(0, angles.y + turn);
    Point step = point_scale(aside, quake_setting(entity, "t_width", fabs(point_dot(aside, size))));
    arrput(door->path_points, ((ScenePathPoint){step, SECRET_PAUSE}));
    door->travel =
        point_along(step, ahead, quake_setting(entity, "t_length", fabs(point_dot(ahead, size))));
}

/* A lift is built at the top of its travel, and starts at the bottom. */
static void make_lift(SceneMover *lift, const Entity *entity, Point size)
{
    lift->travel.z = -quake_setting(entity, "height", size.z - DEFAULT_LIP);
    lift->start = 1;
}

/* A train puts its lowest corner on the path. Returns the shift that takes it to the first
 * path_corner. */
static Point make_train(SceneMover *train, SpawnedEntity *spawned)
{
    int loop_index;
    const Entity **stops = entity_chain(entity_target(spawned->entity), &loop_index);
    if (loop_index >= 0) {
        const Entity *again = stops[loop_index];
        arrput(stops, again);
    }
    Point first =
        stops ? entity_point(stops[0], "origin", spawned->bounds.low) : spawned->bounds.low;
    for (int i = 1; i < COUNT(stops); i++) {
        train->travel = point_subtract(entity_point(stops[i], "origin", first), first);
        arrput(train->path_points,
               ((ScenePathPoint){train->travel, quake_setting(stops[i], "wait", 0)}));
    }
    arrfree(stops);
    double length = scene_mover_distance(train, COUNT(train->path_points));
    spawned->loops = loop_index >= 0 && length > 0;
    spawned->loop_start = spawned->loops ? scene_mover_distance(train, loop_index - 1) / length : 0;
    return point_subtract(first, spawned->bounds.low);
}

static void make_glass(SceneMover *pane, double transmission, Point tint)
{
    pane->kind = MOVER_GLASS;
    pane->transmission = transmission;
    pane->tint = tint;
}

/* Makes a mover that stands still, and is glass if it has an `alpha`. An `alpha` of 0 is the same
 * as none. */
static void make_static(SceneMover *mover, const Entity *entity)
{
    double alpha = entity_number_within(entity, "alpha", 1, 0, 1);
    mover->kind = MOVER_STILL;
    if (alpha > 0 && alpha < 1)
        make_glass(mover, 1 - alpha, point_make(1, 1, 1));
    else
        mover->alternates = mover->name && entity_is(entity, "classname", "func_wall");
}

SceneMover quake_mover(SpawnedEntity *spawned, Point *shift)
{
    const Entity *entity = spawned->entity;
    const char *name = entity_text(entity, "targetname");
    SceneMover mover = {.name = *name ? strdup(name) : NULL, .kind = MOVER_SLIDING};
    Point size = point_subtract(spawned->bounds.high, spawned->bounds.low);
    *shift = point_make(0, 0, 0);
    mover.alternates = entity_is(entity, "classname", "func_button");
    if (entity_is(entity, "classname", "func_door"))
        make_door(&mover, entity, size);
    else if (entity_is(entity, "classname", "func_door_secret"))
        make_secret_door(&mover, entity, size);
    else if (entity_is(entity, "classname", "func_button"))
        make_slider(&mover, entity, size, BUTTON_LIP);
    else if (entity_is(entity, "classname", "func_plat"))
        make_lift(&mover, entity, size);
    else if (entity_is(entity, "classname", "func_train"))
        *shift = make_train(&mover, spawned);
    else if (entity_is(entity, "classname", "func_glass"))
        make_glass(&mover,
                   entity_number_within(entity, "transmission", DEFAULT_TRANSMISSION, 0, 100) / 100,
                   quake_colour(entity, "_color"));
    else
        make_static(&mover, entity);
    return mover;
}
