#include "app/viewer/doors.h"

#include "data/level/level_check.h"
#include "data/world/ticks.h"

#define USUAL_SPEED FIXED16(100)
#define USUAL_WAIT FIXED16(3)

struct Door {
    const Deed *deed; /* that it is carrying out, or NULL at rest */
    Deed order;       /* the last that did not come from the level */
    Fixed24 openness, openness_before;
    Fixed24 goal;   /* where it was last sent */
    Fixed24 stride; /* the change in openness in one tick */
    int32_t ticks_to_wait;
    bool is_going_back;
    bool is_backing_off; /* has met the player, and ignores its deed until it comes to rest */
    bool is_held;
};

static void set_openness(Doors *doors, uint32_t index, Fixed24 openness)
{
    const Mover *mover = &doors->level->movers[index];
    Vector offset = mover_offset(doors->level, mover, openness >> 8); /* as it is drawn */
    doors->each[index].openness = openness;
    doors->stands[index] = (Stand){box_move(mover->bounds, offset), offset};
}

static void jump(Doors *doors, uint32_t index, Fixed16 openness)
{
    set_openness(doors, index, openness << 8);
    doors->each[index].openness_before = openness << 8;
}

void doors_create(Doors *doors, Arena *arena, const Level *level)
{
    doors->level = level;
    doors->each = ARENA_TAKE(arena, Door, level->mover_count);
    doors->stands = ARENA_TAKE(arena, Stand, level->mover_count);
    doors->blended = ARENA_TAKE(arena, Fixed16, level->mover_count);
    doors->removed = ARENA_TAKE(arena, bool, level->mover_count);
    if (arena_overflowed(arena))
        return;
    for (uint32_t i = 0; i < level->mover_count; i++) {
        const Mover *mover = &level->movers[i];
        doors->each[i].goal = mover->start << 8;
        jump(doors, i, mover->start);
        if (mover->kind == MOVER_GLASS)
            doors_hold(doors, i, int_clamp(mover->transmission, 0, FIXED16_ONE));
    }
}

static void head(Door *door, bool back)
{
    door->is_going_back = back;
    door->goal = (back ? door->deed->back : door->deed->goal) << 8;
}

static void remove_mover(Doors *doors, uint32_t index)
{
    const Vector nowhere = {{INT32_MAX, INT32_MAX, INT32_MAX}};
    doors_hold(doors, index, 0);
    doors->removed[index] = true;
    doors->stands[index].bounds = (Box){nowhere, nowhere};
}

void doors_take_over(Doors *doors, const Doors *old)
{
    for (uint32_t i = 0; i < doors->level->mover_count; i++) {
        Door *door = &doors->each[i];
        *door = old->each[i];
        if (door->deed == &old->each[i].order)
            door->deed = &door->order;
        else if (door->deed)
            door->deed = &doors->level->deeds[door->deed - old->level->deeds];
        set_openness(doors, i, door->openness);
        doors->removed[i] = false;
        if (old->removed[i])
            remove_mover(doors, i);
    }
}

void doors_obey(Doors *doors, const Deed *deed)
{
    Door *door = &doors->each[deed->subject];
    if (deed->kind == DEED_REMOVE)
        remove_mover(doors, deed->subject);
    if (door->is_held || (deed == door->deed && deed->kind != DEED_TOGGLE &&
                          (door->is_backing_off || !door->is_going_back)))
        return;
    door->deed = deed->kind == DEED_STOP ? NULL : deed;
    door->ticks_to_wait = 0;
    door->is_backing_off = false;
    Fixed16 length = doors->level->movers[deed->subject].length;
    Fixed24 stride = fixed_divide(deed->speed / TICKS_A_SECOND, int_max(length, 1), 24);
    door->stride = int_min(stride, FIXED24_ONE) + 1; /* so as not to arrive late */
    if (door->deed)
        head(door, deed->kind == DEED_TOGGLE && door->goal == deed->goal << 8);
}

static void send(Doors *doors, Deed order)
{
    Door *door = &doors->each[order.subject];
    door->order = order;
    door->deed = NULL;
    door->is_held = false;
    doors_obey(doors, &door->order);
}

