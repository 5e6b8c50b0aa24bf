#include "data/world/trigger_conditions.h"

#include "data/level/level_check.h"
#include "data/world/bodies.h"
#include "data/world/collision/ray_cast.h"
#include "data/world/triggers.h"

#define TOUCH_REACH (FIXED16_ONE / 2) /* a body touches what is this near */
#define ARM_LENGTH FIXED16(160)       /* how far a body reaches to use something */
#define SIGHT_RANGE FIXED16(1024)     /* of CONDITION_SIGHT */

enum {
    ARMS_IN_AIM = 12, /* the reach of CONDITION_AIM, in ARM_LENGTH */
    SIGHT_TICKS = 32, /* between two line-of-sight tests of the same trigger */
};

/* Whether `direction` is within 90 degrees of the way that a trigger faces, if it faces any. */
static bool goes_along(const Trigger *trigger, Vector direction)
{
    Vector facing = trigger->facing;
    return (!facing.x && !facing.y && !facing.z) || vector_dot(facing, direction) > 0;
}

static bool is_touched(const Trigger *trigger, const TraceContext *trace, const Box *box)
{
    const Level *level = trace->level;
    if (trigger->mover == NO_MOVER)
        return box_overlaps(&trigger->volume.bounds, box) &&
               sweep_meets(level, &trigger->volume, *box, (Vector){0});
    const MoverPose *pose = &trace->mover_poses[trigger->mover];
    if (!box_overlaps(&pose->bounds, box))
        return false;
    const Mover *mover = &level->movers[trigger->mover];
    Box moved = box_move(*box, vector_negate(pose->offset));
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
    Ray ray = {eye, vector_unit(way), vector_length(way), .passes_translucency = true};
    return ray.length < SIGHT_RANGE && !ray_cast(trace->level, trace->mover_poses, ray).surface;
}

static void check_body(World *world, const BodySlot *slot, const TraceContext *trace)
{
    const Level *level = world->level;
    const BodyId id = bodies_id(world, slot);
    const Vector position = slot->body.motion.position;
    const Vector move = sweep_limited(vector_subtract(position, slot->tick_start));
    Box box = box_grow(shape_box(&slot->shape, position),
                       vector_make(TOUCH_REACH, TOUCH_REACH, TOUCH_REACH));
    Vector middle = vector_subtract(position, move);
    middle.z -= slot->shape.eye;
    for (uint32_t i = 0; i < level->trigger_count; i++) {
        const Trigger *trigger = &level->triggers[i];
        if (trigger->conditions & CONDITION_TOUCH && is_touched(trigger, trace, &box) &&
            goes_along(trigger, body_gaze(&slot->body)))
            triggers_set_off(world, i, id);
        if (trigger->conditions & CONDITION_SIGHT &&
            (world->block.state->queue.tick + i) % SIGHT_TICKS == 0 &&
            triggers_is_ready(world, i) && is_in_sight(trigger, trace, position))
            triggers_set_off(world, i, id);
        if (trigger->conditions & CONDITION_CROSS) {
            bool is_inside = sweep_meets(level, &trigger->volume, (Box){middle, middle}, move);
            if (!bodies_swap_crossing(world, slot, i, is_inside) && is_inside &&
                goes_along(trigger, move))
                triggers_set_off(world, i, id);
        }
    }
}

/* A body's line of sight, cut into segments of ARM_LENGTH so that each is short enough to sweep. */
typedef struct UseRay {
    Vector points[ARMS_IN_AIM + 1];
    int32_t length; /* in segments; the last ends at what is looked at */
    int32_t mover;  /* that is looked at, or NO_MOVER */
} UseRay;

/* A small box is swept, since a point could pass between the leaves of a door. */
static UseRay sweep_hand(const Body *body, const TraceContext *trace)
{
    TraceContext hand = *trace;
    hand.shape = (BodyShape){.half_size = {{FIXED16_ONE, FIXED16_ONE, FIXED16_ONE}}};
    Vector arm = vector_scale(body_gaze(body), ARM_LENGTH, 30);
    UseRay reach = {.points = {body->motion.position}};
    SweepHit hit;
    do {
        hit = sweep(&hand, reach.points[reach.length], arm);
        reach.points[++reach.length] = hit.end;
    } while (hit.fraction == FIXED30_ONE && reach.length < ARMS_IN_AIM && check_position(hit.end));
    reach.mover = hit.mover;
    return reach;
}

/* A shot passes through clip brushes and fences, which stop a hand. */
static UseRay cast_shot(const Body *body, const TraceContext *trace)
{
    Ray ray = {body->motion.position, body_gaze(body), ARMS_IN_AIM * ARM_LENGTH, true};
    RayHit hit = ray_cast(trace->level, trace->mover_poses, ray);
    UseRay reach = {.points = {ray.from},
                    .mover = hit.surface ? (int32_t)hit.surface->mover_id - 1 : NO_MOVER};
    for (Fixed16 length = 0; length < hit.length && check_position(reach.points[reach.length]);) {
        length = int_min(length + ARM_LENGTH, hit.length);
        reach.points[++reach.length] =
            vector_add(ray.from, vector_scale(ray.direction, length, 30));
    }
    return reach;
}

static bool is_reached(const Level *level, const Trigger *trigger, const UseRay *reach,
                       int32_t arms)
{
    if (trigger->mover != NO_MOVER)
        return trigger->mover == reach->mover && reach->length <= arms;
    /* The margin reaches a volume that lies in the face of a wall. */
    const Vector margin = {{FIXED16(2), FIXED16(2), FIXED16(2)}};
    for (int32_t i = 0; i < int_min(arms, reach->length); i++) {
        Vector from = reach->points[i];
        if (sweep_meets(level, &trigger->volume, box_grow((Box){from, from}, margin),
                        vector_subtract(reach->points[i + 1], from)))
            return true;
    }
    return false;
}

static void check_use(World *world, const BodySlot *slot, const TraceContext *trace)
{
    const Level *level = world->level;
    UseRay hand = sweep_hand(&slot->body, trace), shot = cast_shot(&slot->body, trace);
    for (uint32_t i = 0; i < level->trigger_count; i++) {
        const Trigger *trigger = &level->triggers[i];
        bool is_met =
            trigger->conditions & CONDITION_AIM
                ? is_reached(level, trigger, &hand, ARMS_IN_AIM) ||
                      is_reached(level, trigger, &shot, ARMS_IN_AIM)
                : trigger->conditions & CONDITION_USE && is_reached(level, trigger, &hand, 1);
        if (is_met && goes_along(trigger, body_gaze(&slot->body)))
            triggers_set_off(world, i, bodies_id(world, slot));
    }
}

void trigger_conditions_check(World *world, const BodySlot *slot)
{
    const TraceContext trace = world_trace_context(world, &slot->shape);
    check_body(world, slot, &trace);
    if (slot->is_using)
        check_use(world, slot, &trace);
}
