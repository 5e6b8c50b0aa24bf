#include "data/level/instances.h"

static Matrix to_parent(const Instance *instance, uint32_t milliseconds, Fixed16 camera_yaw)
{
    if (!instance->spin && !instance->faces_eye)
        return instance->transform;
    Fixed16 turn = instance->faces_eye
                       ? camera_yaw % FIXED16(360) + FIXED16(180)
                       : (Fixed16)((int64_t)instance->spin * milliseconds / 1000 % FIXED16(360));
    return matrix_concatenate(matrix_rotation(2, turn), instance->transform);
}

Matrix instance_to_world(const Level *level, const Instance *instance, uint32_t milliseconds,
                         Fixed16 camera_yaw)
{
    Matrix to_world = to_parent(instance, milliseconds, camera_yaw);
    for (int32_t parent = instance->parent; parent != NO_PARENT;
         parent = level->instances[parent].parent)
        to_world = matrix_concatenate(
            to_world, to_parent(&level->instances[parent], milliseconds, camera_yaw));
    return to_world;
}

MeshBasis mesh_basis_through(const Matrix *matrix, const Instance *instance)
{
    MeshBasis basis = {.origin = matrix_point(matrix, instance->corner)};
    for (int edge = 0; edge < 3; edge++)
        for (int axis = 0; axis < 3; axis++)
            basis.edges[edge].axis[axis] =
                fixed_multiply(matrix->column[axis].axis[edge], instance->size, 24);
    return basis;
}

Box mesh_basis_box(const MeshBasis *basis, const MeshPart *part)
{
    enum { ROUNDING = 8 }; /* of a Fixed16: more than the errors of mesh_basis_point() */
    const int32_t limit = FIXED16(2 * LEVEL_EXTENT);
    Box box;
    for (int axis = 0; axis < 3; axis++) {
        int64_t low = (int64_t)basis->origin.axis[axis] - ROUNDING;
        int64_t high = low + 2 * ROUNDING;
        for (int edge = 0; edge < 3; edge++) {
            int32_t length = basis->edges[edge].axis[axis];
            low += fixed_multiply(length, length < 0 ? part->high[edge] : part->low[edge], 16);
            high += fixed_multiply(length, length < 0 ? part->low[edge] : part->high[edge], 16);
        }
        box.low.axis[axis] = int_clamp(wide_saturate(low), -limit, limit);
        box.high.axis[axis] = int_clamp(wide_saturate(high), -limit, limit);
    }
    return box;
}
