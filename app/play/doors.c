#include "app/play/doors.h"

#include "app/play/ticks.h"
#include "data/level/level_check.h"

/* How near the body must come to where a door shuts. */
#define NEAR_ACROSS FIXED16(60)
#define NEAR_UPRIGHT FIXED16(8)
#define USE_REACH FIXED16(160)

typedef enum DoorState { DOOR_SHUT, DOOR_OPENING, DOOR_OPEN, DOOR_SHUTTING, DOOR_HELD } DoorState;

struct Door {
    DoorState state;
    Fixed24 openness, openness_before;
    Fixed24 stride;     /* the change in openness in one tick */
    int32_t ticks_open; /* since it was last called */
    uint32_t called_at; /* the last tick that called it; kept by the first of its team */
    bool backing_off;   /* has met the player, and ignores calls until it comes to rest */
};

static void set_openness(Doors *doors, uint32_t index, Fixed24 openness)
{
    const Mover *mover = &doors->level->movers[index];
    Vector offset = vector_scale(mover->travel, openness >> 8, 16); /* as it is drawn */
    ;
    doors->each[index].openness = openness;
    doors->stands[index] = (Stand){box_move(mover->bounds, offset), offset};
}

bool doors_create(Doors *doors, Arena *arena, const Level *level)
{
    doors->level = level;
    doors->each = ARENA_TAKE(arena, Door, level->mover_count);
    doors->stands = ARENA_TAKE(arena, Stand, level->mover_count);
    doors->blended = ARENA_TAKE(arena, Fixed16, level->mover_count);
    if (arena_overflowed(arena))
        return false;
    for (uint32_t i = 0; i < level->mover_count; i++) {
        const Mover *mover = &level->movers[i];
        Fixed24 stride =
            fixed_divide(mover->speed / TICKS_A_SECOND, vector_length(mover->travel), 24);
        doors->each[i].stride = int_min(stride, FIXED24_ONE) + 1; /* so as not to arrive late */
        ;
        doors->each[i].state = mover->kind == MOVER_DOOR ? DOOR_SHUT : DOOR_HELD;
        set_openness(doors, i, 0);
        if (mover->kind == MOVER_GLASS)
            doors_hold(doors, i, int_clamp(mover->transmission, 0, FIXED16_ONE));
    }
    return true;
}

/* The mover that the player is looking at, if it is in reach. What is swept is a hand, and not a
 * point, which could pass between the leaves of a door. */
static int32_t mover_in_reach(const Player *player, const Course *course)
{
    Course hand = *course;
    hand.body = (Body){.half_size = {{FIXED16_ONE, FIXED16_ONE, FIXED16_ONE}}};
    Vector reach = vector_scale(player_gaze(player), USE_REACH, 30);
    return sweep(&hand, player->motion.position, reach).mover;
}

static void call_doors(Doors *doors, const Player *player, const Course *course, bool using)
{
    Box near = box_grow(body_box(&course->body, player->motion.position),
                        vector_make(NEAR_ACROSS, NEAR_ACROSS, NEAR_UPRIGHT));
    const Mover *movers = doors->level->movers;
    for (uint32_t i = 0, count = doors->level->mover_count; i < count; i++)
        if (box_overlaps(&movers[i].bounds, &near))
            doors->each[movers[i].team].called_at = doors->tick;
    int32_t used = using ? mover_in_reach(player, course) : THE_WORLD;
    if (used != THE_WORLD)
        doors->each[movers[used].team].called_at = doors->tick;
}

static void decide(Door *door, const Mover *mover, bool called)
{
    if (door->state == DOOR_OPEN) {
        if (called || mover->wait < 0)
            door->ticks_open = 0;
        else if (++door->ticks_open > ticks_of_seconds(mover->wait))
            door->state = DOOR_SHUTTING;
    } else if (called && !door->backing_off) {
        door->state = DOOR_OPENING;
    }
}

/* Takes the player along with a mover that has just gone by `move`, if it carries or touches them.
 * Returns false, and leaves them be, if there is no room. */
static bool make_way(Player *player, const Course *course, int32_t index, Vector move)
{
    Vector position = player->motion.position;
    Box body = body_box(&course->body, position);
    if (player->carrier != index &&
        (!box_overlaps(&course->stands[index].bounds, &body) || sweep_is_clear(course, position)))
        return true;
    Course without = *course;
    without.ignored = index;
    for (int i = 0; i < 3; i++)
        move.axis[i] = int_clamp(move.axis[i], -SWEEP_LIMIT, SWEEP_LIMIT);
    position = sweep(&without, position, move).end;
    if (!check_position(position) || !sweep_is_clear(course, position))
        return false;
    player->motion.position = position;
    return true;
}

/* Returns false if the player is in the way. */
static bool advance(Doors *doors, int32_t index, Player *player, const Course *course)
{
    Door *door = &doors->each[index];
    Vector offset = doors->stands[index].offset;
    Fixed24 stride = door->state == DOOR_OPENING ? door->stride : -door->stride;
    set_openness(doors, index, int_clamp(door->openness + stride, 0, FIXED24_ONE));
    if (!make_way(player, course, index, vector_subtract(doors->stands[index].offset, offset))) {
        set_openness(doors, index, door->openness_before);
        return false;
    }
    if (door->openness == 0 || door->openness == FIXED24_ONE) {
        door->state = door->openness ? DOOR_OPEN : DOOR_SHUT;
        door->ticks_open = 0;
        door->backing_off = false;
    }
    return true;
}

static void reverse_team(Doors *doors, uint32_t blocked)
{
    const Mover *movers = doors->level->movers;
    DoorState back = doors->each[blocked].state == DOOR_OPENING ? DOOR_SHUTTING : DOOR_OPENING;
    for (uint32_t i = 0; i < doors->level->mover_count; i++)
        if (movers[i].team == movers[blocked].team && doors->each[i].state != DOOR_HELD) {
            doors->each[i].state = back;
            doors->each[i].backing_off = true;
        }
}

void doors_tick(Doors *doors, Player *player, const Course *course, bool using)
{
    doors->tick++;
    call_doors(doors, player, course, using);
    for (int32_t i = 0; i < (int32_t)doors->level->mover_count; i++) {
        const Mover *mover = &doors->level->movers[i];
        Door *door = &doors->each[i];
        door->openness_before = door->openness;
        if (door->state == DOOR_HELD)
            continue;
        decide(door, mover, doors->each[mover->team].called_at == doors->tick);
        if ((door->state == DOOR_OPENING || door->state == DOOR_SHUTTING) &&
            !advance(doors, i, player, course))
            reverse_team(doors, i);
    }
}

void doors_hold(Doors *doors, uint32_t mover, Fixed16 openness)
{
    set_openness(doors, mover, openness << 8);
    doors->each[mover].openness_before = openness << 8;
    doors->each[mover].state = DOOR_HELD;
}

const Fixed16 *doors_openness(Doors *doors, Fixed16 blend)
{
    for (uint32_t i = 0; i < doors->level->mover_count; i++) {
        const Door *door = &doors->each[i];
        Fixed24 change = fixed_multiply(door->openness - door->openness_before, blend, 16);
        doors->blended[i] = (door->openness_before + change) >> 8;
    }
    return doors->blended;
}
