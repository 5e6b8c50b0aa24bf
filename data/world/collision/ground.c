#include "data/world/collision/ground.h"

/* Whether the steep surface of `perch` is only the slanted front of a step, whose top is no higher
 * than `highest`. */
static bool fronts_a_step(const Course *course, const Hit *perch, Fixed16 highest)
{
    Vector uphill = vector_unit(vector_make(-perch->normal.x, -perch->normal.y, 0));
    Hit above = sweep_upward(course, perch->end, highest - perch->end.z);
    Hit across = sweep(course, above.end, vector_scale(uphill, course->body.step, 30));
    Hit top = sweep_upward(course, across.end, perch->end.z - across.end.z);
    return slide_is_walkable(top.normal);
}

static Hit find_below(const Course *course, Vector from, Fixed16 reach, Fixed16 highest)
{
    Hit hit = sweep_upward(course, from, -reach);
    if (hit.normal.z > 0 && !slide_is_walkable(hit.normal))
        hit.normal = fronts_a_step(course, &hit, highest) ? UPWARD : (Vector){0};
    return hit;
}

Hit ground_find(const Course *course, Vector from, Fixed16 reach)
{
    return find_below(course, from, reach, from.z + course->body.step);
}

/* Lowers the body on to ground within `reach`, if there is any. Returns how far it rose. */
static Fixed16 settle(const Course *course, Motion *motion, Fixed16 reach, Fixed16 highest)
{
    Hit hit = find_below(course, motion->position, reach, highest);
    motion->ground = hit.normal;
    if (!motion_is_grounded(motion))
        return 0;
    Fixed16 rise = hit.end.z - motion->position.z;
    motion->position = hit.end;
    return rise;
}

/* Makes the move a step's height higher up. Returns how far it rose. */
static Fixed16 step_over(const Course *course, Motion *motion)
{
    Fixed16 start = motion->position.z, step = course->body.step;
    motion->position = sweep_upward(course, motion->position, step).end;
    motion->ground = UPWARD;
    slide(course, motion, true);
    settle(course, motion, motion->position.z - start + step, start + step);
    return motion->position.z - start;
}

/* Whether `a` has come farther than `b` in the direction of `velocity`. */
static bool is_ahead(const Motion *a, const Motion *b, Vector velocity)
{
    return vector_dot(vector_subtract(a->position, b->position), velocity) > 0;
}

Fixed16 ground_walk(const Course *course, Motion *motion)
{
    Motion stepped = *motion;
    Vector wanted = motion->velocity;
    if (!wanted.x && !wanted.y)
        return 0;
    if (slide(course, motion, true) != SLID_FREELY) {
        Fixed16 rise = step_over(course, &stepped);
        if (motion_is_grounded(&stepped) && is_ahead(&stepped, motion, wanted)) {
            *motion = stepped;
            return rise;
        }
    }
    return settle(course, motion, course->body.step, motion->position.z + course->body.step);
}
