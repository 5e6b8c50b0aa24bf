#include "app/viewer/doors.h"

#include "data/level/level_check.h"
#include "data/world/ticks.h"

#define USUAL_SPEED FIXED16(100)
#define USUAL_WAIT FIXED16(3)

struct Door {
    const TriggerAction *action; /* that it is carrying out, or NULL at rest */
    TriggerAction order;         /* the last that did not come from the level */
    Fixed24 position, position_before;
    Fixed24 goal;   /* where it was last sent */
    Fixed24 stride; /* the change in mover position in one tick */
    int32_t ticks_to_wait;
    bool is_going_back;
    bool is_backing_off; /* has met the player, and ignores its action until it comes to rest */
    bool is_held;
};

static void set_position(Doors *doors, uint32_t index, Fixed24 position)
{
    const Mover *mover = &doors->level->movers[index];
    Vector offset = mover_offset(doors->level, mover, position >> 8); /* as it is drawn */
    doors->each[index].position = position;
    doors->mover_poses[index] = (MoverPose){box_move(mover->bounds, offset), offset};
}

static void jump(Doors *doors, uint32_t index, Fixed16 position)
{
    set_position(doors, index, position << 8);
    doors->each[index].position_before = position << 8;
}

void doors_create(Doors *doors, Arena *arena, const Level *level)
{
    doors->level = level;
    doors->each = ARENA_TAKE(arena, Door, level->mover_count);
    doors->mover_poses = ARENA_TAKE(arena, MoverPose, level->mover_count);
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
    door->goal = (back ? door->action->back : door->action->goal) << 8;
}

static void remove_mover(Doors *doors, uint32_t index)
{
    const Vector nowhere = {{INT32_MAX, INT32_MAX, INT32_MAX}};
    doors_hold(doors, index, 0);
    doors->removed[index] = true;
    doors->mover_poses[index].bounds = (Box){nowhere, nowhere};
}

void doors_take_over(Doors *doors, const Doors *old)
{
    for (uint32_t i = 0; i < doors->level->mover_count; i++) {
        Door *door = &doors->each[i];
        *door = old->each[i];
        if (door->action == &old->each[i].order)
            door->action = &door->order;
        else if (door->action)
            door->action = &doors->level->actions[door->action - old->level->actions];
        set_position(doors, i, door->position);
        doors->removed[i] = false;
        if (old->removed[i])
            remove_mover(doors, i);
    }
}

void doors_obey(Doors *doors, const TriggerAction *action)
{
    Door *door = &doors->each[action->subject];
    if (action->kind == TRIGGER_REMOVE)
        remove_mover(doors, action->subject);
    if (door->is_held || (action == door->action && action->kind != TRIGGER_TOGGLE &&
                          (door->is_backing_off || !door->is_going_back)))
        return;
    door->action = action->kind == TRIGGER_STOP ? NULL : action;
    door->ticks_to_wait = 0;
    door->is_backing_off = false;
    Fixed16 length = doors->level->movers[action->subject].length;
    Fixed24 stride = fixed_divide(action->speed / TICKS_A_SECOND, int_max(length, 1), 24);
    door->stride = int_min(stride, FIXED24_ONE) + 1; /* so as not to arrive late */
    if (door->action)
        head(door, action->kind == TRIGGER_TOGGLE && door->goal == action->goal << 8);
}

static void send(Doors *doors, TriggerAction order)
{
    Door *door = &doors->each[order.subject];
    door->order = order;
    door->action = NULL;
    door->is_held = false;
    doors_obey(doors, &door->order);
}

void doors_open(Doors *doors, uint32_t index)
{
    const Mover *mover = &doors->level->movers[index];
    const Door *door = &doors->each[index];
    if (!door->action || door->goal != doors_far_end(mover) << 8)
        send(doors, (TriggerAction){TRIGGER_MOVE, index, doors_far_end(mover), mover->start,
                                    USUAL_SPEED, .wait = USUAL_WAIT});
}

void doors_glide(Doors *doors, uint32_t index, Fixed16 position, int32_t ticks)
{
    Door *door = &doors->each[index];
    if (doors->removed[index])
        return;
    send(doors, (TriggerAction){TRIGGER_MOVE, index, position, .wait = -1});
    door->stride = int_abs(door->goal - door->position) / ticks + 1;
    door->is_held = true;
}

