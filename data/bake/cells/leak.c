#include "data/bake/cells/leak.h"

#include <stdlib.h>

typedef struct Visit {
    const Opening **exits;
    const Opening *entrance; /* by which the search came in */
} Visit;

/* By leaf. */
static Visit *list_exits(const Space *space)
{
    Visit *visits = calloc(space->leaf_count, sizeof *visits);
    if (!visits)
        abort();
    FOR_EACH (opening, space->openings)
        for (int side = 0; side < 2; side++)
            arrput(visits[opening->leaf[side]->index].exits, opening);
    return visits;
}

static const Part *beyond(const Opening *opening, const Part *leaf)
{
    return opening->leaf[opening->leaf[SIDE_FRONT] == leaf ? SIDE_BACK : SIDE_FRONT];
}

/* Breadth first. Gives the nearest leaf that reaches the void, and the opening at which it does. */
static const Part *search(Visit *visits, const Part *start, const Opening **way_out)
{
    const Part **queue = NULL, *leaf = NULL;
    arrput(queue, start);
    for (int i = 0; i < COUNT(queue) && !*way_out; i++) {
        leaf = queue[i];
        FOR_EACH (exit, visits[leaf->index].exits) {
            const Part *next = beyond(*exit, leaf);
            if (opening_reaches_void(*exit))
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

/* Leaves are convex, so a line through the middles of their openings meets no wall. It is empty if
 * the level has no walls at all. */
static Point *find_trail(const Space *space)
{
    const Part *start = space->leak_leaf;
    Visit *visits = list_exits(space);
    const Opening *opening = NULL;
    const Part *leaf = search(visits, start, &opening);
    Point *trail = NULL;
    while (opening) {
        arrins(trail, 0, polygon_centre(&opening->polygon));
        opening = visits[leaf->index].entrance;
        leaf = opening ? beyond(opening, leaf) : leaf;
    }
    if (trail)
        arrins(trail, 0, space->leak);
    for (int i = 0; i < space->leaf_count; i++)
        arrfree(visits[i].exits);
    free(visits);
    return trail;
}

void leak_report(const Space *space, const Scene *scene, Report *report)
{
    Point *trail = find_trail(space), from = space->leak;
    if (trail && report->on_leak)
        report->on_leak(report->context, trail, COUNT(trail));
    report_warning(report, scene->path, 0,
                   "the level leaks: there is a way out from %.0f %.0f %.0f", from.x, from.y,
                   from.z);
    arrfree(trail);
}
