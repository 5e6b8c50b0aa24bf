/* The triangles of a solid instance, each of which is swept against as a flat Solid would be. */
#pragma once

#include "data/level/level.h"

/* Its two faces, and a bevel for each edge and axis. */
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

/* A plane that the triangle touches and lies behind. Returns false if its bounds give that one. */
bool collision_triangle_plane(const CollisionTriangle *triangle, int index, Plane *plane);
