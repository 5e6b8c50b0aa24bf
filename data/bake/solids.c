/* The stage that makes what a body bumps into: solids under a tree of boxes, and movers. */
#include <stdlib.h>

#include "data/bake/stages.h"
#include "data/import/bevels.h"

enum { LEAF_SOLIDS = 4 };

/* A brush, while it is sorted. */
typedef struct Member {
    const SceneBrush *brush;
    double key;
} Member;

static bool is_solid(const SceneBrush *brush)
{
    return brush->role != ROLE_DECOR && brush->role != ROLE_LIQUID;
}

static int compare_members(const void *first, const void *second)
{
    const Member *a = first, *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->brush > b->brush) - (a->brush < b->brush);
}

static Bounds bounds_of_members(const Member *members, int count)
{
    Bounds bounds = bounds_empty();
    for (int i = 0; i < count; i++) {
        bounds_include(&bounds, members[i].brush->bounds.low);
        bounds_include(&bounds, members[i].brush->bounds.high);
    }
    return bounds;
}

static void write_solids(Draft *draft, const Member *members, int count)
{
    for (int i = 0; i < count; i++) {
        const SceneBrush *brush = members[i].brush;
        if (!is_solid(brush))
            continue;
        Linear *planes = bevels_of_brush(brush);
        Solid solid = {bounds_fixed(&brush->bounds), COUNT(draft->solid_planes), COUNT(planes)};
        arrput(draft->solids, solid);
        FOR_EACH (plane, planes)
            arrput(draft->solid_planes, linear_fixed_plane(plane));
        arrfree(planes);
    }
}

/* Orders them by their middles, along the axis on which those are spread the widest. */
static void sort_in_space(Member *members, int count)
{
    Bounds middles = bounds_empty();
    for (int i = 0; i < count; i++) {
        const Bounds *bounds = &members[i].brush->bounds;
        bounds_include(&middles, point_add(bounds->low, bounds->high));
    }
    Point spread = point_subtract(middles.high, middles.low);
    int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : spread.y >= spread.z ? 1 : 2;
    for (int i = 0; i < count; i++) {
        const Bounds *bounds = &members[i].brush->bounds;
        members[i].key = bounds->low.axis[axis] + bounds->high.axis[axis];
    }
    qsort(members, count, sizeof *members, compare_members);
}

static void write_group(Draft *draft, Member *members, int count)
{
    int index = COUNT(draft->solid_groups);
    Bounds bounds = bounds_of_members(members, count);
    SolidGroup group = {.bounds = bounds_fixed(&bounds), .first_solid = COUNT(draft->solids)};
    arrput(draft->solid_groups, group);
    if (count <= LEAF_SOLIDS) {
        draft->solid_groups[index].solid_count = count;
        write_solids(draft, members, count);
    } else {
        sort_in_space(members, count);
        write_group(draft, members, count / 2);
        write_group(draft, members + count / 2, count - count / 2);
    }
    draft->solid_groups[index].next = COUNT(draft->solid_groups);
}

static Fixed16 fixed_within(double value, double least)
{
    return (Fixed16)lrint(fmin(fmax(value, least), INT16_MAX) * FIXED16_ONE);
}

static void write_mover(Draft *draft, const SceneMover *source, const Member *members)
{
    Bounds bounds = bounds_of_members(members, COUNT(members));
    Mover mover = {.bounds = bounds_fixed(&bounds),
                   .travel = point_fixed(source->travel, 16),
                   .speed = fixed_within(source->speed, 1),
                   .wait = fixed_within(source->wait, -1),
                   .name = draft_add_name(draft, source->name),
                   .kind = source->kind,
                   .team = COUNT(draft->movers),
                   .detail = NO_NODE,
                   .first_solid = COUNT(draft->solids)};
    write_solids(draft, members, COUNT(members));
    mover.solid_count = COUNT(draft->solids) - mover.first_solid;
    arrput(draft->movers, mover);
}

static bool can_link(const SceneMover *mover)
{
    return mover->kind == MOVER_DOOR && !mover->unlinked;
}

static uint32_t first_of_team(Mover *movers, uint32_t index)
{
    while (movers[index].team != index)
        index = movers[index].team = movers[movers[index].team].team;
    return index;
}

/* Doors that touch, directly or through others, are one team. */
static void link_doors(Mover *movers, const Scene *scene)
{
    for (int i = 0; i < COUNT(movers); i++)
        for (int j = 0; j < i && can_link(&scene->movers[i]); j++)
            if (can_link(&scene->movers[j]) && box_overlaps(&movers[i].bounds, &movers[j].bounds)) {
                int32_t a = first_of_team(movers, i), b = first_of_team(movers, j);
                movers[int_max(a, b)].team = int_min(a, b);
            }
    for (int i = 0; i < COUNT(movers); i++)
        movers[i].team = first_of_team(movers, i);
}

bool bake_solids(Draft *draft, const Scene *scene, Report *report)
{
    Member *world = NULL;
    Member **parts = calloc(COUNT(scene->movers) + 1, sizeof(Member *)); /* of each mover */
    if (!parts)
        return report_error(report, "%s: out of memory", scene->path);
    FOR_EACH (brush, scene->brushes) {
        Member member = {.brush = brush};
        if (brush->mover != NO_MOVER)
            arrput(parts[brush->mover], member);
        else if (is_solid(brush))
            arrput(world, member);
    }

    if (world)
        write_group(draft, world, COUNT(world));
    for (int i = 0; i < COUNT(scene->movers); i++) {
        write_mover(draft, &scene->movers[i], parts[i]);
        arrfree(parts[i]);
    }
    link_doors(draft->movers, scene);
    free(parts);
    arrfree(world);
    report_progress(report, "solids", 1);
    return true;
}
