/* Collision detection by swept AABB (a box trace): moves an axis-aligned box in a straight line
 * until it meets a solid. */
#pragma once

#include "data/world/collision/broadphase.h"

/* A body stops exactly on a surface, but counts as inside a solid only once it is deeper than
 * this. So rounding cannot trap it, and it glides over the seams between brushes. */
#define SWEEP_SKIN (FIXED16_ONE / 32)

/* Where a mover stands now. */
typedef struct MoverPose {
    Box bounds;
    Vector offset; /* from where it is stored */
} MoverPose;

/* The bounds of a mover that has been removed, which nothing overlaps. */
#define NOWHERE ((Box){{{INT32_MAX, INT32_MAX, INT32_MAX}}, {{INT32_MAX, INT32_MAX, INT32_MAX}}})

static inline bool mover_pose_is_present(const MoverPose *pose)
{
    return pose->bounds.low.x != INT32_MAX;
}

/* The box that is swept, and all that it can collide with. */
typedef struct TraceContext {
    const Level *level;
    Broadphase *broadphase;
    const MoverPose *mover_poses; /* one for each mover */
    int32_t ignored;              /* a mover that is passed through, or NO_MOVER for none */
    BodyShape shape;
    Fixed16 gravity; /* units a second squared */
} TraceContext;

typedef struct SweepHit {
    Vector end;       /* the body's position where it stopped */
    Fixed30 fraction; /* of the move that was made; FIXED30_ONE if nothing was in the way */
    Vector normal;    /* Fixed30, of the surface in the way; zero if there is none */
    int32_t mover;    /* whose surface that is, or NO_MOVER */
    bool inside;      /* the body began inside a solid, and did not move */
} SweepHit;

/* The AABB of a body whose eye is at `position`. */
Box shape_box(const BodyShape *shape, Vector position);

/* Callers keep each axis of a move to about this. The arithmetic holds for any move that is shorter
 * than twice it. */
#define SWEEP_LIMIT FIXED16(1024)

/* Sweeps the box of `trace`, whose eye starts at `from`. */
SweepHit sweep(const TraceContext *trace, Vector from, Vector move);

static inline Vector sweep_limited(Vector move)
{
    for (int i = 0; i < 3; i++)
        move.axis[i] = int_clamp(move.axis[i], -SWEEP_LIMIT, SWEEP_LIMIT);
    return move;
}

static inline SweepHit sweep_upward(const TraceContext *trace, Vector from, Fixed16 rise)
{
    return sweep(trace, from, vector_make(0, 0, rise));
}

static inline bool sweep_is_clear(const TraceContext *trace, Vector position)
{
    return !sweep_upward(trace, position, 0).inside;
}

/* Whether `box` is in `solid`, or comes into it as it goes by `move`. */
bool sweep_meets(const Level *level, const Solid *solid, Box box, Vector move);
