/* The object-to-world transform of an instance of a mesh, at a given time. */
#pragma once

#include "data/level/level.h"

/* Concatenates the transforms of an instance and of all its parents, without the offset of a mover
 * that carries it. `milliseconds` turns an instance that spins, and `camera_yaw` a sprite. */
Matrix instance_to_world(const Level *level, const Instance *instance, uint32_t milliseconds,
                         Fixed16 camera_yaw);

/* Maps quantized vertex positions into another space: the low corner and three edges of a master's
 * bounding cube after a transform. A coordinate of 65536 is one edge from the origin. */
typedef struct MeshBasis {
    Vector origin, edges[3];
} MeshBasis;

MeshBasis mesh_basis_through(const Matrix *matrix, const Instance *instance);

/* Transforms a vertex's quantized position. */
static inline Vector mesh_basis_point(const MeshBasis *basis, Vector quantized)
{
    Vector point;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t sum = (uint32_t)basis->origin.axis[axis]; /* it wraps, as in the kernels */
        for (int edge = 0; edge < 3; edge++)
            sum +=
                (uint32_t)fixed_multiply(basis->edges[edge].axis[axis], quantized.axis[edge], 16);
        point.axis[axis] = (int32_t)sum;
    }
    return point;
}

/* The transformed bounds of a part, with room for rounding. */
Box mesh_basis_box(const MeshBasis *basis, const MeshPart *part);
