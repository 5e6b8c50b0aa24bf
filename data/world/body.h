/* The character controller: a kinematic, upright box that looks, walks, jumps, swims, climbs and
 * flies. It turns input into velocity, and leaves collision to the files in collision/. */
#pragma once

#include "data/world/collision/slide.h"

/* What a body is asked to do in one tick, as bits of BodyInput.buttons. */
typedef enum BodyButton {
    BUTTON_FORWARD = 1 << 0,
    BUTTON_BACK = 1 << 1,
    BUTTON_LEFT = 1 << 2,
    BUTTON_RIGHT = 1 << 3,
    BUTTON_JUMP = 1 << 4, /* rises, when swimming or flying */
    BUTTON_SINK = 1 << 5,
    BUTTON_USE = 1 << 6, /* sets off the trigger that the body looks at */
} BodyButton;

enum { WALK_SPEED = 200, BODY_SPEED_LIMIT = 2000 }; /* units a second */

typedef struct BodyInput {
    uint32_t buttons;
    Fixed16 speed;      /* units a second, up to BODY_SPEED_LIMIT */
    Fixed16 turn, tilt; /* degrees to the left and upward, each from -360 to 360 */
} BodyInput;

typedef struct Body {
    BodyMotion motion;
    Fixed16 yaw, pitch; /* degrees, as in Pose */
    Fixed16 eye_lag;    /* step smoothing: how far the drawn eye is above motion.position */
    int32_t carrier;    /* the mover underfoot, or NO_MOVER */
    bool is_flying;
    bool is_swimming;   /* in liquid up to the waist */
    bool is_on_ladder;  /* for the next tick only */
    bool is_flung;      /* thrown, at a speed that air control does not take away */
    bool is_wedged;     /* held up between steep slopes, and so able to jump */
    bool is_entombed;   /* in a wall with no room near, and so able to fly through it */
    bool has_respawned; /* has been put back at the start, and has not stood on anything since */
} Body;

/* Leaves the body at rest, with its eye exactly at `pose`. */
void body_place(Body *body, Pose pose);

/* Moves the body for one tick. Returns false if it has fallen off the level or is deep in rock, and
 * has been put back at the level's start. */
bool body_tick(Body *body, const TraceContext *trace, const BodyInput *input);

/* Finds what is underfoot. Returns false if the body is inside a solid. */
bool body_take_footing(Body *body, const TraceContext *trace);

/* Throws a body that is not flying. `velocity` is in units a second. */
void body_fling(Body *body, Vector velocity);

/* The camera pose of a body, with step smoothing. It is within LEVEL_EXTENT. */
Pose body_pose(const Body *body);

/* The Fixed30 direction in which the body looks. */
Vector body_gaze(const Body *body);
