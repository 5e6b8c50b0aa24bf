#include "data/world/collision/ground.h"

/* Whether the steep surface of `contact` is only the slanted front of a step, whose top is no
 * higher than `highest`. */
static bool fronts_a_step(const TraceContext *trace, const SweepHit *contact, Fixed16 highest)
{
    Vector uphill = vector_unit(vector_make(-contact->normal.x, -contact->normal.y, 0));
    SweepHit above = sweep_upward(trace, contact->end, highest - contact->end.z);
    SweepHit ahead = sweep(trace, above.end, vector_scale(uphill, trace->shape.step, 30));
    SweepHit top = sweep_upward(trace, ahead.end, contact->end.z - ahead.end.z);
    return slide_is_walkable(top.normal);
}

static SweepHit find_below(const TraceContext *trace, Vector from, Fixed16 reach, Fixed16 highest)
{
    SweepHit hit = sweep_upward(trace, from, -reach);
    if (hit.normal.z > 0 && !slide_is_walkable(hit.normal))
        hit.normal = fronts_a_step(trace, &hit, highest) ? UPWARD : (Vector){0};
    return hit;
}

SweepHit ground_find(const TraceContext *trace, Vector from, Fixed16 reach)
{
    return find_below(trace, from, reach, from.z + trace->shape.step);
}

/* Lowers the body on to ground within `reach`, if there is any. Returns how far it rose. */
static Fixed16 snap_to_ground(const TraceContext *trace, BodyMotion *motion, Fixed16 reach,
                              Fixed16 highest)
{
    SweepHit hit = find_below(trace, motion->position, reach, highest);
    motion->ground = hit.normal;
    if (!motion_is_grounded(motion))
        return 0;
    Fixed16 rise = hit.end.z - motion->position.z;
    motion->position = hit.end;
    return rise;
}

/* Tries the move again from a step's height higher up, and comes down. Returns how far the body
 * rose. */
static Fixed16 step_over(const TraceContext *trace, BodyMotion *motion)
{
    Fixed16 start = motion->position.z, step = trace->shape.step;
    motion->position = sweep_upward(trace, motion->position, step).end;
    motion->ground = UPWARD;
    slide(trace, motion, true);
    snap_to_ground(trace, motion, motion->position.z - start + step, start + step);
    return motion->position.z - start;
}

/* Whether `a` has come farther than `b` in the direction of `velocity`. */
static bool is_ahead(const BodyMotion *a, const BodyMotion *b, Vector velocity)
{
    return vector_dot(vector_subtract(a->position, b->position), velocity) > 0;
}

Fixed16 ground_walk(const TraceContext *trace, BodyMotion *motion)
{
    BodyMotion stepped = *motion;
    Vector wanted = motion->velocity;
    if (!wanted.x && !wanted.y)
        return 0;
    if (slide(trace, motion, true) != SLIDE_FREE) {
        Fixed16 rise = step_over(trace, &stepped);
        if (motion_is_grounded(&stepped) && is_ahead(&stepped, motion, wanted)) {
            *motion = stepped;
            return rise;
        }
    }
    return snap_to_ground(trace, motion, trace->shape.step, motion->position.z + trace->shape.step);
}
