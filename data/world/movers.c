#include "data/world/movers.h"

#include "data/base/assert.h"
#include "data/level/level_check.h"
#include "data/world/bodies.h"

#define USUAL_SPEED FIXED16(100) /* units a second, for movers_open() */
#define USUAL_WAIT FIXED16(3)    /* seconds, for movers_open() */

/* The action that a mover is carrying out, or NULL if it is at rest. */
static const TriggerAction *action_of(const World *world, const MoverState *state)
{
    return state->action == AT_REST     ? NULL
           : state->action == OWN_ORDER ? &state->order
                                        : &world->level->actions[state->action];
}

/* The collision pose is rounded as the drawn position is, so that the two agree. */
static void set_position(World *world, uint32_t index, Fixed24 position)
{
    const Mover *mover = &world->level->movers[index];
    MoverState *state = &world->block.movers[index];
    Vector offset = mover_offset(world->level, mover, fixed16_of_24(position));
    state->position = position;
    world->mover_poses[index] =
        (MoverPose){state->is_removed ? NOWHERE : box_move(mover->bounds, offset), offset};
}

/* Sets the position, with nothing to interpolate from. */
static void jump_to(World *world, uint32_t index, Fixed16 position)
{
    set_position(world, index, fixed24_of_16(position));
    world->block.movers[index].position_before = fixed24_of_16(position);
}

static void hold_at(World *world, uint32_t index, Fixed16 position)
{
    jump_to(world, index, position);
    world->block.movers[index].action = AT_REST;
    world->block.movers[index].is_held = true;
}

void movers_start(World *world)
{
    for (uint32_t i = 0; i < world->level->mover_count; i++) {
        const Mover *mover = &world->level->movers[i];
        world->block.movers[i].action = AT_REST;
        world->block.movers[i].goal = fixed24_of_16(mover->start);
        if (mover->kind == MOVER_GLASS)
            hold_at(world, i, mover->transmission);
        else
            jump_to(world, i, mover->start);
    }
}

void movers_refresh(World *world)
{
    for (uint32_t i = 0; i < world->level->mover_count; i++)
        set_position(world, i, world->block.movers[i].position);
}

static void set_goal(MoverState *state, const TriggerAction *action, bool back)
{
    state->is_going_back = back;
    state->goal = fixed24_of_16(back ? action->back : action->goal);
}

/* `number` is what MoverState.action holds for `action`. */
static void begin_action(World *world, const TriggerAction *action, int32_t number)
{
    MoverState *state = &world->block.movers[action->subject];
    Fixed16 length = world->level->movers[action->subject].length;
    Fixed24 stride = fixed_divide(action->speed / TICKS_A_SECOND, int_max(length, 1), 24);
    state->action = action->kind == TRIGGER_STOP ? AT_REST : number;
    state->ticks_to_wait = 0;
    state->is_backing_off = false;
    state->stride = int_min(stride, FIXED24_ONE) + 1; /* so as not to arrive late */
    if (state->action != AT_REST)
        set_goal(state, action,
                 action->kind == TRIGGER_TOGGLE && state->goal == fixed24_of_16(action->goal));
}

void movers_obey(World *world, int32_t action)
{
    const TriggerAction *given = &world->level->actions[action];
    MoverState *state = &world->block.movers[given->subject];
    if (given->kind == TRIGGER_REMOVE) {
        state->is_removed = true;
        hold_at(world, given->subject, 0);
    }
    bool is_repeat = action == state->action && given->kind != TRIGGER_TOGGLE &&
                     (state->is_backing_off || !state->is_going_back);
    if (!state->is_held && !is_repeat)
        begin_action(world, given, action);
}

/* Begins an action that does not come from the level. */
static void give_order(World *world, TriggerAction order)
{
    MoverState *state = &world->block.movers[order.subject];
    state->order = order;
    state->is_held = false;
    begin_action(world, &state->order, OWN_ORDER);
}

bool movers_is_opening(const World *world, uint32_t index)
{
    const MoverState *state = &world->block.movers[index];
    return state->action != AT_REST &&
           state->goal == fixed24_of_16(mover_far_end(&world->level->movers[index]));
}

void movers_open(World *world, uint32_t index)
{
    const Mover *mover = &world->level->movers[index];
    if (!world->block.movers[index].is_removed)
        give_order(world, (TriggerAction){TRIGGER_MOVE, index, mover_far_end(mover), mover->start,
                                          USUAL_SPEED, .wait = USUAL_WAIT});
}

void movers_hold(World *world, uint32_t index, Fixed16 position, int32_t ticks)
{
    ASSERT(position >= 0 && position <= FIXED16_ONE && ticks >= 0);
    MoverState *state = &world->block.movers[index];
    if (state->is_removed)
        return;
    if (!ticks) {
        hold_at(world, index, position);
        return;
    }
    give_order(world, (TriggerAction){TRIGGER_MOVE, index, position, .wait = -1});
    state->stride = int_abs(state->goal - state->position) / ticks + 1;
    state->is_held = true;
}

