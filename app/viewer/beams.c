#include "app/viewer/beams.h"

#include "data/math/angles.h"

static DynamicLamp hand_lamp(Pose pose)
{
    return (DynamicLamp){
        pose.position, angle_direction(pose.yaw, pose.pitch), FIXED16(720), {400, 370, 300}, false};
}

static Vector path_lamp_position(const Level *level, const PathLamp *path_lamp,
                                 uint32_t milliseconds)
{
    const Waypoint *path = &level->waypoints[path_lamp->first_waypoint];
    const uint32_t time = milliseconds % path_lamp->lap;
    uint32_t next = 1;
    while (next < path_lamp->waypoint_count && path[next].time <= time)
        next++;
    const Waypoint *from = &path[next - 1];
    uint32_t arrival = next < path_lamp->waypoint_count ? path[next].time : path_lamp->lap;
    Vector leg = vector_subtract(path[next % path_lamp->waypoint_count].position, from->position);
    return vector_add(from->position,
                      vector_scale(leg,
                                   fixed_divide((int32_t)(time - from->time),
                                                (int32_t)(arrival - from->time), 30),
                                   30));
}

/* In units, by the sum of the axes. */
static int32_t distance_between(Vector a, Vector b)
{
    Vector way = vector_scale(vector_subtract(a, b), 1, 16);
    return int_abs(way.x) + int_abs(way.y) + int_abs(way.z);
}

/* If the list is full, it takes the place of the farthest. */
static void add_dynamic_lamp(Beams *beams, View *view, DynamicLamp dynamic_lamp)
{
    DynamicLamp *place = &beams->dynamic_lamps[0];
    if (view->dynamic_lamp_count < DYNAMIC_LAMP_LIMIT) {
        beams->dynamic_lamps[view->dynamic_lamp_count++] = dynamic_lamp;
        return;
    }
    for (DynamicLamp *other = place + 1; other < beams->dynamic_lamps + DYNAMIC_LAMP_LIMIT; other++)
        if (distance_between(other->position, view->pose.position) >
            distance_between(place->position, view->pose.position))
            place = other;
    if (distance_between(dynamic_lamp.position, view->pose.position) <
        distance_between(place->position, view->pose.position))
        *place = dynamic_lamp;
}

/* If the list is full, it takes the place of the weakest. */
static void add_flare(Beams *beams, View *view, Flare flare)
{
    if (flare.strength <= 0)
        return;
    Flare *place = &beams->flares[view->flare_count < FLARE_LIMIT ? view->flare_count : 0];
    if (view->flare_count < FLARE_LIMIT) {
        view->flare_count++;
    } else {
        for (Flare *other = place + 1; other < beams->flares + FLARE_LIMIT; other++)
            place = other->strength < place->strength ? other : place;
        if (place->strength >= flare.strength)
            return;
    }
    place->position = flare.position;
    place->strength = flare.strength;
    place->in_sky = flare.in_sky;
}

static void add_lamp_flare(Beams *beams, View *view, Vector position, LampColour shine,
                           int32_t percent)
{
    int32_t bright =
        int_min(int_max(shine.channel[0], int_max(shine.channel[1], shine.channel[2])), COLOUR_ONE);
    int32_t near = int_max(FLARE_REACH - distance_between(position, view->pose.position), 0);
    add_flare(beams, view, (Flare){position, bright * near / 8 * percent / 100, false});
}

static void add_path_lamp(Beams *beams, const Level *level, const PathLamp *path_lamp,
                          LampColour shine, View *view)
{
    if (!(shine.channel[0] | shine.channel[1] | shine.channel[2]))
        return;
    DynamicLamp dynamic_lamp = {path_lamp_position(level, path_lamp, view->milliseconds),
                                .reach = path_lamp->reach, .is_cheap = path_lamp->is_cheap};
    for (int c = 0; c < 3; c++)
        dynamic_lamp.light[c] = (int16_t)int_clamp(
            shine.channel[c] * path_lamp->brightness / COLOUR_ONE, -INT16_MAX, INT16_MAX);
    add_dynamic_lamp(beams, view, dynamic_lamp);
    add_lamp_flare(beams, view, dynamic_lamp.position, shine, path_lamp->flare);
}

void beams_light_view(Beams *beams, const Dimmers *dimmers, Flare sun, View *view)
{
    const Level *level = dimmers->level;
    view->dynamic_lamps = beams->dynamic_lamps;
    view->flares = beams->flares;
    view->dynamic_lamp_count = view->flare_count = 0;
    add_flare(beams, view, sun);
    if (beams->has_hand_lamp)
        add_dynamic_lamp(beams, view, hand_lamp(view->pose));
    for (uint32_t i = 0; i < level->path_lamp_count; i++)
        add_path_lamp(beams, level, &level->path_lamps[i],
                      dimmers_shine(dimmers, level->lamp_count + i), view);
    for (uint32_t i = 0; i < level->lamp_count; i++)
        if (level->lamps[i].flare && level->lamps[i].kind == LAMP_POINT)
            add_lamp_flare(beams, view, level->lamps[i].position, dimmers_shine(dimmers, i),
                           level->lamps[i].flare);
}
