#include "data/bake/cells/leak.h"

#include <stdlib.h>

typedef struct LeafVisit {
    const Portal **exits;
    const Portal *entrance; /* the portal by which the search came in */
} LeafVisit;

/* Gives each leaf's portals, in an array by leaf index. */
static LeafVisit *list_exits(const PortalGraph *graph)
{
    LeafVisit *visits = calloc(graph->leaf_count, sizeof *visits);
    if (!visits)
        abort();
    FOR_EACH (portal, graph->portals)
        for (int side = 0; side < 2; side++)
            arrput(visits[portal->leaf[side]->index].exits, portal);
    return visits;
}

static const BspTree *beyond(const Portal *portal, const BspTree *leaf)
{
    return portal->leaf[portal->leaf[SIDE_FRONT] == leaf ? SIDE_BACK : SIDE_FRONT];
}

/* Searches breadth first from `start`. Gives the nearest leaf that reaches the void, and sets
 * `way_out` to the portal at which it does. */
static const BspTree *search(LeafVisit *visits, const BspTree *start, const Portal **way_out)
{
    const BspTree **queue = NULL, *leaf = NULL;
    arrput(queue, start);
    for (int i = 0; i < COUNT(queue) && !*way_out; i++) {
        leaf = queue[i];
        FOR_EACH (exit, visits[leaf->index].exits) {
            const BspTree *next = beyond(*exit, leaf);
            if (portal_reaches_void(*exit))
                *way_out = *exit;
            if (next != start && !visits[next->index].entrance) {
                visits[next->index].entrance = *exit;
                arrput(queue, next);
            }
        }
    }
    arrfree(queue);
    return leaf;
}

/* Gives the line from the leak to the void, as an stb_ds array. Leaves are convex, so a line
 * through the middles of their portals meets no wall. It is empty if the level has no walls at
 * all. */
static Point *find_trail(const PortalGraph *graph)
{
    const BspTree *start = graph->leak_leaf;
    LeafVisit *visits = list_exits(graph);
    const Portal *portal = NULL;
    const BspTree *leaf = search(visits, start, &portal);
    Point *trail = NULL;
    while (portal) {
        arrins(trail, 0, polygon_centre(&portal->polygon));
        portal = visits[leaf->index].entrance;
        leaf = portal ? beyond(portal, leaf) : leaf;
    }
    if (trail)
        arrins(trail, 0, graph->leak);
    for (int i = 0; i < graph->leaf_count; i++)
        arrfree(visits[i].exits);
    free(visits);
    return trail;
}

void leak_report(const PortalGraph *graph, const Scene *scene, Report *report)
{
    Point *trail = find_trail(graph), from = graph->leak;
    if (trail && report->on_leak)
        report->on_leak(report->context, trail, COUNT(trail));
    report_warning(report, scene->path, 0,
                   "the level leaks: there is a way out from %.0f %.0f %.0f", from.x, from.y,
                   from.z);
    arrfree(trail);
}
