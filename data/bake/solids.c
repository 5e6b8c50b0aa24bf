/* The stage that makes what a body bumps into: solids under a tree of boxes, and movers. */
#include <stdlib.h>

#include "data/bake/clusters.h"
#include "data/bake/mesh/husks.h"
#include "data/bake/stages.h"
#include "data/import/bevels.h"

enum { LEAF_SOLIDS = 4 };

/* A Member's index counts the scene's brushes, and then its instances. */
typedef struct Mason {
    Draft *draft;
    const Scene *scene;
    uint32_t *husks; /* by instance */
} Mason;

static bool is_solid(const SceneBrush *brush)
{
    return brush->role != ROLE_DECOR && brush->role != ROLE_LIQUID;
}

static void write_solids(const Mason *mason, const Member *members, int count)
{
    Draft *draft = mason->draft;
    const SceneBrush *brushes = mason->scene->brushes;
    for (const Member *member = members; member < members + count; member++) {
        bool is_brush = member->index < COUNT(brushes);
        if (is_brush && !is_solid(&brushes[member->index]))
            continue;
        Linear *planes = is_brush ? bevels_of_brush(&brushes[member->index]) : NULL;
        Solid solid = {bounds_fixed(&member->bounds), COUNT(draft->solid_planes), COUNT(planes),
                       is_brush ? 0 : mason->husks[member->index - COUNT(brushes)]};
        arrput(draft->solids, solid);
        FOR_EACH (plane, planes)
            arrput(draft->solid_planes, linear_fixed_plane(plane));
        arrfree(planes);
    }
}

static void write_group(const Mason *mason, Member *members, int count)
{
    Draft *draft = mason->draft;
    int index = COUNT(draft->solid_groups);
    Bounds bounds = clusters_bounds(members, count);
    SolidGroup group = {.bounds = bounds_fixed(&bounds), .first_solid = COUNT(draft->solids)};
    arrput(draft->solid_groups, group);
    if (count <= LEAF_SOLIDS) {
        draft->solid_groups[index].solid_count = count;
        write_solids(mason, members, count);
    } else {
        clusters_sort(members, count);
        write_group(mason, members, count / 2);
        write_group(mason, members + count / 2, count - count / 2);
    }
    draft->solid_groups[index].next = COUNT(draft->solid_groups);
}

static Fixed16 fixed_within(double value, double least)
{
    return (Fixed16)lrint(fmin(fmax(value, least), INT16_MAX) * FIXED16_ONE);
}

static void write_mover(const Mason *mason, const SceneMover *source, const Member *members)
{
    Draft *draft = mason->draft;
    Bounds bounds = clusters_bounds(members, COUNT(members));
    Mover mover = {.bounds = bounds_fixed(&bounds),
                   .travel = point_fixed(source->travel, 16),
                   .speed = fixed_within(source->speed, 1),
                   .wait = fixed_within(source->wait, -1),
                   .name = draft_add_name(draft, source->name),
                   .kind = source->kind,
                   .team = COUNT(draft->movers),
                   .detail = NO_NODE,
                   .first_solid = COUNT(draft->solids)};
    write_solids(mason, members, COUNT(members));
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
        Member member = {brush->bounds, (int)(brush - scene->brushes)};
        if (brush->mover != NO_MOVER)
            arrput(parts[brush->mover], member);
        else if (is_solid(brush))
            arrput(world, member);
    }
    FOR_EACH (instance, scene->instances) {
        Member member = {scene_instance_bounds(scene, instance),
                         COUNT(scene->brushes) + (int)(instance - scene->instances)};
        if (instance->is_solid)
            arrput(*(instance->mover == NO_MOVER ? &world : &parts[instance->mover]), member);
    }

    Mason mason = {draft, scene, husks_add(draft, scene)};
    if (world)
        write_group(&mason, world, COUNT(world));
    for (int i = 0; i < COUNT(scene->movers); i++) {
        write_mover(&mason, &scene->movers[i], parts[i]);
        arrfree(parts[i]);
    }
    link_doors(draft->movers, scene);
    free(mason.husks);
    free(parts);
    arrfree(world);
    report_progress(report, "solids", 1);
    return true;
}
