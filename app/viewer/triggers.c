#include "app/viewer/triggers.h"

#include "data/level/capacities.h"
#include "data/level/level_check.h"
#include "data/world/collision/ray_cast.h"
#include "data/world/ticks.h"

#define TOUCH_REACH (FIXED16_ONE / 2)
#define ARM_LENGTH FIXED16(160)
#define SIGHT_RANGE FIXED16(1024)
enum { ARMS_IN_AIM = 12, GLANCE_TICKS = 32 };

#define NEVER UINT32_MAX

struct Latch {
    uint32_t count;    /* of conditions that have gone by */
    uint32_t heeds_at; /* the tick at which its rest ends */
    uint32_t waiting;  /* how many of the firings are its own */
    bool is_disarmed;
    bool is_crossed; /* in the last tick */
};

struct PendingTrigger {
    uint32_t trigger, due;
};

void triggers_create(Triggers *triggers, Arena *arena, const Level *level)
{
    *triggers = (Triggers){level, .spare_firings = level->action_count + SPARE_PENDING_TRIGGERS};
    triggers->latches = ARENA_TAKE(arena, Latch, level->trigger_count);
    triggers->firings =
        ARENA_TAKE(arena, PendingTrigger, (uint64_t)level->trigger_count + triggers->spare_firings);
    if (arena_overflowed(arena))
        return;
    for (uint32_t i = 0; i < level->trigger_count; i++)
        triggers->latches[i] = (Latch){.is_disarmed = level->triggers[i].starts_disarmed};
}

void triggers_take_over(Triggers *triggers, const Triggers *old)
{
    __builtin_memcpy(triggers->latches, old->latches, old->level->trigger_count * sizeof(Latch));
    __builtin_memcpy(triggers->firings, old->firings, old->firing_count * sizeof(PendingTrigger));
    triggers->firing_count = old->firing_count;
    triggers->spare_firings = old->spare_firings;
    triggers->tick = old->tick;
}

static bool heeds(const Triggers *triggers, uint32_t index)
{
    return !triggers->latches[index].is_disarmed &&
           triggers->tick >= triggers->latches[index].heeds_at;
}

/* Closes the gap that the firings done in this tick have left in the list. */
static void close_up(Triggers *triggers)
{
    const uint32_t rest = triggers->firing_count - triggers->next;
    __builtin_memmove(&triggers->firings[triggers->kept], &triggers->firings[triggers->next],
                      rest * sizeof(PendingTrigger));
    triggers->firing_count = triggers->kept + rest;
    triggers->next = triggers->kept;
}

/* Each trigger has room for one firing, so one that is set off all the time cannot crowd out the
 * others. */
static void set_off(Triggers *triggers, uint32_t index)
{
    const Trigger *trigger = &triggers->level->triggers[index];
    Latch *latch = &triggers->latches[index];
    if (!heeds(triggers, index) || (latch->waiting && !triggers->spare_firings))
        return;
    if (latch->count < trigger->count) {
        latch->count++;
        return;
    }
    latch->heeds_at = trigger->rest < 0 ? NEVER : triggers->tick + ticks_of_seconds(trigger->rest);
    triggers->spare_firings -= latch->waiting++ > 0;
    const Level *level = triggers->level;
    if (triggers->firing_count ==
        level->trigger_count + level->action_count + SPARE_PENDING_TRIGGERS)
        close_up(triggers);
    triggers->firings[triggers->firing_count++] =
        (PendingTrigger){index, triggers->tick + ticks_of_seconds(trigger->delay)};
}

static bool goes_along(const Trigger *trigger, Vector direction)
{
    Vector facing = trigger->facing;
    return (!facing.x && !facing.y && !facing.z) || vector_dot(facing, direction) > 0;
}

