#include "app/viewer/beams.h"

#include "data/math/angles.h"

static Traveller hand_lamp(Pose pose)
{
    return (Traveller){
        pose.position, angle_direction(pose.yaw, pose.pitch), FIXED16(720), {400, 370, 300}, false};
}

static Vector rover_position(const Level *level, const Rover *rover, uint32_t milliseconds)
{
    const Waypoint *path = &level->waypoints[rover->first_waypoint];
    const uint32_t time = milliseconds % rover->lap;
    uint32_t next = 1;
    while (next < rover->waypoint_count && path[next].time <= time)
        next++;
    const Waypoint *from = &path[next - 1];
    uint32_t arrival = next < rover->waypoint_count ? path[next].time : rover->lap;
    Vector leg = vector_subtract(path[next % rover->waypoint_count].position, from->position);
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
static void add_traveller(Beams *beams, View *view, Traveller traveller)
{
    Traveller *place = &beams->travellers[0];
    if (view->traveller_count < TRAVELLER_LIMIT) {
        beams->travellers[view->traveller_count++] = traveller;
        return;
    }
    for (Traveller *other = place + 1; other < beams->travellers + TRAVELLER_LIMIT; other++)
        if (distance_between(other->position, view->pose.position) >
            distance_between(place->position, view->pose.position))
            place = other;
    if (distance_between(traveller.position, view->pose.position) <
        distance_between(place->position, view->pose.position))
        *place = traveller;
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

static void add_lamp_flare(Beams *beams, View *view, Vector position, Shine shine, int32_t percent)
{
    int32_t bright =
        int_min(int_max(shine.channel[0], int_max(shine.channel[1], shine.channel[2])), COLOUR_ONE);
    int32_t near = int_max(FLARE_REACH - distance_between(position, view->pose.position), 0);
    add_flare(beams, view, (Flare){position, bright * near / 8 * percent / 100, false});
}

static void add_rover(Beams *beams, const Level *level, const Rover *rover, Shine shine, View *view)
{
    if (!(shine.channel[0] | shine.channel[1] | shine.channel[2]))
        return;
    Traveller traveller = {rover_position(level, rover, view->milliseconds), .reach = rover->reach,
                           .is_cheap = rover->is_cheap};
    for (int c = 0; c < 3; c++)
        traveller.light[c] = (int16_t)int_clamp(shine.channel[c] * rover->brightness / COLOUR_ONE,
                                                -INT16_MAX, INT16_MAX);
    add_traveller(beams, view, traveller);
    add_lamp_flare(beams, view, traveller.position, shine, rover->flare);
}

void beams_light_view(Beams *beams, const Dimmers *dimmers, Flare sun, View *view)
{
    const Level *level = dimmers->level;
    view->travellers = beams->travellers;
    view->flares = beams->flares;
    view->traveller_count = view->flare_count = 0;
    add_flare(beams, view, sun);
    if (beams->has_hand_lamp)
        add_traveller(beams, view, hand_lamp(view->pose));
    for (uint32_t i = 0; i < level->rover_count; i++)
        add_rover(beams, level, &level->rovers[i], dimmers_shine(dimmers, level->lamp_count + i),
                  view);
    for (uint32_t i = 0; i < level->lamp_count; i++)
        if (level->lamps[i].flare && level->lamps[i].kind == LAMP_POINT)
            add_lamp_flare(beams, view, level->lamps[i].position, dimmers_shine(dimmers, i),
                           level->lamps[i].flare);
}
