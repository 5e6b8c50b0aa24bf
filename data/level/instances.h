/* Where an instance of a mesh stands at a moment: its object-to-world transform. */
#pragma once

#include "data/level/level.h"

/* Through all its parents, but without the offset of a mover that carries it. `milliseconds` turns
 * an instance that spins, and `camera_yaw` a sprite. */
Matrix instance_to_world(const Level *level, const Instance *instance, uint32_t milliseconds,
                         Fixed16 camera_yaw);

/* A master's cube after a transform. A quantized position of 65536 on an axis is one edge from the
 * origin. */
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

/* The bounds of a part, with room for rounding. */
Box mesh_basis_box(const MeshBasis *basis, const MeshPart *part);