static bool is_touched(const Trigger *trigger, const TraceContext *trace, const Box *body)
{
    const Level *level = trace->level;
    if (trigger->mover == NO_MOVER)
        return box_overlaps(&trigger->volume.bounds, body) &&
               sweep_meets(level, &trigger->volume, *body, (Vector){0});
    const MoverPose *stand = &trace->mover_poses[trigger->mover];
    if (!box_overlaps(&stand->bounds, body))
        return false;
    const Mover *mover = &level->movers[trigger->mover];
    Box moved = box_move(*body, vector_negate(stand->offset));
    for (uint32_t i = mover->first_solid; i < mover->first_solid + mover->solid_count; i++)
        if (sweep_meets(level, &level->solids[i], moved, (Vector){0}))
            return true;
    return false;
}

static bool is_in_sight(const Trigger *trigger, const TraceContext *trace, Vector eye)
{
    const Box *box = &trigger->volume.bounds;
    Vector middle = vector_add(vector_scale(box->low, 1, 1), vector_scale(box->high, 1, 1));
    Vector way = vector_subtract(middle, eye);
    Ray line = {eye, vector_unit(way), vector_length(way), .passes_translucency = true};
    return line.length < SIGHT_RANGE && !ray_cast(trace->level, trace->mover_poses, line).surface;
}

static void sense_body(Triggers *triggers, const Player *player, const TraceContext *trace,
                       Vector move)
{
    const Level *level = triggers->level;
    Vector position = player->motion.position;
    Box body = box_grow(body_box(&trace->body, position),
                        vector_make(TOUCH_REACH, TOUCH_REACH, TOUCH_REACH));
    Vector middle = vector_subtract(position, move);
    middle.z -= trace->body.eye;
    for (uint32_t i = 0; i < level->trigger_count; i++) {
        const Trigger *trigger = &level->triggers[i];
        if (trigger->conditions & CONDITION_TOUCH && is_touched(trigger, trace, &body) &&
            goes_along(trigger, player_gaze(player)))
            set_off(triggers, i);
        if (trigger->conditions & CONDITION_SIGHT && (triggers->tick + i) % GLANCE_TICKS == 0 &&
            heeds(triggers, i) && is_in_sight(trigger, trace, position))
            set_off(triggers, i);
        if (trigger->conditions & CONDITION_CROSS) {
            Latch *latch = &triggers->latches[i];
            bool was_crossed = latch->is_crossed;
            latch->is_crossed = sweep_meets(level, &trigger->volume, (Box){middle, middle}, move);
            if (latch->is_crossed && !was_crossed && goes_along(trigger, move))
                set_off(triggers, i);
        }
    }
}

/* The line of sight, an arm's length at a time. */
typedef struct Reach {
    Vector joints[ARMS_IN_AIM + 1];
    int32_t length; /* in arms; the last ends at what is looked at */
    int32_t mover;  /* that is looked at, or THE_WORLD */
} Reach;

/* What is swept is a hand, and not a point, which could pass between the leaves of a door. */
static Reach reach_out(const Player *player, const TraceContext *trace)
{
    TraceContext hand = *trace;
    hand.body = (BodyShape){.half_size = {{FIXED16_ONE, FIXED16_ONE, FIXED16_ONE}}};
    Vector arm = vector_scale(player_gaze(player), ARM_LENGTH, 30);
    Reach reach = {.joints = {player->motion.position}};
    SweepHit hit;
    do {
        hit = sweep(&hand, reach.joints[reach.length], arm);
        reach.joints[++reach.length] = hit.end;
    } while (hit.fraction == FIXED30_ONE && reach.length < ARMS_IN_AIM && check_position(hit.end));
    reach.mover = hit.mover;
    return reach;
}

/* A shot passes through clip brushes and fences, which stop a hand. */
static Reach look_out(const Player *player, const TraceContext *trace)
{
    Ray line = {player->motion.position, player_gaze(player), ARMS_IN_AIM * ARM_LENGTH, true};
    RayHit aim = ray_cast(trace->level, trace->mover_poses, line);
    Reach reach = {.joints = {line.from},
                   .mover = aim.surface ? (int32_t)aim.surface->mover_id - 1 : THE_WORLD};
    for (Fixed16 length = 0; length < aim.length && check_position(reach.joints[reach.length]);) {
        length = int_min(length + ARM_LENGTH, aim.length);
        reach.joints[++reach.length] =
            vector_add(line.from, vector_scale(line.direction, length, 30));
    }
    return reach;
}

