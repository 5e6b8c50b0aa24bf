/* Makes planes that were meant to be the same come out bit for bit the same, or exactly negated.
 * Editors round the points that define a plane, and each near miss would leave a sliver. */
#pragma once

#include "data/import/geometry/real.h"

typedef struct PooledPlane {
    Linear plane;
    int next; /* in its bucket, counting from 1 */
} PooledPlane;

/* All zero is empty. */
typedef struct PlanePool {
    PooledPlane *planes;
    int *buckets;
} PlanePool;

/* The plane through `points`, which go clockwise seen from its front. False if they are in line. */
bool plane_pool_get(PlanePool *pool, const Point points[3], Linear *plane);

void plane_pool_free(PlanePool *pool);