void doors_open(Doors *doors, uint32_t index)
{
    const Mover *mover = &doors->level->movers[index];
    const Door *door = &doors->each[index];
    if (!door->deed || door->goal != doors_far_end(mover) << 8)
        send(doors, (Deed){DEED_MOVE, index, doors_far_end(mover), mover->start, USUAL_SPEED,
                           .wait = USUAL_WAIT});
}

void doors_glide(Doors *doors, uint32_t index, Fixed16 openness, int32_t ticks)
{
    Door *door = &doors->each[index];
    if (doors->removed[index])
        return;
    send(doors, (Deed){DEED_MOVE, index, openness, .wait = -1});
    door->stride = int_abs(door->goal - door->openness) / ticks + 1;
    door->is_held = true;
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
    position = sweep(&without, position, sweep_limited(move)).end;
    if (!check_position(position) || !sweep_is_clear(course, position))
        return false;
    player->motion.position = position;
    return true;
}

/* The first bend that it has yet to reach on the way to its goal, or NULL. */
static const Bend *next_bend(const Level *level, const Mover *mover, const Door *door)
{
    const Bend *bends = &level->bends[mover->first_bend];
    if (door->goal > door->openness) {
        uint32_t next = mover_bends_before(level, mover, (door->openness >> 8) + 1);
        return next < mover->bend_count && bends[next].openness << 8 <= door->goal ? &bends[next]
                                                                                   : NULL;
    }
    uint32_t before = mover_bends_before(level, mover, (door->openness + 255) >> 8);
    return before && bends[before - 1].openness << 8 > door->goal ? &bends[before - 1] : NULL;
}

static bool comes_back(const Deed *deed)
{
    return deed->kind == DEED_SHUTTLE || (deed->kind == DEED_MOVE && deed->wait >= 0);
}

static void arrive(Door *door)
{
    const Deed *deed = door->deed;
    door->is_backing_off = false;
    if (comes_back(deed) && (!door->is_going_back || deed->kind == DEED_SHUTTLE)) {
        door->ticks_to_wait = ticks_of_seconds(int_max(deed->wait, 0));
        head(door, !door->is_going_back);
    } else if (deed->kind != DEED_CIRCLE) {
        door->deed = NULL;
    }
}

/* One that is coming back anyway turns round. Any other waits until the player has gone. */
static void give_way(Doors *doors, int32_t index)
{
    Door *door = &doors->each[index];
    set_openness(doors, index, door->openness_before);
    if (comes_back(door->deed)) {
        head(door, !door->is_going_back);
        door->is_backing_off = true;
    }
}

static void advance(Doors *doors, int32_t index, Player *player, const Course *course)
{
    Door *door = &doors->each[index];
    if (door->deed->kind == DEED_CIRCLE && door->openness == door->goal)
        jump(doors, index, door->deed->back);
    const Bend *bend = next_bend(doors->level, &doors->level->movers[index], door);
    Fixed24 stop = bend ? bend->openness << 8 : door->goal;
    Vector offset = doors->stands[index].offset;
    set_openness(doors, index,
                 int_clamp(stop, door->openness - door->stride, door->openness + door->stride));
    if (!make_way(player, course, index, vector_subtract(doors->stands[index].offset, offset))) {
        give_way(doors, index);
        return;
    }
    if (door->openness == door->goal)
        arrive(door);
    if (bend && door->openness == stop && bend->pause < 0)
        door->deed = NULL;
    else if (bend && door->openness == stop)
        door->ticks_to_wait += ticks_of_seconds(bend->pause);
}

void doors_tick(Doors *doors, Player *player, const Course *course)
{
    for (int32_t i = 0; i < (int32_t)doors->level->mover_count; i++) {
        Door *door = &doors->each[i];
        door->openness_before = door->openness;
        if (door->deed && door->ticks_to_wait > 0)
            door->ticks_to_wait--;
        else if (door->deed)
            advance(doors, i, player, course);
    }
}

void doors_hold(Doors *doors, uint32_t mover, Fixed16 openness)
{
    if (doors->removed[mover])
        return;
    jump(doors, mover, openness);
    doors->each[mover].deed = NULL;
    doors->each[mover].is_held = true;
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
