#include "data/bake/light/gates.h"

_Static_assert(MOVING_OCCLUDER_LIMIT << PATH_OCCLUDER_SHIFT <= GATE_LIMIT,
               "paths of one step always fit");

/* A gate path that some KIN entry uses, as an entry of an stb_ds map. */
typedef struct PathUse {
    uint64_t key;
    GatePath path;
    float peak; /* the brightest light of any KIN entry on the path */
} PathUse;

/* A gate path that will be stored whole, as an entry of an stb_ds set. */
typedef struct KeptPath {
    uint64_t key;
} KeptPath;

static float peak_of(const KinList *list, const Kin *kin)
{
    int most = 0;
    for (int i = 0; i < kin->columns * kin->rows; i++)
        most = int_max(most, list->strengths[kin->first_strength + i]);
    return (float)(most * kin->gain) / KIN_GAIN_ONE;
}

static PathUse *find_uses(const KinList *lists, int count)
{
    PathUse *uses = NULL;
    for (const KinList *list = lists; list < lists + count; list++)
        for (int i = 0; i < COUNT(list->kins); i++) {
            GatePath path = list->paths[i];
            if (path == PATH_OPEN)
                continue;
            float peak = peak_of(list, &list->kins[i]);
            PathUse *use = hmgetp_null(uses, gate_path_key(path));
            if (use)
                use->peak = greater(use->peak, peak);
            else
                hmputs(uses, ((PathUse){gate_path_key(path), path, peak}));
        }
    return uses;
}

static int compare_brightest_first(const void *a, const void *b)
{
    const PathUse *first = a, *second = b;
    if (first->peak != second->peak)
        return first->peak > second->peak ? -1 : 1;
    return first->path < second->path ? -1 : first->path > second->path;
}

static void keep(KeptPath **kept, GatePath path)
{
    for (; path != PATH_OPEN; path >>= PATH_STEP_BITS)
        hmputs(*kept, (KeptPath){gate_path_key(path)});
}

/* Chooses the paths to store: every single step of `uses`, and then as many whole paths as fit,
 * brightest first. */
static KeptPath *choose_paths(const PathUse *uses)
{
    PathUse *sorted = NULL;
    KeptPath *kept = NULL;
    for (int i = 0; i < hmlen(uses); i++) {
        arrput(sorted, uses[i]);
        for (GatePath rest = uses[i].path; rest != PATH_OPEN; rest >>= PATH_STEP_BITS)
            keep(&kept, (uint16_t)rest);
    }
    if (sorted)
        qsort(sorted, COUNT(sorted), sizeof *sorted, compare_brightest_first);
    for (int i = 0; i < COUNT(sorted) && hmlen(kept) + PATH_STEP_LIMIT - 1 <= GATE_LIMIT; i++)
        keep(&kept, sorted[i].path);
    arrfree(sorted);
    return kept;
}

static const SceneMover *mover_of(const MovingOccluders *moving, GatePath step)
{
    return &moving->scene->movers[moving->all[gate_path_occluder(step) - 1].mover];
}

/* The share of light that a step passes when the level starts. */
static double passed_at_start(const MovingOccluders *moving, GatePath step)
{
    const SceneMover *mover = mover_of(moving, step);
    if (mover->kind == MOVER_GLASS)
        return mover->transmission;
    Gate gate;
    gate_path_fill_gate(step, &gate);
    return (double)gate.passed[lrint(mover->start * (GATE_STOPS - 1))] / GATE_OPEN;
}

/* Chooses the one step that a shortened path keeps. A mover's own surfaces must follow that mover.
 * Others follow the nearest door that stops the light at the start, or else the nearest mover. */
static GatePath choose_step(const MovingOccluders *moving, const SurfacePose *pose, GatePath path)
{
    Point place = pose->bake_surface.sample_points
                      ? mesh_point(pose->bake_surface.sample_points->position)
                      : polygon_centre(&pose->bake_surface.polygon);
    GatePath chosen = PATH_OPEN;
    double least = INFINITY;
    for (; path != PATH_OPEN; path >>= PATH_STEP_BITS) {
        GatePath step = (uint16_t)path;
        if (gate_path_occluder(step) == pose->own_mover.occluder)
            return step;
        const MovingOccluder *occluder = &moving->all[gate_path_occluder(step) - 1];
        Point middle = bounds_middle(&(Bounds){point_of(occluder->low), point_of(occluder->high)});
        double cost = point_length(point_subtract(middle, place)) +
                      (passed_at_start(moving, step) > 0 ? 4 * LEVEL_EXTENT : 0);
        if (cost < least) {
            least = cost;
            chosen = step;
        }
    }
    return chosen;
}

/* Cuts a path to one step, and scales the entry's gain so that its light is unchanged when the
 * level starts. The other movers on the path are taken to stay as they start, except that doors
 * behind a shut one are taken to open along with it. */
static GatePath shorten(const MovingOccluders *moving, const SurfacePose *pose, GatePath path,
                        Kin *kin)
{
    GatePath chosen = choose_step(moving, pose, path);
    bool is_behind_shut_door = gate_path_occluder(chosen) != pose->own_mover.occluder &&
                               passed_at_start(moving, chosen) == 0;
    double passed = 1;
    for (bool has_met = false; path != PATH_OPEN; path >>= PATH_STEP_BITS) {
        GatePath step = (uint16_t)path;
        if (step == chosen && !has_met)
            has_met = true;
        else if (!is_behind_shut_door || mover_of(moving, step)->kind == MOVER_GLASS)
            passed *= passed_at_start(moving, step);
    }
    kin->gain = (uint16_t)lrint(kin->gain * passed);
    return kin->gain ? chosen : PATH_BLOCKED;
}

bool gates_fit(const MovingOccluders *moving, const SurfacePose *poses, KinList *lists)
{
    PathUse *uses = find_uses(lists, COUNT(poses));
    KeptPath *kept = choose_paths(uses);
    bool all_fit = true;
    for (int i = 0; i < COUNT(poses); i++)
        FOR_EACH (kin, lists[i].kins) {
            GatePath *path = &lists[i].paths[kin - lists[i].kins];
            if (*path == PATH_OPEN || hmgeti(kept, gate_path_key(*path)) >= 0)
                continue;
            all_fit = false;
            *path = shorten(moving, &poses[i], *path, kin);
        }
    hmfree(uses);
    hmfree(kept);
    return all_fit;
}