/* Finds where a body goes with a mover that has just gone by `move`, if that carries or touches it.
 * Returns false if there is no room. */
static bool find_room(const World *world, const BodySlot *slot, int32_t index, Vector move,
                      Vector *position)
{
    const TraceContext trace = world_trace_context(world, &slot->shape);
    *position = slot->body.motion.position;
    Box box = shape_box(&slot->shape, *position);
    if (slot->body.carrier != index && (!box_overlaps(&world->mover_poses[index].bounds, &box) ||
                                        sweep_is_clear(&trace, *position)))
        return true;
    TraceContext without = trace;
    without.ignored = index;
    *position = sweep(&without, *position, sweep_limited(move)).end;
    return check_position(*position) && sweep_is_clear(&trace, *position);
}

/* Moves all the bodies that a mover carries or pushes, or none if any has no room. */
static bool push_bodies(World *world, int32_t index, Vector move)
{
    const BodySlot *first = world->block.bodies;
    for (BodySlot *slot = NULL; (slot = bodies_next(world, slot));)
        if (!find_room(world, slot, index, move, &world->pushed_to[slot - first]))
            return false;
    for (BodySlot *slot = NULL; (slot = bodies_next(world, slot));)
        slot->body.motion.position = world->pushed_to[slot - first];
    return true;
}

/* The first path point that a mover has yet to reach on the way to its goal, or NULL. */
static const PathPoint *next_path_point(const Level *level, const Mover *mover,
                                        const MoverState *state)
{
    const PathPoint *points = &level->path_points[mover->first_path_point];
    if (state->goal > state->position) {
        uint32_t next = mover_path_points_before(level, mover, fixed16_of_24(state->position) + 1);
        return next < mover->path_point_count && fixed24_of_16(points[next].position) <= state->goal
                   ? &points[next]
                   : NULL;
    }
    Fixed16 rounded_up = -fixed16_of_24(-state->position);
    uint32_t before = mover_path_points_before(level, mover, rounded_up);
    return before && fixed24_of_16(points[before - 1].position) > state->goal ? &points[before - 1]
                                                                              : NULL;
}

static bool comes_back(const TriggerAction *action)
{
    return action->kind == TRIGGER_SHUTTLE || (action->kind == TRIGGER_MOVE && action->wait >= 0);
}

static void arrive(MoverState *state, const TriggerAction *action)
{
    state->is_backing_off = false;
    if (comes_back(action) && (!state->is_going_back || action->kind == TRIGGER_SHUTTLE)) {
        state->ticks_to_wait = ticks_of_seconds(int_max(action->wait, 0));
        set_goal(state, action, !state->is_going_back);
    } else if (action->kind != TRIGGER_CIRCLE) {
        state->action = AT_REST;
    }
}

/* A blocked mover that would come back anyway turns round. Any other waits until there is room. */
static void give_way(World *world, int32_t index, const TriggerAction *action)
{
    MoverState *state = &world->block.movers[index];
    set_position(world, index, state->position_before);
    if (comes_back(action)) {
        set_goal(state, action, !state->is_going_back);
        state->is_backing_off = true;
    }
}

static void advance(World *world, int32_t index, const TriggerAction *action)
{
    MoverState *state = &world->block.movers[index];
    if (action->kind == TRIGGER_CIRCLE && state->position == state->goal)
        jump_to(world, index, action->back);
    const PathPoint *point = next_path_point(world->level, &world->level->movers[index], state);
    Fixed24 stop = point ? fixed24_of_16(point->position) : state->goal;
    Vector offset = world->mover_poses[index].offset;
    set_position(world, index,
                 int_clamp(stop, state->position - state->stride, state->position + state->stride));
    if (!push_bodies(world, index, vector_subtract(world->mover_poses[index].offset, offset))) {
        give_way(world, index, action);
        return;
    }
    if (state->position == state->goal)
        arrive(state, action);
    if (point && state->position == stop && point->pause < 0)
        state->action = AT_REST;
    else if (point && state->position == stop)
        state->ticks_to_wait += ticks_of_seconds(point->pause);
}

void movers_tick(World *world)
{
    for (int32_t i = 0; i < (int32_t)world->level->mover_count; i++) {
        MoverState *state = &world->block.movers[i];
        const TriggerAction *action = action_of(world, state);
        state->position_before = state->position;
        if (action && state->ticks_to_wait > 0)
            state->ticks_to_wait--;
        else if (action)
            advance(world, i, action);
    }
}

Fixed16 movers_position(const World *world, uint32_t index, Fixed16 blend)
{
    const MoverState *state = &world->block.movers[index];
    Fixed24 change = fixed_multiply(state->position - state->position_before, blend, 16);
    return fixed16_of_24(state->position_before + change);
}
