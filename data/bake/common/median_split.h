/* Things in space that are being halved into compact groups. */
#pragma once

#include "data/import/geometry/real.h"

typedef struct Member {
    Bounds bounds;
    int index; /* of the thing; no two are equal */
} Member;

Bounds clusters_bounds(const Member *members, int count);

/* Brings to the front the `first_count` whose middles are lowest, along the axis on which those are
 * spread the widest. */
void clusters_divide(Member *members, int count, int first_count);