/* Takes the player along with a mover that has just gone by `move`, if it carries or touches them.
 * Returns false, and leaves them be, if there is no room. */
static bool make_way(Player *player, const TraceContext *trace, int32_t index, Vector move)
{
    Vector position = player->motion.position;
    Box body = body_box(&trace->body, position);
    if (player->carrier != index && (!box_overlaps(&trace->mover_poses[index].bounds, &body) ||
                                     sweep_is_clear(trace, position)))
        return true;
    TraceContext without = *trace;
    without.ignored = index;
    position = sweep(&without, position, sweep_limited(move)).end;
    if (!check_position(position) || !sweep_is_clear(trace, position))
        return false;
    player->motion.position = position;
    return true;
}

/* The first bend that it has yet to reach on the way to its goal, or NULL. */
static const PathPoint *next_path_point(const Level *level, const Mover *mover, const Door *door)
{
    const PathPoint *path_points = &level->path_points[mover->first_path_point];
    if (door->goal > door->position) {
        uint32_t next = mover_path_points_before(level, mover, (door->position >> 8) + 1);
        return next < mover->path_point_count && path_points[next].position << 8 <= door->goal
                   ? &path_points[next]
                   : NULL;
    }
    uint32_t before = mover_path_points_before(level, mover, (door->position + 255) >> 8);
    return before && path_points[before - 1].position << 8 > door->goal ? &path_points[before - 1]
                                                                        : NULL;
}

static bool comes_back(const TriggerAction *action)
{
    return action->kind == TRIGGER_SHUTTLE || (action->kind == TRIGGER_MOVE && action->wait >= 0);
}

static void arrive(Door *door)
{
    const TriggerAction *action = door->action;
    door->is_backing_off = false;
    if (comes_back(action) && (!door->is_going_back || action->kind == TRIGGER_SHUTTLE)) {
        door->ticks_to_wait = ticks_of_seconds(int_max(action->wait, 0));
        head(door, !door->is_going_back);
    } else if (action->kind != TRIGGER_CIRCLE) {
        door->action = NULL;
    }
}

/* One that is coming back anyway turns round. Any other waits until the player has gone. */
static void give_way(Doors *doors, int32_t index)
{
    Door *door = &doors->each[index];
    set_position(doors, index, door->position_before);
    if (comes_back(door->action)) {
        head(door, !door->is_going_back);
        door->is_backing_off = true;
    }
}

static void advance(Doors *doors, int32_t index, Player *player, const TraceContext *trace)
{
    Door *door = &doors->each[index];
    if (door->action->kind == TRIGGER_CIRCLE && door->position == door->goal)
        jump(doors, index, door->action->back);
    const PathPoint *path_point = next_path_point(doors->level, &doors->level->movers[index], door);
    Fixed24 stop = path_point ? path_point->position << 8 : door->goal;
    Vector offset = doors->mover_poses[index].offset;
    set_position(doors, index,
                 int_clamp(stop, door->position - door->stride, door->position + door->stride));
    if (!make_way(player, trace, index,
                  vector_subtract(doors->mover_poses[index].offset, offset))) {
        give_way(doors, index);
        return;
    }
    if (door->position == door->goal)
        arrive(door);
    if (path_point && door->position == stop && path_point->pause < 0)
        door->action = NULL;
    else if (path_point && door->position == stop)
        door->ticks_to_wait += ticks_of_seconds(path_point->pause);
}

void doors_tick(Doors *doors, Player *player, const TraceContext *trace)
{
    for (int32_t i = 0; i < (int32_t)doors->level->mover_count; i++) {
        Door *door = &doors->each[i];
        door->position_before = door->position;
        if (door->action && door->ticks_to_wait > 0)
            door->ticks_to_wait--;
        else if (door->action)
            advance(doors, i, player, trace);
    }
}

void doors_hold(Doors *doors, uint32_t mover, Fixed16 position)
{
    if (doors->removed[mover])
        return;
    jump(doors, mover, position);
    doors->each[mover].action = NULL;
    doors->each[mover].is_held = true;
}

const Fixed16 *doors_positions(Doors *doors, Fixed16 blend)
{
    for (uint32_t i = 0; i < doors->level->mover_count; i++) {
        const Door *door = &doors->each[i];
        Fixed24 change = fixed_multiply(door->position - door->position_before, blend, 16);
        doors->blended[i] = (door->position_before + change) >> 8;
    }
    return doors->blended;
}
