#include "data/bake/mesh/collision_meshes.h"

#include <string.h>

#include "data/bake/common/median_split.h"
#include "data/bake/mesh/masters.h"

#define TOLERANCE 0.75 /* units by which a collision mesh may stray from the finest LOD */

static int add_bvh_node(Draft *draft, const BvhItem *items, int count)
{
    Bounds bounds = bvh_items_bounds(items, count);
    MeshBvhNode node = {0};
    for (int i = 0; i < 3; i++) {
        node.low[i] = (uint16_t)bounds.low.axis[i];
        node.high[i] = (uint16_t)bounds.high.axis[i];
    }
    arrput(draft->mesh_bvh_nodes, node);
    return COUNT(draft->mesh_bvh_nodes) - 1;
}

static void write_triangles(Draft *draft, BvhItem *items, int count, uint32_t part, uint32_t first)
{
    int index = add_bvh_node(draft, items, count);
    if (count <= BVH_LEAF_LIMIT) {
        MeshBvhNode *leaf = &draft->mesh_bvh_nodes[index];
        leaf->part = part;
        leaf->first_triangle = first;
        leaf->triangle_count = count;
    } else {
        int half = (count + BVH_LEAF_LIMIT - 1) / BVH_LEAF_LIMIT / 2 * BVH_LEAF_LIMIT;
        median_split(items, count, half);
        write_triangles(draft, items, half, part, first);
        write_triangles(draft, items + half, count - half, part, first + half);
    }
    draft->mesh_bvh_nodes[index].next = COUNT(draft->mesh_bvh_nodes);
}

/* Writes the BVH over one part. Its leaves are runs of the triangles that are drawn, so those are
 * reordered to suit. */
static void write_part(Draft *draft, uint32_t index, double tolerance)
{
    const MeshPart *part = &draft->parts[index];
    const Lod *lod = part_lod_within(part, tolerance);
    Triangle *triangles = &draft->triangles[lod->first_triangle], before[PART_TRIANGLE_LIMIT];
    BvhItem items[PART_TRIANGLE_LIMIT];
    memcpy(before, triangles, lod->triangle_count * sizeof *before);
    for (int i = 0; i < lod->triangle_count; i++) {
        items[i] = (BvhItem){bounds_empty(), i};
        for (int corner = 0; corner < 3; corner++)
            bounds_include(&items[i].bounds, part_place(draft, part, before[i].corner[corner]));
    }
    write_triangles(draft, items, lod->triangle_count, index, lod->first_triangle);
    for (int i = 0; i < lod->triangle_count; i++)
        triangles[i] = before[items[i].index];
}

static void write_parts(Draft *draft, BvhItem *parts, int count, double tolerance)
{
    if (count == 1) {
        write_part(draft, parts->index, tolerance);
        return;
    }
    int index = add_bvh_node(draft, parts, count);
    median_split(parts, count, count / 2);
    write_parts(draft, parts, count / 2, tolerance);
    write_parts(draft, parts + count / 2, count - count / 2, tolerance);
    draft->mesh_bvh_nodes[index].next = COUNT(draft->mesh_bvh_nodes);
}

static void write_master(Draft *draft, const Master *master, double tolerance)
{
    BvhItem *parts = NULL;
    for (uint32_t i = master->first_part; i < master->first_part + master->part_count; i++) {
        const uint16_t *low = draft->parts[i].low, *high = draft->parts[i].high;
        Bounds bounds = {{{low[0], low[1], low[2]}}, {{high[0], high[1], high[2]}}};
        arrput(parts, ((BvhItem){bounds, (int)i}));
    }
    if (parts)
        write_parts(draft, parts, COUNT(parts), tolerance);
    arrfree(parts);
}

static bool has_collision_mesh(const Scene *scene, const SceneInstance *instance)
{
    return instance->is_solid && !scene_instance_turns(scene, instance);
}

uint32_t *collision_meshes_add(Draft *draft, const Scene *scene)
{
    struct {
        double place_size; /* units to a place, in the master's largest solid instance */
        uint32_t root;
    } *trees = calloc(COUNT(scene->masters) + 1, sizeof *trees);
    FOR_EACH (instance, scene->instances) {
        Affine to_world = master_to_world(scene, instance);
        if (has_collision_mesh(scene, instance))
            trees[instance->master].place_size =
                fmax(trees[instance->master].place_size, affine_max_scale(&to_world));
    }
    for (int i = 0; i < COUNT(scene->masters); i++) {
        trees[i].root = COUNT(draft->mesh_bvh_nodes);
        if (trees[i].place_size > 0)
            write_master(draft, &draft->masters[i], TOLERANCE / trees[i].place_size);
    }
    uint32_t *collision_meshes = ZEROS_FOR(scene->instances, uint32_t);
    FOR_EACH (instance, scene->instances) {
        if (!has_collision_mesh(scene, instance))
            continue;
        Affine to_world = master_to_world(scene, instance);
        arrput(draft->collision_meshes,
               ((CollisionMesh){affine_fixed(&to_world), trees[instance->master].root}));
        collision_meshes[instance - scene->instances] = COUNT(draft->collision_meshes);
    }
    free(trees);
    return collision_meshes;
}
