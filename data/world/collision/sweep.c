/* Each plane of a solid is moved out by the box's reach toward it. That gives the Minkowski sum of
 * the two, and leaves only a point to sweep, whose path is clipped to each plane in turn. The point
 * hits if it is heading for the solid's core, which lies SWEEP_SKIN behind all those planes. */
#include "data/world/collision/sweep.h"

#include "data/base/assert.h"
#include "data/world/collision/collision_mesh.h"

/* A move that nears a plane by no more than this many 1/65536 units counts as parallel to it. */
enum { ROUNDING = 8 };

/* A time in a move, as the ratio covered / whole, so that comparing two needs no division. */
typedef struct SweepTime {
    Fixed16 covered, whole;
} SweepTime;

/* Where a move reaches a plane: at the time gap / approach. */
typedef struct Contact {
    Fixed16 gap, approach; /* the distance to the plane, at least 0; how far the move nears it */
    const Vector *normal;
} Contact;

/* The part of a move that is inside one solid, as far as the planes clipped so far can tell. */
typedef struct ClipInterval {
    SweepTime enter, leave; /* when it enters and leaves the solid's core */
    /* The last plane that the move reaches; near an edge, the one that turns the box least. */
    Contact contact;
} ClipInterval;

/* A box on its way, and the earliest hit so far. */
typedef struct SweepState {
    const Level *level;
    Box box; /* at the start of the move */
    Vector move;
    Contact first; /* all 0 if none; at a seam it is the wall, and not a brush's buried end */
    int32_t mover; /* that `first` belongs to, or NO_MOVER */
    bool inside;
    Vector triangle_normal; /* for `first` to point to, as the level stores no triangle's planes */
} SweepState;

static bool is_before(SweepTime a, SweepTime b)
{
    return (int64_t)a.covered * b.whole < (int64_t)b.covered * a.whole;
}

/* Whether `a` comes before `b` if both planes are `depth` farther off. Of two that are reached
 * together, the one that is met more squarely then comes first. */
static bool is_sooner(const Contact *a, const Contact *b, Fixed16 depth)
{
    return is_before((SweepTime){a->gap + depth, a->approach},
                     (SweepTime){b->gap + depth, b->approach});
}

/* Clips to a plane that the box starts `gap` in front of, and nears by `approach`. Returns false if
 * the box stays clear of the plane, and so of the solid. */
static inline bool clip_to_plane(ClipInterval *interval, Fixed16 gap, Fixed16 approach,
                                 const Vector *normal)
{
    Fixed16 to_core = gap + SWEEP_SKIN;
    if (to_core >= 0) {
        if (approach <= gap || approach <= ROUNDING)
            return false;
        SweepTime enter = {to_core, approach};
        Contact contact = {int_max(gap, 0), approach, normal};
        if (is_before(interval->enter, enter))
            interval->enter = enter;
        if (!interval->contact.normal || is_sooner(&interval->contact, &contact, SWEEP_SKIN))
            interval->contact = contact;
    } else if (approach <= to_core) {
        SweepTime leave = {-to_core, -approach};
        if (is_before(leave, interval->leave))
            interval->leave = leave;
    }
    return true;
}

static bool clip_to_bounds(ClipInterval *interval, const SweepState *state, const Box *bounds)
{
    static const Vector high[] = {
        {{FIXED30_ONE, 0, 0}}, {{0, FIXED30_ONE, 0}}, {{0, 0, FIXED30_ONE}}};
    static const Vector low[] = {
        {{-FIXED30_ONE, 0, 0}}, {{0, -FIXED30_ONE, 0}}, {{0, 0, -FIXED30_ONE}}};
    for (int i = 0; i < 3; i++) {
        Fixed16 move = state->move.axis[i];
        if (!clip_to_plane(interval, state->box.low.axis[i] - bounds->high.axis[i], -move,
                           &high[i]) ||
            !clip_to_plane(interval, bounds->low.axis[i] - state->box.high.axis[i], move, &low[i]))
            return false;
    }
    return true;
}

static inline bool clip_to_slant(ClipInterval *interval, const SweepState *state,
                                 const Plane *plane)
{
    const Box *box = &state->box;
    Vector nearest = vector_make(plane->normal.x < 0 ? box->high.x : box->low.x,
                                 plane->normal.y < 0 ? box->high.y : box->low.y,
                                 plane->normal.z < 0 ? box->high.z : box->low.z);
    Fixed16 gap = int_clamp(plane_height(plane, nearest), -2 * SWEEP_LIMIT, 2 * SWEEP_LIMIT);
    Fixed16 approach = (Fixed16)(-vector_dot(plane->normal, state->move) >> 30);
    return clip_to_plane(interval, gap, approach, &plane->normal);
}

/* From the start of the move, for ever. */
static const ClipInterval UNCLIPPED = {.enter = {0, 1}, .leave = {1, 0}};

