/* Every plane of a solid is moved out by the body's reach toward it, which leaves a point to sweep.
 * The point hits if it is heading for the solid's core, SWEEP_SKIN behind all those planes. */
#include "data/world/collision/sweep.h"

#include "data/world/collision/collision_mesh.h"

/* A move that nears a plane by no more than this runs along it, but for rounding. */
enum { ROUNDING = 8 };

/* A moment in a move, as a ratio of lengths: comparing two needs no division. */
typedef struct Moment {
    Fixed16 covered, whole;
} Moment;

/* Where a move reaches a plane. */
typedef struct Touch {
    Fixed16 gap, approach; /* the gap is never negative */
    const Vector *normal;
} Touch;

/* How a move passes one solid, as far as the planes seen so far can tell. */
typedef struct Passage {
    Moment enter, leave; /* its core */
    Touch touch;         /* the last; near an edge, that which turns the body least */
} Passage;

typedef struct Sweeper {
    const Level *level;
    Box body; /* at the start */
    Vector move;
    Touch first;   /* at a seam, the wall and not a brush's buried end; all 0 if none */
    int32_t mover; /* that is hit first */
    bool inside;
    Vector
        triangle_normal; /* what `first` points to if a triangle is hit, since that is not stored */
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
static inline bool cross_plane(Passage *passage, Fixed16 gap, Fixed16 approach,
                               const Vector *normal)
{
    Fixed16 to_core = gap + SWEEP_SKIN;
    if (to_core >= 0) {
        if (approach <= gap || approach <= ROUNDING)
            return false;
        Moment enter = {to_core, approach};
        Touch touch = {int_max(gap, 0), approach, normal};
        if (is_before(passage->enter, enter))
            passage->enter = enter;
        if (!passage->touch.normal || is_sooner(&passage->touch, &touch, SWEEP_SKIN))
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
    static const Vector high[] = {
        {{FIXED30_ONE, 0, 0}}, {{0, FIXED30_ONE, 0}}, {{0, 0, FIXED30_ONE}}};
    static const Vector low[] = {
        {{-FIXED30_ONE, 0, 0}}, {{0, -FIXED30_ONE, 0}}, {{0, 0, -FIXED30_ONE}}};
    for (int i = 0; i < 3; i++) {
        Fixed16 move = sweeper->move.axis[i];
        if (!cross_plane(passage, sweeper->body.low.axis[i] - bounds->high.axis[i], -move,
                         &high[i]) ||
            !cross_plane(passage, bounds->low.axis[i] - sweeper->body.high.axis[i], move, &low[i]))
            return false;
    }
    return true;
}

static inline bool cross_slant(Passage *passage, const Sweeper *sweeper, const Plane *plane)
{
    const Box *body = &sweeper->body;
    Vector nearest = vector_make(plane->normal.x < 0 ? body->high.x : body->low.x,
                                 plane->normal.y < 0 ? body->high.y : body->low.y,
                                 plane->normal.z < 0 ? body->high.z : body->low.z);
    Fixed16 gap = int_clamp(plane_height(plane, nearest), -2 * SWEEP_LIMIT, 2 * SWEEP_LIMIT);
    Fixed16 approach = (Fixed16)(-vector_dot(plane->normal, sweeper->move) >> 30);
    return cross_plane(passage, gap, approach, &plane->normal);
}

static const Passage ENDLESS = {.enter = {0, 1}, .leave = {1, 0}}; /* from the start, for ever */

/* Takes in a passage that no plane has ruled out. Returns whether it is now the first. */
static inline bool end_passage(Sweeper *sweeper, const Passage *passage, int32_t mover)
{
    if (is_before(passage->leave, passage->enter))
        return false;
    sweeper->inside |= !passage->touch.normal;
    if (!passage->touch.normal || !is_sooner(&passage->touch, &sweeper->first, 1))
        return false;
    sweeper->first = passage->touch;
    sweeper->mover = mover;
    return true;
}

typedef struct Meeting {
    Sweeper *sweeper;
    int32_t mover;
} Meeting;

static void meet_triangle(void *context, const CollisionTriangle *triangle)
{
    const Meeting *meeting = context;
    Sweeper *sweeper = meeting->sweeper;
    Passage passage = ENDLESS;
    Plane planes[TRIANGLE_PLANES];
    if (!cross_bounds(&passage, sweeper, &triangle->bounds))
        return;
    for (int i = 0; i < TRIANGLE_PLANES; i++)
        if (collision_triangle_plane(triangle, i, &planes[i]) &&
            !cross_slant(&passage, sweeper, &planes[i]))
            return;
    if (end_passage(sweeper, &passage, meeting->mover)) {
        sweeper->triangle_normal = *passage.touch.normal;
        sweeper->first.normal = &sweeper->triangle_normal;
    }
}

static void meet_solid(Sweeper *sweeper, const Solid *solid, int32_t mover)
{
    const Level *level = sweeper->level;
    if (solid->collision_mesh) {
        Box swept = box_stretch(sweeper->body, sweeper->move);
        collision_mesh_visit(level, &level->collision_meshes[solid->collision_mesh - 1], &swept,
                             meet_triangle, &(Meeting){sweeper, mover});
        return;
    }
    Passage passage = ENDLESS;
    if (!cross_bounds(&passage, sweeper, &solid->bounds))
        return;
    for (uint32_t i = 0; i < solid->plane_count; i++)
        if (!cross_slant(&passage, sweeper, &level->solid_planes[solid->first_plane + i]))
            return;
    end_passage(sweeper, &passage, mover);
}

/* The mover's solids stay where they are stored, and the body is moved the other way. */
static void meet_mover(Sweeper *sweeper, int32_t index, Vector offset, Box swept)
{
    const Mover *mover = &sweeper->level->movers[index];
    Vector back = vector_negate(offset);
    swept = box_move(swept, back);
    sweeper->body = box_move(sweeper->body, back);
    for (uint32_t i = mover->first_solid; i < mover->first_solid + mover->solid_count; i++)
        if (box_overlaps(&sweeper->level->solids[i].bounds, &swept))
            meet_solid(sweeper, &sweeper->level->solids[i], index);
    sweeper->body = box_move(sweeper->body, offset);
}

static void meet_all(Sweeper *sweeper, const TraceContext *trace)
{
    /* A bit smaller, so as to pass over the floor and the walls that the body only runs along. */
    Box swept = box_grow(box_stretch(sweeper->body, sweeper->move), vector_make(-1, -1, -1));
    broadphase_cover(trace->broadphase, trace->level, &swept);
    const Broadphase *broadphase = trace->broadphase;
    for (uint32_t i = 0; i < broadphase->solid_count; i++)
        if (box_overlaps(&broadphase->solids[i]->bounds, &swept))
            meet_solid(sweeper, broadphase->solids[i], NO_MOVER);
    for (uint32_t i = 0; i < broadphase->mover_count; i++) {
        int32_t mover = broadphase->movers[i];
        if (box_overlaps(&trace->mover_poses[mover].bounds, &swept) && mover != trace->ignored)
            meet_mover(sweeper, mover, trace->mover_poses[mover].offset, swept);
    }
}

Box shape_box(const BodyShape *body, Vector position)
{
    position.z -= body->eye;
    return box_grow((Box){position, position}, body->half_size);
}

SweepHit sweep(const TraceContext *trace, Vector from, Vector move)
{
    Sweeper sweeper = {.level = trace->level, .body = shape_box(&trace->shape, from), .move = move};
    meet_all(&sweeper, trace);
    if (sweeper.inside)
        return (SweepHit){.end = from, .mover = NO_MOVER, .inside = true};
    const Touch *first = &sweeper.first;
    if (!first->normal)
        return (SweepHit){
            .end = vector_add(from, move), .fraction = FIXED30_ONE, .mover = NO_MOVER};
    Fixed30 fraction = first->gap ? fixed_divide(first->gap, first->approach, 30) : 0;
    return (SweepHit){.end = vector_add(from, vector_scale_nearest(move, fraction, 30)),
                      .fraction = fraction,
                      .normal = *first->normal,
                      .mover = sweeper.mover};
}

bool sweep_meets(const Level *level, const Solid *solid, Box box, Vector move)
{
    Box swept = box_stretch(box, move);
    if (!box_overlaps(&solid->bounds, &swept))
        return false;
    Sweeper sweeper = {.level = level, .body = box, .move = move};
    meet_solid(&sweeper, solid, NO_MOVER);
    return sweeper.inside || sweeper.first.normal;
}
