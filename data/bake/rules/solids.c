/* The stage that makes what a body bumps into: solids under a tree of boxes, and movers. */
#include <stdlib.h>

#include "data/bake/common/median_split.h"
#include "data/bake/common/stages.h"
#include "data/bake/mesh/collision_meshes.h"

enum { LEAF_SOLIDS = 4 };

/* A Member's index counts the scene's brushes, and then its instances. */
typedef struct Mason {
    Draft *draft;
    const Scene *scene;
    uint32_t *collision_meshes; /* by instance */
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
        if (member->index >= COUNT(brushes))
            arrput(draft->solids,
                   ((Solid){bounds_fixed(&member->bounds), COUNT(draft->solid_planes), 0,
                            mason->collision_meshes[member->index - COUNT(brushes)]}));
        else if (is_solid(&brushes[member->index]))
            arrput(draft->solids, draft_add_solid(draft, &brushes[member->index]));
    }
}

static void write_group(const Mason *mason, Member *members, int count)
{
    Draft *draft = mason->draft;
    int index = COUNT(draft->solid_bvh_nodes);
    Bounds bounds = clusters_bounds(members, count);
    SolidBvhNode group = {.bounds = bounds_fixed(&bounds), .first_solid = COUNT(draft->solids)};
    arrput(draft->solid_bvh_nodes, group);
    if (count <= LEAF_SOLIDS) {
        draft->solid_bvh_nodes[index].solid_count = count;
        write_solids(mason, members, count);
    } else {
        clusters_divide(members, count, count / 2);
        write_group(mason, members, count / 2);
        write_group(mason, members + count / 2, count - count / 2);
    }
    draft->solid_bvh_nodes[index].next = COUNT(draft->solid_bvh_nodes);
}

static void write_path(Draft *draft, Mover *mover, const SceneMover *source)
{
    double length = scene_mover_distance(source, COUNT(source->path_points));
    mover->length = real_fixed(length, 0, INT16_MAX);
    mover->first_path_point = COUNT(draft->path_points);
    mover->path_point_count = COUNT(source->path_points);
    for (int i = 0; i < COUNT(source->path_points); i++) {
        PathPoint path_point = {
            point_fixed(source->path_points[i].offset, 16),
            real_fixed(length > 0 ? scene_mover_distance(source, i) / length : 0, 0, 1),
            real_fixed(source->path_points[i].pause, -1, INT16_MAX)};
        arrput(draft->path_points, path_point);
    }
}

static void write_mover(const Mason *mason, const SceneMover *source, const Member *members)
{
    Draft *draft = mason->draft;
    Bounds bounds = clusters_bounds(members, COUNT(members));
    Mover mover = {.bounds = bounds_fixed(&bounds),
                   .travel = point_fixed(source->travel, 16),
                   .start = real_fixed(source->start, 0, 1),
                   .name = draft_add_name(draft, source->name),
                   .kind = source->kind,
                   .detail = NO_NODE,
                   .first_solid = COUNT(draft->solids)};
    write_path(draft, &mover, source);
    mover.transmission = real_fixed(source->transmission, 0, 1);
    for (int c = 0; c < 3; c++)
        mover.tint[c] = (uint8_t)lrint(source->tint.axis[c] * UINT8_MAX);
    write_solids(mason, members, COUNT(members));
    mover.solid_count = COUNT(draft->solids) - mover.first_solid;
    arrput(draft->movers, mover);
}

/* A mover's speed is taken as a share of its stored length. */
static void warn_of_long_way(const Scene *scene, const SceneMover *mover, const Member *members,
                             Report *report)
{
    double length = scene_mover_distance(mover, COUNT(mover->path_points));
    if (length <= INT16_MAX)
        return;
    Point at = clusters_bounds(members, COUNT(members)).low;
    report_warning(report, scene->path, 0,
                   "the mover at %.0f %.0f %.0f travels %.0f units, past the limit of %d, so it "
                   "goes %.2f times as fast as its speed",
                   at.x, at.y, at.z, length, INT16_MAX, length / INT16_MAX);
}

static BodyShape body_of(SceneBodyShape size)
{
    Point half_size = point_scale(point_make(size.width, size.width, size.height), 0.5);
    return (BodyShape){point_fixed(half_size, 16),
                       real_fixed(size.eye - half_size.z, -half_size.z, half_size.z),
                       real_fixed(size.step, 0, BODY_LIMIT)};
}

bool bake_solids(Draft *draft, const Scene *scene, Report *report)
{
    draft->header->body_shape = body_of(scene->body.height > 0 ? scene->body : DEFAULT_BODY_SHAPE);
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

    Mason mason = {draft, scene, collision_meshes_add(draft, scene)};
    if (world)
        write_group(&mason, world, COUNT(world));
    for (int i = 0; i < COUNT(scene->movers); i++) {
        write_mover(&mason, &scene->movers[i], parts[i]);
        warn_of_long_way(scene, &scene->movers[i], parts[i], report);
        arrfree(parts[i]);
    }
    free(mason.collision_meshes);
    bake_triggers(draft, scene, report);
    bake_liquids(draft, scene);
    free(parts);
    arrfree(world);
    report_progress(report, "solids", 1);
    return true;
}
