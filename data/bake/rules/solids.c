/* The stage that makes the collision geometry: the world's solids under a BVH, and the movers with
 * theirs. */
#include <stdlib.h>

#include "data/bake/common/median_split.h"
#include "data/bake/common/stages.h"
#include "data/bake/mesh/collision_meshes.h"

enum { LEAF_SOLIDS = 4 };

/* Here a BvhItem's index counts the scene's brushes, and then its instances. */
typedef struct SolidWriter {
    Draft *draft;
    const Scene *scene;
    uint32_t *collision_meshes; /* by instance: its value for Solid.collision_mesh */
} SolidWriter;

static bool is_solid(const SceneBrush *brush)
{
    return brush->role != ROLE_DECOR && brush->role != ROLE_LIQUID;
}

static void write_solids(const SolidWriter *writer, const BvhItem *items, int count)
{
    Draft *draft = writer->draft;
    const SceneBrush *brushes = writer->scene->brushes;
    for (const BvhItem *item = items; item < items + count; item++) {
        if (item->index >= COUNT(brushes))
            arrput(draft->solids,
                   ((Solid){bounds_fixed(&item->bounds), COUNT(draft->solid_planes), 0,
                            writer->collision_meshes[item->index - COUNT(brushes)]}));
        else if (is_solid(&brushes[item->index]))
            arrput(draft->solids, draft_add_solid(draft, &brushes[item->index]));
    }
}

static void write_bvh_node(const SolidWriter *writer, BvhItem *items, int count)
{
    Draft *draft = writer->draft;
    int index = COUNT(draft->solid_bvh_nodes);
    Bounds bounds = bvh_items_bounds(items, count);
    SolidBvhNode node = {.bounds = bounds_fixed(&bounds), .first_solid = COUNT(draft->solids)};
    arrput(draft->solid_bvh_nodes, node);
    if (count <= LEAF_SOLIDS) {
        draft->solid_bvh_nodes[index].solid_count = count;
        write_solids(writer, items, count);
    } else {
        median_split(items, count, count / 2);
        write_bvh_node(writer, items, count / 2);
        write_bvh_node(writer, items + count / 2, count - count / 2);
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

static void write_mover(const SolidWriter *writer, const SceneMover *source, const BvhItem *items)
{
    Draft *draft = writer->draft;
    Bounds bounds = bvh_items_bounds(items, COUNT(items));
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
    write_solids(writer, items, COUNT(items));
    mover.solid_count = COUNT(draft->solids) - mover.first_solid;
    arrput(draft->movers, mover);
}

/* A mover's length is stored as a Fixed16, and its speed is applied as a share of that. So a path
 * that is too long to store is run too fast. */
static void warn_of_long_path(const Scene *scene, const SceneMover *mover, const BvhItem *items,
                              Report *report)
{
    double length = scene_mover_distance(mover, COUNT(mover->path_points));
    if (length <= INT16_MAX)
        return;
    Point at = bvh_items_bounds(items, COUNT(items)).low;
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
                       real_fixed(size.step, 0, BODY_SIZE_LIMIT)};
}

bool bake_solids(Draft *draft, const Scene *scene, Report *report)
{
    draft->header->body_shape = body_of(scene->body.height > 0 ? scene->body : DEFAULT_BODY_SHAPE);
    BvhItem *world = NULL;
    BvhItem **by_mover = calloc(COUNT(scene->movers) + 1, sizeof(BvhItem *)); /* stb_ds arrays */
    if (!by_mover)
        return report_error(report, "%s: out of memory", scene->path);
    FOR_EACH (brush, scene->brushes) {
        BvhItem item = {brush->bounds, (int)(brush - scene->brushes)};
        if (brush->mover != NO_MOVER)
            arrput(by_mover[brush->mover], item);
        else if (is_solid(brush))
            arrput(world, item);
    }
    FOR_EACH (instance, scene->instances) {
        BvhItem item = {scene_instance_bounds(scene, instance),
                        COUNT(scene->brushes) + (int)(instance - scene->instances)};
        if (instance->is_solid)
            arrput(*(instance->mover == NO_MOVER ? &world : &by_mover[instance->mover]), item);
    }

    SolidWriter writer = {draft, scene, collision_meshes_add(draft, scene)};
    if (world)
        write_bvh_node(&writer, world, COUNT(world));
    for (int i = 0; i < COUNT(scene->movers); i++) {
        write_mover(&writer, &scene->movers[i], by_mover[i]);
        warn_of_long_path(scene, &scene->movers[i], by_mover[i], report);
        arrfree(by_mover[i]);
    }
    free(writer.collision_meshes);
    bake_triggers(draft, scene, report);
    bake_liquids(draft, scene);
    free(by_mover);
    arrfree(world);
    report_progress(report, "solids", 1);
    return true;
}
