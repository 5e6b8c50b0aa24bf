/* The stage that links instances into the cells that they can touch, in clusters for culling. It
 * also adds their vertex light and light probes. */
#include "data/bake/common/median_split.h"
#include "data/bake/common/stages.h"
#include "data/bake/mesh/light_probes.h"

enum { CLUSTER_SIZE = 16 };

static void link_into_cells(const Draft *draft, int32_t node, BvhItem item, BvhItem **by_cell)
{
    if (node < 0) {
        if (node != NO_NODE)
            arrput(by_cell[cell_child(node)], item);
        return;
    }
    const BspNode *bsp_node = &draft->bsp_nodes[node];
    Box box = bounds_fixed(&item.bounds);
    Fixed16 lowest, highest;
    box_heights(&box, &bsp_node->plane, &lowest, &highest);
    if (highest >= 0)
        link_into_cells(draft, bsp_node->links.child[SIDE_FRONT], item, by_cell);
    if (lowest <= 0)
        link_into_cells(draft, bsp_node->links.child[SIDE_BACK], item, by_cell);
}

static void write_clusters(Draft *draft, BvhItem *items, int count)
{
    if (count > CLUSTER_SIZE) {
        int first = (count + CLUSTER_SIZE - 1) / CLUSTER_SIZE / 2 * CLUSTER_SIZE;
        median_split(items, count, first);
        write_clusters(draft, items, first);
        write_clusters(draft, items + first, count - first);
        return;
    }
    Bounds bounds = bvh_items_bounds(items, count);
    arrput(draft->clusters,
           ((InstanceCluster){bounds_fixed(&bounds), COUNT(draft->cluster_members), count}));
    for (int i = 0; i < count; i++)
        arrput(draft->cluster_members, items[i].index);
}

static void widen_header(Draft *draft, const Bounds *bounds)
{
    Box *whole = &draft->header->bounds, box = bounds_fixed(bounds);
    for (int i = 0; i < 3; i++) {
        whole->low.axis[i] = int_min(whole->low.axis[i], box.low.axis[i]);
        whole->high.axis[i] = int_max(whole->high.axis[i], box.high.axis[i]);
    }
}

bool bake_clusters(Draft *draft, const Scene *scene, Report *report)
{
    if (!scene->instances)
        return true;
    vertex_light_add(draft, scene);
    BvhItem **by_cell = ZEROS_FOR(draft->cells, BvhItem *);
    for (int i = 0; i < COUNT(scene->instances); i++) {
        BvhItem item = {scene_instance_swept_bounds(scene, &scene->instances[i]), i};
        link_into_cells(draft, 0, item, by_cell);
        widen_header(draft, &item.bounds);
    }
    ProbeSite *sites = NULL;
    for (int cell = 0; cell < COUNT(draft->cells); cell++) {
        CellObjects cell_objects = {.first_cluster = COUNT(draft->clusters),
                                    .first_probe = COUNT(draft->probes)};
        if (by_cell[cell]) {
            write_clusters(draft, by_cell[cell], COUNT(by_cell[cell]));
            light_probes_add(draft, scene, by_cell[cell], &sites);
        }
        cell_objects.cluster_count = COUNT(draft->clusters) - cell_objects.first_cluster;
        cell_objects.probe_count = COUNT(draft->probes) - cell_objects.first_probe;
        arrput(draft->cell_objects, cell_objects);
        arrfree(by_cell[cell]);
    }
    hmfree(sites);
    free(by_cell);
    report_progress(report, "meshes", 1);
    return true;
}
