/* kl_body_: the boxes that walk in a world. */
#include "app/library/handles.h"
#include "data/level/level_check.h"
#include "data/math/angles.h"
#include "data/world/bodies.h"
#include "data/world/steering.h"

_Static_assert(KL_MOVE_FORWARD - BUTTON_FORWARD == 0 && KL_MOVE_BACK - BUTTON_BACK == 0 &&
                   KL_MOVE_LEFT - BUTTON_LEFT == 0 && KL_MOVE_RIGHT - BUTTON_RIGHT == 0 &&
                   KL_MOVE_JUMP - BUTTON_JUMP == 0 && KL_MOVE_SINK - BUTTON_SINK == 0 &&
                   KL_MOVE_USE - BUTTON_USE == 0,
               "a button keeps its bit");
_Static_assert(KL_GOING - STEERING_GOING == 0 && KL_ARRIVED - STEERING_ARRIVED == 0 &&
                   KL_STUCK - STEERING_STUCK == 0,
               "progress keeps its number");

#define WRONG_POSE "a pose must be within KL_EXTENT, with a pitch from -90 to 90"

static BodySlot *find(const kl_world *world, kl_body body)
{
    return world ? bodies_find(world->world, body) : NULL;
}

static kl_status refuse_id(kl_world *world)
{
    return world ? error_set(&world->error, KL_ERROR_STALE_ID,
                             "that body has been destroyed, or was never in this world")
                 : KL_ERROR_ARGUMENT;
}

kl_body kl_body_create(kl_world *world, const kl_body_def *def)
{
    if (!world)
        return 0;
    const Pose eye = def && def->eye ? pose_from_kl(*def->eye) : world->world->level->header->start;
    const bool has_shape = def && def->shape;
    const BodyShape shape = has_shape ? shape_from_kl(def->shape) : (BodyShape){0};
    const char *fault =
        !check_pose(eye) ? WRONG_POSE
        : has_shape && !check_body_shape(&shape)
            ? "a body's half size must be from 1 to 128, its eye inside it, and its "
              "step from 0 to 128"
            : NULL;
    if (fault) {
        world_refuse(world, fault);
        return 0;
    }
    const BodySlot *slot = bodies_create(world->world, eye, has_shape ? &shape : NULL);
    if (!slot)
        error_set(&world->error, KL_ERROR_MEMORY, "the world is full; give it a larger body_limit");
    return slot ? bodies_id(world->world, slot) : 0;
}

kl_status kl_body_destroy(kl_world *world, kl_body body)
{
    BodySlot *slot = find(world, body);
    if (!slot)
        return refuse_id(world);
    bodies_destroy(world->world, slot);
    return KL_OK;
}

kl_status kl_body_move(kl_world *world, kl_body body, const kl_move *move)
{
    BodySlot *slot = find(world, body);
    if (!slot)
        return refuse_id(world);
    BodyInput input =
        move ? (BodyInput){move->buttons, move->speed, move->turn, move->tilt} : (BodyInput){0};
    if (input.buttons >= 2 * KL_MOVE_USE)
        return world_refuse(world, "there is no such KL_MOVE_ bit");
    if (input.speed < 0 || input.speed > FIXED16(BODY_SPEED_LIMIT))
        return world_refuse(world, "a body's speed must be from 0 to 2000");
    if (wide_abs(input.turn) > FIXED16(360) || wide_abs(input.tilt) > FIXED16(360))
        return world_refuse(world, "a body turns and tilts by at most 360 degrees in a tick");
    input.speed = input.speed ? input.speed : FIXED16(WALK_SPEED);
    bodies_move(world->world, slot, &input);
    return KL_OK;
}

kl_status kl_body_place(kl_world *world, kl_body body, kl_pose eye)
{
    BodySlot *slot = find(world, body);
    if (!slot)
        return refuse_id(world);
    if (!check_pose(pose_from_kl(eye)))
        return world_refuse(world, WRONG_POSE);
    bodies_place(slot, pose_from_kl(eye));
    return KL_OK;
}

kl_status kl_body_push(kl_world *world, kl_body body, kl_vector velocity)
{
    BodySlot *slot = find(world, body);
    if (!slot)
        return refuse_id(world);
    const Vector given = vector_from_kl(velocity);
    for (int i = 0; i < 3; i++)
        if (wide_abs(given.axis[i]) > FIXED16(PUSH_LIMIT))
            return world_refuse(world, "a push is at most 4000 units a second on each axis");
    body_fling(&slot->body, given);
    return KL_OK;
}

