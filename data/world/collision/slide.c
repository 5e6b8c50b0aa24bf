#include "data/world/collision/slide.h"

enum { BUMP_LIMIT = 7 };

/* The normals of the surfaces met in this tick. */
typedef struct Walls {
    Vector normals[BUMP_LIMIT];
    int32_t count;
    bool doubted; /* the first has been dropped once */
} Walls;

/* The first wall may be only a corner that was brushed against, which would stop the body dead
 * together with the second. So it is dropped then. If it is real, it will be met again. */
static void add_wall(Walls *walls, Vector normal)
{
    if (walls->count == 1 && !walls->doubted)
        *walls = (Walls){.doubted = true};
    walls->normals[walls->count++] = normal;
}

static Fixed16 along(Vector velocity, Vector unit)
{
    return (Fixed16)(vector_dot(velocity, unit) >> 30);
}

static bool clears(const Walls *walls, Vector velocity)
{
    const Fixed16 rounding = 2;
    for (int32_t i = 0; i < walls->count; i++)
        if (along(velocity, walls->normals[i]) < -rounding)
            return false;
    return true;
}

/* What is left of `velocity` when it may go into no wall: it runs along one of them, or along the
 * crease between two, or stops. */
static Vector deflect(const Walls *walls, Vector velocity)
{
    if (clears(walls, velocity))
        return velocity;
    const Vector *normals = walls->normals;
    for (int32_t i = 0; i < walls->count; i++) {
        Fixed16 outward = along(velocity, normals[i]);
        Vector rest = vector_subtract(velocity, vector_scale_nearest(normals[i], outward, 30));
        if (outward < 0 && clears(walls, rest))
            return rest;
    }
    for (int32_t i = 0; i < walls->count; i++)
        for (int32_t j = 0; j < i; j++) {
            Vector crease = vector_unit(vector_cross(normals[i], normals[j], 30));
            Vector rest = vector_scale_nearest(crease, along(velocity, crease), 30);
            if ((crease.x || crease.y || crease.z) && clears(walls, rest))
                return rest;
        }
    return (Vector){0};
}

/* Gives a level move the rise that keeps it on `ground`, erring upward. */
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
static bool hold_up(const Walls *walls)
{
    return walls->count > 1 && deflect(walls, vector_make(0, 0, -FIXED16_ONE)).z > -FIXED16(0.5);
}

Slid slide(const TraceContext *trace, BodyMotion *motion, bool lands)
{
    Vector wanted = motion->velocity;
    Walls walls = {0};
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
                walls.count = 0;
            }
            motion->ground = hit.normal;
        } else {
            bool grounded = motion_is_grounded(motion);
            add_wall(&walls, grounded ? upright_wall(hit.normal, motion->ground) : hit.normal);
        }
        motion->velocity = deflect(&walls, wanted);
    }
    if (walls.count == 0)
        return SLID_FREELY;
    return !motion_is_grounded(motion) && hold_up(&walls) ? SLID_WEDGED : SLID_ALONG;
}
