/* Collision with the triangles of a solid instance. A BVH finds those near a box, and each is then
 * swept against as a flat Solid would be. */
#pragma once

#include "data/level/level.h"

/* The planes of a triangle: its two faces, and a bevel for each pair of an edge and an axis. */
enum { TRIANGLE_PLANES = 2 + 3 * 3 };

/* A triangle in the world. */
typedef struct CollisionTriangle {
    Box bounds;
    Vector corners[3];
    Vector edges[3], normal; /* Fixed30, of length 1 */
} CollisionTriangle;

typedef void TriangleVisitor(void *context, const CollisionTriangle *triangle);

/* Visits every triangle whose bounds touch `box`. */
void collision_mesh_visit(const Level *level, const CollisionMesh *collision_mesh, const Box *box,
                          TriangleVisitor *visit, void *context);

/* Gives plane `index` of TRIANGLE_PLANES, which the triangle touches and lies behind. Returns false
 * for a bevel that is a side of the triangle's bounds, and so is not needed. */
bool collision_triangle_plane(const CollisionTriangle *triangle, int index, Plane *plane);