/* Takes an interval that no plane has ruled out. Returns whether it is now the earliest hit. */
static inline bool record_hit(SweepState *state, const ClipInterval *interval, int32_t mover)
{
    if (is_before(interval->leave, interval->enter))
        return false;
    state->inside |= !interval->contact.normal;
    if (!interval->contact.normal || !is_sooner(&interval->contact, &state->first, 1))
        return false;
    state->first = interval->contact;
    state->mover = mover;
    return true;
}

/* The context of sweep_triangle(). */
typedef struct TriangleSweep {
    SweepState *state;
    int32_t mover;
} TriangleSweep;

static void sweep_triangle(void *context, const CollisionTriangle *triangle)
{
    const TriangleSweep *mesh = context;
    SweepState *state = mesh->state;
    ClipInterval interval = UNCLIPPED;
    Plane planes[TRIANGLE_PLANES];
    if (!clip_to_bounds(&interval, state, &triangle->bounds))
        return;
    for (int i = 0; i < TRIANGLE_PLANES; i++)
        if (collision_triangle_plane(triangle, i, &planes[i]) &&
            !clip_to_slant(&interval, state, &planes[i]))
            return;
    if (record_hit(state, &interval, mesh->mover)) {
        state->triangle_normal = *interval.contact.normal;
        state->first.normal = &state->triangle_normal;
    }
}

static void sweep_solid(SweepState *state, const Solid *solid, int32_t mover)
{
    const Level *level = state->level;
    if (solid->collision_mesh) {
        Box swept = box_stretch(state->box, state->move);
        collision_mesh_visit(level, &level->collision_meshes[solid->collision_mesh - 1], &swept,
                             sweep_triangle, &(TriangleSweep){state, mover});
        return;
    }
    ClipInterval interval = UNCLIPPED;
    if (!clip_to_bounds(&interval, state, &solid->bounds))
        return;
    for (uint32_t i = 0; i < solid->plane_count; i++)
        if (!clip_to_slant(&interval, state, &level->solid_planes[solid->first_plane + i]))
            return;
    record_hit(state, &interval, mover);
}

/* The mover's solids stay where they are stored, and the box is moved the other way. */
static void sweep_mover(SweepState *state, int32_t index, Vector offset, Box swept)
{
    const Mover *mover = &state->level->movers[index];
    Vector back = vector_negate(offset);
    swept = box_move(swept, back);
    state->box = box_move(state->box, back);
    for (uint32_t i = mover->first_solid; i < mover->first_solid + mover->solid_count; i++)
        if (box_overlaps(&state->level->solids[i].bounds, &swept))
            sweep_solid(state, &state->level->solids[i], index);
    state->box = box_move(state->box, offset);
}

static void sweep_level(SweepState *state, const TraceContext *trace)
{
    /* Shrunk by the least amount, to skip the floor and walls that the box only runs along. */
    Box swept = box_grow(box_stretch(state->box, state->move), vector_make(-1, -1, -1));
    broadphase_cover(trace->broadphase, trace->level, &swept);
    const Broadphase *broadphase = trace->broadphase;
    for (uint32_t i = 0; i < broadphase->solid_count; i++)
        if (box_overlaps(&broadphase->solids[i]->bounds, &swept))
            sweep_solid(state, broadphase->solids[i], NO_MOVER);
    for (uint32_t i = 0; i < broadphase->mover_count; i++) {
        int32_t mover = broadphase->movers[i];
        if (box_overlaps(&trace->mover_poses[mover].bounds, &swept) && mover != trace->ignored)
            sweep_mover(state, mover, trace->mover_poses[mover].offset, swept);
    }
}

Box shape_box(const BodyShape *shape, Vector position)
{
    position.z -= shape->eye;
    return box_grow((Box){position, position}, shape->half_size);
}

SweepHit sweep(const TraceContext *trace, Vector from, Vector move)
{
    ASSERT(vector_length(move) < 2 * SWEEP_LIMIT);
    SweepState state = {.level = trace->level, .box = shape_box(&trace->shape, from), .move = move};
    sweep_level(&state, trace);
    if (state.inside)
        return (SweepHit){.end = from, .mover = NO_MOVER, .inside = true};
    const Contact *first = &state.first;
    if (!first->normal)
        return (SweepHit){
            .end = vector_add(from, move), .fraction = FIXED30_ONE, .mover = NO_MOVER};
    Fixed30 fraction = first->gap ? fixed_divide(first->gap, first->approach, 30) : 0;
    return (SweepHit){.end = vector_add(from, vector_scale_nearest(move, fraction, 30)),
                      .fraction = fraction,
                      .normal = *first->normal,
                      .mover = state.mover};
}

bool sweep_meets(const Level *level, const Solid *solid, Box box, Vector move)
{
    Box swept = box_stretch(box, move);
    if (!box_overlaps(&solid->bounds, &swept))
        return false;
    SweepState state = {.level = level, .box = box, .move = move};
    sweep_solid(&state, solid, NO_MOVER);
    return state.inside || state.first.normal;
}
