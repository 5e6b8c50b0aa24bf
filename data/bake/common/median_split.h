/* The median split, by which every BVH, mesh part and instance cluster is halved into compact
 * groups. */
#pragma once

#include "data/import/geometry/real.h"

typedef struct BvhItem {
    Bounds bounds;
    int index; /* the caller's number for the item; no two are equal */
} BvhItem;

Bounds bvh_items_bounds(const BvhItem *items, int count);

/* Reorders `items` so that the first `first_count` have the lowest centres, along the axis on which
 * the centres are spread the widest. */
void median_split(BvhItem *items, int count, int first_count);
