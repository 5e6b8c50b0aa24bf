#include "data/world/collision/collision_mesh.h"

/* One world coordinate of a quantized position. */
static Fixed16 coordinate(const CollisionMesh *collision_mesh, int axis, Vector quantized)
{
    int64_t value = (vector_dot(collision_mesh->transform.column[axis], quantized) >> (24 - 16)) +
                    collision_mesh->transform.translation.axis[axis];
    return int_clamp(wide_saturate(value), -FIXED16(LEVEL_EXTENT), FIXED16(LEVEL_EXTENT));
}

static bool node_touches(const CollisionMesh *collision_mesh, const MeshBvhNode *node,
                         const Box *box)
{
    for (int axis = 0; axis < 3; axis++) {
        Vector least, most;
        for (int i = 0; i < 3; i++) {
            bool rises = collision_mesh->transform.column[axis].axis[i] >= 0;
            least.axis[i] = rises ? node->low[i] : node->high[i];
            most.axis[i] = rises ? node->high[i] : node->low[i];
        }
        if (coordinate(collision_mesh, axis, least) > box->high.axis[axis] ||
            coordinate(collision_mesh, axis, most) < box->low.axis[axis])
            return false;
    }
    return true;
}

/* Takes a triangle into the world. Returns false if it misses `box`, or has no area. */
static bool transform_triangle(CollisionTriangle *triangle, const CollisionMesh *collision_mesh,
                               const Vector quantized[3], const Box *box)
{
    for (int axis = 0; axis < 3; axis++) {
        Fixed16 low = INT32_MAX, high = -INT32_MAX;
        for (int i = 0; i < 3; i++) {
            triangle->corners[i].axis[axis] = coordinate(collision_mesh, axis, quantized[i]);
            low = int_min(low, triangle->corners[i].axis[axis]);
            high = int_max(high, triangle->corners[i].axis[axis]);
        }
        if (low > box->high.axis[axis] || high < box->low.axis[axis])
            return false;
        triangle->bounds.low.axis[axis] = low;
        triangle->bounds.high.axis[axis] = high;
    }
    for (int i = 0; i < 3; i++)
        triangle->edges[i] =
            vector_unit(vector_subtract(triangle->corners[(i + 1) % 3], triangle->corners[i]));
    triangle->normal = vector_unit(vector_cross(triangle->edges[0], triangle->edges[1], 30));
    return triangle->normal.x || triangle->normal.y || triangle->normal.z;
}

void collision_mesh_visit(const Level *level, const CollisionMesh *collision_mesh, const Box *box,
                          TriangleVisitor *visit, void *context)
{
    for (uint32_t i = collision_mesh->root; i < level->mesh_bvh_nodes[collision_mesh->root].next;) {
        const MeshBvhNode *node = &level->mesh_bvh_nodes[i];
        bool touches = node_touches(collision_mesh, node, box);
        i = touches ? i + 1 : node->next;
        for (uint32_t j = 0; touches && j < node->triangle_count; j++) {
            const uint16_t *corners = level->triangles[node->first_triangle + j].corner;
            Vector quantized[3];
            for (int k = 0; k < 3; k++)
                quantized[k] =
                    part_vertex(level->vertex_words, &level->parts[node->part], corners[k]);
            CollisionTriangle triangle;
            if (transform_triangle(&triangle, collision_mesh, quantized, box))
                visit(context, &triangle);
        }
    }
}

bool collision_triangle_plane(const CollisionTriangle *triangle, int index, Plane *plane)
{
    plane->normal = index ? vector_negate(triangle->normal) : triangle->normal;
    if (index >= 2) {
        int axis = (index - 2) % 3, first = (axis + 1) % 3, second = (axis + 2) % 3;
        const Vector *edge = &triangle->edges[(index - 2) / 3];
        if (!edge->axis[first] || !edge->axis[second])
            return false;
        Vector outward = {0};
        outward.axis[first] = edge->axis[second];
        outward.axis[second] = -edge->axis[first];
        plane->normal =
            vector_unit(triangle->normal.axis[axis] < 0 ? vector_negate(outward) : outward);
    }
    plane->distance = -INT32_MAX;
    for (int i = 0; i < 3; i++)
        plane->distance = int_max(plane->distance,
                                  (Fixed16)(vector_dot(plane->normal, triangle->corners[i]) >> 30));
    return true;
}
