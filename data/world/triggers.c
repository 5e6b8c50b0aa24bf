#include "data/world/triggers.h"

#include "data/world/bodies.h"
#include "data/world/trigger_actions.h"
#include "data/world/trigger_conditions.h"

#define NEVER UINT32_MAX

void triggers_start(World *world)
{
    WorldState *state = world->block.state;
    state->queue.spare = state->counts.pending_triggers - state->counts.triggers;
    for (uint32_t i = 0; i < world->level->trigger_count; i++)
        world->block.triggers[i].is_disarmed = world->level->triggers[i].starts_disarmed;
}

bool triggers_is_ready(const World *world, uint32_t index)
{
    const TriggerState *state = &world->block.triggers[index];
    return !state->is_disarmed && world->block.state->queue.tick >= state->ready_at;
}

/* Closes the gap that the triggers which have acted in this tick have left in the queue. */
static void compact(TriggerQueue *queue, PendingTrigger *pending)
{
    const uint32_t rest = queue->count - queue->next;
    __builtin_memmove(&pending[queue->kept], &pending[queue->next], rest * sizeof *pending);
    queue->count = queue->kept + rest;
    queue->next = queue->kept;
}

/* Each trigger has one slot of its own in the queue, so one that is set off all the time cannot
 * crowd out the others. */
void triggers_set_off(World *world, uint32_t index, BodyId activator)
{
    const Trigger *trigger = &world->level->triggers[index];
    TriggerState *state = &world->block.triggers[index];
    TriggerQueue *queue = &world->block.state->queue;
    if (!triggers_is_ready(world, index) || (state->pending && !queue->spare))
        return;
    if (state->count < trigger->count) {
        state->count++;
        return;
    }
    state->ready_at = trigger->rest < 0 ? NEVER : queue->tick + ticks_of_seconds(trigger->rest);
    queue->spare -= state->pending++ > 0;
    if (queue->count == world->block.state->counts.pending_triggers)
        compact(queue, world->block.pending);
    world->block.pending[queue->count++] =
        (PendingTrigger){index, queue->tick + ticks_of_seconds(trigger->delay), activator};
}

static void act(World *world, PendingTrigger due)
{
    const Trigger *trigger = &world->level->triggers[due.trigger];
    world->block.state->queue.spare += --world->block.triggers[due.trigger].pending > 0;
    world_report(world, (Event){EVENT_TRIGGER, due.activator, due.trigger});
    for (uint32_t i = 0; i < trigger->action_count; i++)
        trigger_action_do(world, trigger->first_action + i, due.activator);
}

/* Triggers join the queue as it is read. They may fire each other in a ring, so only so many
 * actions are done in a tick, and the rest wait for the next. */
static void run_queue(World *world)
{
    TriggerQueue *queue = &world->block.state->queue;
    for (uint32_t done = 0; queue->next < queue->count;) {
        PendingTrigger pending = world->block.pending[queue->next++];
        if (pending.due > queue->tick || done > world->level->action_count) {
            world->block.pending[queue->kept++] = pending;
        } else {
            act(world, pending);
            done += world->level->triggers[pending.trigger].action_count;
        }
    }
    queue->count = queue->kept;
    queue->next = queue->kept = 0;
}

static void set_clock_back(World *world)
{
    const uint32_t back = TRIGGER_TICK_LIMIT / 2;
    TriggerQueue *queue = &world->block.state->queue;
    queue->tick -= back;
    for (uint32_t i = 0; i < queue->count; i++)
        world->block.pending[i].due -= back;
    for (uint32_t i = 0; i < world->level->trigger_count; i++) {
        TriggerState *state = &world->block.triggers[i];
        if (state->ready_at != NEVER)
            state->ready_at = state->ready_at > back ? state->ready_at - back : 0;
    }
}

/* The activator of CONDITION_START is the first body. */
static void set_off_at_start(World *world)
{
    const BodySlot *first = bodies_next(world, NULL);
    for (uint32_t i = 0; i < world->level->trigger_count; i++)
        if (world->level->triggers[i].conditions & CONDITION_START)
            triggers_set_off(world, i, first ? bodies_id(world, first) : 0);
}

void triggers_tick(World *world)
{
    TriggerQueue *queue = &world->block.state->queue;
    if (queue->tick == 0)
        set_off_at_start(world);
    for (BodySlot *slot = NULL; (slot = bodies_next(world, slot));)
        trigger_conditions_check(world, slot);
    run_queue(world);
    if (++queue->tick == TRIGGER_TICK_LIMIT)
        set_clock_back(world);
}