static bool is_reached(const Level *level, const Trigger *trigger, const Reach *reach, int32_t arms)
{
    if (trigger->mover != NO_MOVER)
        return trigger->mover == reach->mover && reach->length <= arms;
    const Vector fingers = {
        {FIXED16(2), FIXED16(2), FIXED16(2)}}; /* for a volume in a wall's face */
    for (int32_t i = 0; i < int_min(arms, reach->length); i++) {
        Vector from = reach->joints[i];
        if (sweep_meets(level, &trigger->volume, box_grow((Box){from, from}, fingers),
                        vector_subtract(reach->joints[i + 1], from)))
            return true;
    }
    return false;
}

static void sense_hand(Triggers *triggers, const Player *player, const TraceContext *trace)
{
    const Level *level = triggers->level;
    Reach hand = reach_out(player, trace), shot = look_out(player, trace);
    for (uint32_t i = 0; i < level->trigger_count; i++) {
        const Trigger *trigger = &level->triggers[i];
        bool is_met =
            trigger->conditions & CONDITION_AIM
                ? is_reached(level, trigger, &hand, ARMS_IN_AIM) ||
                      is_reached(level, trigger, &shot, ARMS_IN_AIM)
                : trigger->conditions & CONDITION_USE && is_reached(level, trigger, &hand, 1);
        if (is_met && goes_along(trigger, player_gaze(player)))
            set_off(triggers, i);
    }
}

void triggers_sense(Triggers *triggers, const Player *player, const TraceContext *trace,
                    Vector move, bool using)
{
    for (uint32_t i = 0; triggers->tick == 0 && i < triggers->level->trigger_count; i++)
        if (triggers->level->triggers[i].conditions & CONDITION_START)
            set_off(triggers, i);
    sense_body(triggers, player, trace, move);
    if (using)
        sense_hand(triggers, player, trace);
}

static void do_actions(Triggers *triggers, const Trigger *trigger, Doer *doer, void *context)
{
    for (uint32_t i = 0; i < trigger->action_count; i++) {
        const TriggerAction *action = &triggers->level->actions[trigger->first_action + i];
        if (action->kind == TRIGGER_FIRE)
            set_off(triggers, action->subject);
        else if (action_is_on_trigger(action->kind))
            triggers->latches[action->subject].is_disarmed = action->kind == TRIGGER_DISARM;
        else
            doer(context, action);
    }
}

static void set_clock_back(Triggers *triggers)
{
    const uint32_t back = TRIGGER_TICK_LIMIT / 2;
    triggers->tick -= back;
    for (uint32_t i = 0; i < triggers->firing_count; i++)
        triggers->firings[i].due -= back;
    for (uint32_t i = 0; i < triggers->level->trigger_count; i++) {
        Latch *latch = &triggers->latches[i];
        if (latch->heeds_at != NEVER)
            latch->heeds_at = latch->heeds_at > back ? latch->heeds_at - back : 0;
    }
}

/* Firings join the list as it is read. Triggers may fire each other in a ring, so only so many
 * actions are done in a tick, and the rest wait for the next. */
void triggers_act(Triggers *triggers, Doer *doer, void *context)
{
    for (uint32_t done = 0; triggers->next < triggers->firing_count;) {
        PendingTrigger firing = triggers->firings[triggers->next++];
        if (firing.due > triggers->tick || done > triggers->level->action_count) {
            triggers->firings[triggers->kept++] = firing;
        } else {
            const Trigger *trigger = &triggers->level->triggers[firing.trigger];
            triggers->spare_firings += --triggers->latches[firing.trigger].waiting > 0;
            do_actions(triggers, trigger, doer, context);
            done += trigger->action_count;
        }
    }
    triggers->firing_count = triggers->kept;
    triggers->next = triggers->kept = 0;
    if (++triggers->tick == TRIGGER_TICK_LIMIT)
        set_clock_back(triggers);
}
