#include "data/bake/clusters.h"

#include <stdlib.h>

Bounds clusters_bounds(const Member *members, int count)
{
    Bounds bounds = bounds_empty();
    for (int i = 0; i < count; i++)
        bounds_join(&bounds, &members[i].bounds);
    return bounds;
}

static int compare_members(const void *first, const void *second, void *context)
{
    const Member *a = first, *b = second;
    int axis = *(const int *)context;
    double lead = bounds_middle(&a->bounds).axis[axis] - bounds_middle(&b->bounds).axis[axis];
    return lead < 0 ? -1 : lead > 0 ? 1 : a->index - b->index;
}

void clusters_sort(Member *members, int count)
{
    Bounds middles = bounds_empty();
    for (int i = 0; i < count; i++)
        bounds_include(&middles, bounds_middle(&members[i].bounds));
    Point spread = bounds_size(&middles);
    int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : spread.y >= spread.z ? 1 : 2;
    qsort_r(members, count, sizeof *members, compare_members, &axis);
}
