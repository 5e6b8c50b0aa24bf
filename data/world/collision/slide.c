#include "data/world/collision/slide.h"

enum { BUMP_LIMIT = 7 }; /* sweeps in one tick */

/* The normals of the walls that a body has met in this tick. */
typedef struct ContactPlanes {
    Vector normals[BUMP_LIMIT];
    int32_t count;
    bool has_dropped_first; /* see add_plane() */
} ContactPlanes;

/* The first wall may be only a corner that was brushed against, which together with the second
 * would stop the body dead. So it is dropped when the second comes. If it is real, it will be met
 * again. */
static void add_plane(ContactPlanes *planes, Vector normal)
{
    if (planes->count == 1 && !planes->has_dropped_first)
        *planes = (ContactPlanes){.has_dropped_first = true};
    planes->normals[planes->count++] = normal;
}

static Fixed16 along(Vector velocity, Vector unit)
{
    return (Fixed16)(vector_dot(velocity, unit) >> 30);
}

/* Whether `velocity` goes into none of the planes. */
static bool clears(const ContactPlanes *planes, Vector velocity)
{
    const Fixed16 rounding = 2;
    for (int32_t i = 0; i < planes->count; i++)
        if (along(velocity, planes->normals[i]) < -rounding)
            return false;
    return true;
}

/* What is left of `velocity` when it may go into no wall: it runs along one of them, or along the
 * crease between two, or stops. */
static Vector clip_velocity(const ContactPlanes *planes, Vector velocity)
{
    if (clears(planes, velocity))
        return velocity;
    const Vector *normals = planes->normals;
    for (int32_t i = 0; i < planes->count; i++) {
        Fixed16 outward = along(velocity, normals[i]);
        Vector rest = vector_subtract(velocity, vector_scale_nearest(normals[i], outward, 30));
        if (outward < 0 && clears(planes, rest))
            return rest;
    }
    for (int32_t i = 0; i < planes->count; i++)
        for (int32_t j = 0; j < i; j++) {
            Vector crease = vector_unit(vector_cross(normals[i], normals[j], 30));
            Vector rest = vector_scale_nearest(crease, along(velocity, crease), 30);
            if ((crease.x || crease.y || crease.z) && clears(planes, rest))
                return rest;
        }
    return (Vector){0};
}

/* Gives a horizontal move the rise that keeps it on `ground`, erring upward. */
static Vector follow_ground(Vector move, Vector ground)
{
    if (ground.z && (ground.x || ground.y))
        move.z = (Fixed16)wide_divide(-vector_dot(move, ground), ground.z) + 1;
    return move;
}

/* The upright wall that bars the same moves along `ground` as a wall with this normal does.
 * So a walker is turned aside by a steep slope, and does not ride up it. */
static Vector upright_wall(Vector normal, Vector ground)
{
    Vector foot = vector_cross(ground, normal, 30);
    return vector_unit(vector_make(foot.y, -foot.x, 0));
}

/* Whether a body would slip down among these walls no faster than down a slope of 45 degrees. */
static bool is_wedged(const ContactPlanes *planes)
{
    return planes->count > 1 &&
           clip_velocity(planes, vector_make(0, 0, -FIXED16_ONE)).z > -FIXED16(0.5);
}

SlideResult slide(const TraceContext *trace, BodyMotion *motion, bool lands)
{
    Vector wanted = motion->velocity;
    ContactPlanes planes = {0};
    Fixed30 time_left = FIXED30_ONE;
    for (int bump = 0; bump < BUMP_LIMIT; bump++) {
        Vector move = vector_scale_nearest(motion->velocity, time_left, 30);
        if (!move.x && !move.y && !move.z)
            break;
        SweepHit hit = sweep(trace, motion->position, follow_ground(move, motion->ground));
        motion->position = hit.end;
        if (hit.fraction == FIXED30_ONE || hit.inside)
            break;
        time_left -= fixed_multiply(time_left, hit.fraction, 30);

        if (lands && slide_is_walkable(hit.normal)) {
            if (!motion_is_grounded(motion)) {
                wanted = vector_make(motion->velocity.x, motion->velocity.y, 0);
                planes.count = 0;
            }
            motion->ground = hit.normal;
        } else {
            bool grounded = motion_is_grounded(motion);
            add_plane(&planes, grounded ? upright_wall(hit.normal, motion->ground) : hit.normal);
        }
        motion->velocity = clip_velocity(&planes, wanted);
    }
    if (planes.count == 0)
        return SLIDE_FREE;
    return !motion_is_grounded(motion) && is_wedged(&planes) ? SLIDE_WEDGED : SLIDE_BLOCKED;
}
