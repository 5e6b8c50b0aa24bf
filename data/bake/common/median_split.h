/* Things in space that are being halved into compact groups. */
#pragma once

#include "data/import/geometry/real.h"

typedef struct BvhItem {
    Bounds bounds;
    int index; /* of the thing; no two are equal */
} BvhItem;

Bounds bvh_items_bounds(const BvhItem *items, int count);

/* Brings to the front the `first_count` whose middles are lowest, along the axis on which those are
 * spread the widest. */
void median_split(BvhItem *items, int count, int first_count);
