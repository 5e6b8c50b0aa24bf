/* Every plane of a solid is moved out by the body's reach toward it, which leaves a point to sweep.
 * The point hits if it is heading for the solid's core, SWEEP_SKIN behind all those planes. */
#include "app/play/sweep.h"

/* A move that nears a plane by no more than this runs along it, but for rounding. */
enum { ROUNDING = 8 };

/* A moment in a move, as a ratio of lengths: comparing two needs no division. */
typedef struct Moment {
    Fixed16 covered, whole;
} Moment;

/* Where a move reaches a plane. */
typedef struct Touch {
    Fixed16 gap, approach; /* the gap is never negative */
    Vector normal;
} Touch;

/* How a move passes one solid, as far as the planes seen so far can tell. */
typedef struct Passage {
    Moment enter, leave; /* its core */
    Touch touch;         /* the last; near an edge, that which turns the body least */
} Passage;

typedef struct Sweeper {
    const Level *level;
    Vector half_size, middle, move;
    Box swept;
    Touch first;   /* at a seam, the wall and not a brush's buried end; all 0 if none */
    int32_t mover; /* that is hit first */
    bool inside;
} Sweeper;

static bool is_before(Moment a, Moment b)
{
    return (int64_t)a.covered * b.whole < (int64_t)b.covered * a.whole;
}

/* Whether `a` comes before `b` if both planes are `depth` farther off. Of two that are reached
 * together, the one that is met more squarely then comes first. */
static bool is_sooner(const Touch *a, const Touch *b, Fixed16 depth)
{
    return is_before((Moment){a->gap + depth, a->approach}, (Moment){b->gap + depth, b->approach});
}

/* Takes in a plane that the body starts `gap` in front of, and nears by `approach`.
 * Returns false if the body stays clear of it, and so of the solid. */
static inline bool cross_plane(Passage *passage, Fixed16 gap, Fixed16 approach, Vector normal)
{
    Fixed16 to_core = gap + SWEEP_SKIN;
    if (to_core >= 0) {
        if (approach <= gap || approach <= ROUNDING)
            return false;
        Moment enter = {to_core, approach};
        Touch touch = {int_max(gap, 0), approach, normal};
        if (is_before(passage->enter, enter))
            passage->enter = enter;
        if (!passage->touch.approach || is_sooner(&passage->touch, &touch, SWEEP_SKIN))
            passage->touch = touch;
    } else if (approach <= to_core) {
        Moment leave = {-to_core, -approach};
        if (is_before(leave, passage->leave))
            passage->leave = leave;
    }
    return true;
}

static bool cross_bounds(Passage *passage, const Sweeper *sweeper, const Box *bounds)
{
    for (int i = 0; i < 3; i++) {
        Fixed16 middle = sweeper->middle.axis[i], reach = sweeper->half_size.axis[i];
        Fixed16 move = sweeper->move.axis[i];
        Vector high = {0}, low = {0};
        high.axis[i] = FIXED30_ONE;
        low.axis[i] = -FIXED30_ONE;
        if (!cross_plane(passage, middle - reach - bounds->high.axis[i], -move, high) ||
            !cross_plane(passage, bounds->low.axis[i] - middle - reach, move, low))
            return false;
    }
    return true;
}

static bool cross_slants(Passage *passage, const Sweeper *sweeper, const Solid *solid)
{
    for (uint32_t i = 0; i < solid->plane_count; i++) {
        const Plane *plane = &sweeper->level->solid_planes[solid->first_plane + i];
        Vector nearest = sweeper->middle;
        for (int j = 0; j < 3; j++)
            nearest.axis[j] += plane->normal.axis[j] < 0 ? sweeper->half_size.axis[j]
                                                         : -sweeper->half_size.axis[j];
        Fixed16 gap = int_clamp(plane_height(plane, nearest), -2 * SWEEP_LIMIT, 2 * SWEEP_LIMIT);
        Fixed16 approach = (Fixed16)(-vector_dot(plane->normal, sweeper->move) >> 30);
        if (!cross_plane(passage, gap, approach, plane->normal))
            return false;
    }
    return true;
}

static void meet_solid(Sweeper *sweeper, const Solid *solid, int32_t mover)
{
    Passage passage = {.enter = {0, 1}, .leave = {1, 0}}; /* from the start, for ever */
    if (!cross_bounds(&passage, sweeper, &solid->bounds) ||
        !cross_slants(&passage, sweeper, solid) || is_before(passage.leave, passage.enter))
        return;
    if (!passage.touch.approach) {
        sweeper->inside = true;
    } else if (is_sooner(&passage.touch, &sweeper->first, 1)) {
        sweeper->first = passage.touch;
        sweeper->mover = mover;
    }
}

static inline void meet_solids(Sweeper *sweeper, uint32_t first, uint32_t count, int32_t mover)
{
    for (uint32_t i = first; i < first + count; i++)
        if (box_overlaps(&sweeper->level->solids[i].bounds, &sweeper->swept))
            meet_solid(sweeper, &sweeper->level->solids[i], mover);
}

static void meet_world(Sweeper *sweeper)
{
    const Level *level = sweeper->level;
    for (uint32_t i = 0; i < level->solid_group_count;) {
        const SolidGroup *group = &level->solid_groups[i];
        if (box_overlaps(&group->bounds, &sweeper->swept)) {
            meet_solids(sweeper, group->first_solid, group->solid_count, THE_WORLD);
            i++;
        } else {
            i = group->next;
        }
    }
}

/* The mover's solids stay where they are stored, and the body is moved the other way. */
static void meet_mover(Sweeper *sweeper, int32_t index, Vector offset)
{
    const Mover *mover = &sweeper->level->movers[index];
    Vector middle = sweeper->middle;
    Box swept = sweeper->swept;
    sweeper->middle = vector_subtract(middle, offset);
    sweeper->swept = (Box){vector_subtract(swept.low, offset), vector_subtract(swept.high, offset)};
    meet_solids(sweeper, mover->first_solid, mover->solid_count, index);
    sweeper->middle = middle;
    sweeper->swept = swept;
}

static Vector body_middle(const Body *body, Vector position)
{
    return vector_make(position.x, position.y, position.z - body->eye);
}

Box body_box(const Body *body, Vector position)
{
    Vector middle = body_middle(body, position);
    return (Box){vector_subtract(middle, body->half_size), vector_add(middle, body->half_size)};
}

Hit sweep(const Course *course, Vector from, Vector move)
{
    Sweeper sweeper = {.level = course->level,
                       .half_size = course->body.half_size,
                       .middle = body_middle(&course->body, from),
                       .move = move,
                       .swept = body_box(&course->body, from),
                       .mover = THE_WORLD};
    for (int i = 0; i < 3; i++) {
        sweeper.swept.low.axis[i] += int_min(move.axis[i], 0);
        sweeper.swept.high.axis[i] += int_max(move.axis[i], 0);
    }

    meet_world(&sweeper);
    for (int32_t i = 0; i < (int32_t)course->level->mover_count; i++)
        if (box_overlaps(&course->stands[i].bounds, &sweeper.swept) && i != course->ignored)
            meet_mover(&sweeper, i, course->stands[i].offset);

    if (sweeper.inside)
        return (Hit){.end = from, .mover = THE_WORLD, .inside = true};
    const Touch *first = &sweeper.first;
    Fixed30 fraction =
        first->approach ? fixed_divide(first->gap, first->approach, 30) : FIXED30_ONE;
    return (Hit){.end = vector_add(from, vector_scale_nearest(move, fraction, 30)),
                 .fraction = fraction,
                 .normal = first->normal,
                 .mover = sweeper.mover};
}