kl_status kl_body_set(kl_world *world, kl_body body, uint32_t flags, bool on)
{
    BodySlot *slot = find(world, body);
    if (!slot)
        return refuse_id(world);
    if (flags & ~(uint32_t)(KL_BODY_FLYING | KL_BODY_PASSIVE))
        return world_refuse(world, "there is no such KL_BODY_ bit");
    if (flags & KL_BODY_FLYING)
        slot->body.is_flying = on;
    if (flags & KL_BODY_PASSIVE)
        slot->is_passive = on;
    return KL_OK;
}

kl_status kl_body_get(kl_world *world, kl_body body, kl_body_state *state)
{
    const BodySlot *slot = find(world, body);
    if (!slot)
        return refuse_id(world);
    if (!state)
        return world_refuse(world, "there is nowhere to put the body's state");
    const BodyMotion *motion = &slot->body.motion;
    *state = (kl_body_state){pose_to_kl(body_pose(&slot->body)),
                             vector_to_kl(motion->position),
                             vector_to_kl(vector_scale(motion->velocity, TICKS_A_SECOND, 0)),
                             shape_to_kl(&slot->shape),
                             .flags = (slot->body.is_flying ? KL_BODY_FLYING : 0) |
                                      (slot->is_passive ? KL_BODY_PASSIVE : 0),
                             .carrier = slot->body.carrier,
                             .is_on_ground = motion_is_grounded(motion),
                             .is_swimming = slot->body.is_swimming};
    return KL_OK;
}

/* Turns back from `to` toward `from`, the short way round. */
static Fixed16 rewind_angle(Fixed16 from, Fixed16 to, Fixed16 portion)
{
    return wide_saturate((int64_t)to + fixed_multiply(angle_between(to, from), portion, 16));
}

/* Interpolates backward from `to`, so that a blend of KL_ONE gives exactly `to`. */
kl_pose kl_pose_blend(kl_pose from, kl_pose to, kl_fixed blend)
{
    const Fixed16 portion = FIXED16_ONE - int_clamp(blend, 0, FIXED16_ONE);
    const Vector start = vector_from_kl(from.position);
    Vector position = vector_from_kl(to.position);
    for (int i = 0; i < 3; i++)
        position.axis[i] = (Fixed16)(position.axis[i] +
                                     (((int64_t)start.axis[i] - position.axis[i]) * portion >> 16));
    return (kl_pose){vector_to_kl(position), rewind_angle(from.yaw, to.yaw, portion),
                     rewind_angle(from.pitch, to.pitch, portion)};
}

kl_pose kl_body_eye(kl_world *world, kl_body body, kl_fixed blend)
{
    const BodySlot *slot = find(world, body);
    if (slot)
        return kl_pose_blend(pose_to_kl(slot->eye_before), pose_to_kl(body_pose(&slot->body)),
                             blend);
    refuse_id(world);
    return world ? pose_to_kl(world->world->level->header->start) : (kl_pose){0};
}

kl_status kl_body_head_for(kl_world *world, kl_body body, kl_goal *goal)
{
    BodySlot *slot = find(world, body);
    if (!slot)
        return refuse_id(world);
    if (!goal || !check_pose(pose_from_kl(goal->eye)))
        return world_refuse(world, goal ? WRONG_POSE : "there is no goal");
    if (goal->speed < FIXED16(STOP_SPEED_LEAST) || goal->speed > FIXED16(STOP_SPEED_MOST))
        return world_refuse(world, "a goal's speed must be from 10 to 1000");
    steering_begin(world->world, slot, pose_from_kl(goal->eye), goal->speed, goal->looks_ahead);
    goal->eye = pose_to_kl(slot->route.goal);
    return KL_OK;
}

kl_status kl_body_steer(kl_world *world, kl_body body, kl_progress *progress)
{
    BodySlot *slot = find(world, body);
    if (!slot)
        return refuse_id(world);
    if (!slot->route.stride)
        return world_refuse(world, "the body has no goal; call kl_body_head_for() first");
    SteeringResult result = steering_tick(world->world, slot);
    if (progress)
        *progress = (kl_progress)result;
    return KL_OK;
}
