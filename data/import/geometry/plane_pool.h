/* Plane snapping: makes planes that were meant to be the same come out bit for bit the same, or
 * exactly negated. Editors round the points that define a plane, and each near miss would leave a
 * sliver. */
#pragma once

#include "data/import/geometry/real.h"

typedef struct PooledPlane {
    Linear plane;
    int next; /* 1 more than the index of the next plane in its bucket, or 0 */
} PooledPlane;

/* A zeroed PlanePool is empty. */
typedef struct PlanePool {
    PooledPlane *planes;
    int *buckets;
} PlanePool;

/* Gives the plane through `points`, which go clockwise seen from its front. Returns false if they
 * are collinear. */
bool plane_pool_get(PlanePool *pool, const Point points[3], Linear *plane);

void plane_pool_free(PlanePool *pool);
