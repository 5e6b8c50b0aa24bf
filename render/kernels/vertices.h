/* Transforming and lighting a mesh's vertices, for any kernel. */
#pragma once

#include "render/kernels/lanes.h"

KERNEL_STEP Lanes lanes_bit_if_less(Lanes a, Lanes b, uint32_t bit)
{
    return lanes_if_less(a, b, lanes_splat(bit), lanes_splat(0));
}

/* Takes quantized positions to clip space, finds their outcodes, and projects them. */
static void transform_vertices(const MeshBasis *clip, Rect screen, const uint32_t *words,
                               int32_t row_size, int32_t count, const MeshVertices *out)
{
    enum { RATIO_BITS = QUOTIENT_BITS - 2 }; /* x / z may be 2, at the edge of the guard band */
    enum { TO_SUBPIXELS = RATIO_BITS - 16 + 1 - MESH_SUBPIXEL_BITS }; /* and to half the size */
    const MeshBasis basis = *clip;
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        Lanes xy = lanes_load(words + VERTEX_XY * row_size + i);
        const Lanes quantized[3] = {xy & 0xFFFF, xy >> 16,
                                    lanes_load(words + VERTEX_Z * row_size + i) & 0xFFFF};
        Lanes point[3];
        for (int axis = 0; axis < 3; axis++) {
            point[axis] = lanes_splat(basis.origin.axis[axis]);
            for (int edge = 0; edge < 3; edge++)
                point[axis] +=
                    lanes_multiply_16(lanes_splat(basis.edges[edge].axis[axis]), quantized[edge]);
        }
        Lanes outcode =
            lanes_bit_if_less(point[2], lanes_splat(NEAR_PLANE), OFF_NEAR | NEEDS_CLIPPING);
        Lanes z = lanes_clamp(point[2], NEAR_PLANE, DIVISOR_MOST);
        Divisor divisor = divisor_of(z);
        for (int axis = 0; axis < 2; axis++) {
            Lanes offset = point[axis];
            outcode |= lanes_bit_if_less(point[2], offset, 1U << 2 * axis) |
                       lanes_bit_if_less(offset, 0 - point[2], 2U << 2 * axis) |
                       lanes_bit_if_less(z, lanes_max(offset, 0 - offset) >> 1, NEEDS_CLIPPING);
            uint32_t size = (uint32_t)(axis ? screen.bottom : screen.right);
            Lanes ratio = divide(lanes_shift_right(offset, QUOTIENT_BITS - RATIO_BITS), divisor);
            lanes_store((axis ? out->y : out->x) + i,
                        lanes_shift_right(lanes_multiply_16(ratio, lanes_splat(size)) +
                                              (1 << (TO_SUBPIXELS - 1)),
                                          TO_SUBPIXELS) +
                            (size - 1) * (MESH_SUBPIXEL / 2));
        }
        lanes_store(out->inverse_z + i,
                    divisor.reciprocal << divisor.shift >> (INVERSE_BITS - INVERSE_Z_SCALE_BITS));
        lanes_store(out->outcodes + i, outcode);
    }
}

/* A vertex takes the ambient cube's shade on each axis, weighted by the square of its normal's
 * component along that axis. */
static void light_vertices(const NormalMatrix *normal_matrix, const AmbientCube *ambient,
                           const uint32_t *normals, const uint32_t *colours, int32_t count,
                           uint32_t *tints)
{
    enum {
        TO_DIRECTION = NORMAL_MATRIX_BITS + 7 - DIRECTION_BITS, /* a signed byte has 7 bits */
        SHARE_BITS = 12, /* the fraction bits of a square over the sum of the squares */
    };
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        Lanes packed = lanes_load(normals + i);
        Lanes normal[3];
        Lanes squares[3];
        for (int axis = 0; axis < 3; axis++) {
            normal[axis] = lanes_splat(0);
            for (int own = 0; own < 3; own++)
                normal[axis] += lanes_shift_right(packed << (24 - 8 * own), 24) *
                                (uint32_t)normal_matrix->rows[axis].axis[own];
            squares[axis] = lanes_shift_right(normal[axis], TO_DIRECTION) *
                            lanes_shift_right(normal[axis], TO_DIRECTION);
        }
        Divisor sum = divisor_of(squares[0] + squares[1] + squares[2] + DIVISOR_LEAST);
        for (int axis = 0; axis < 3; axis++)
            squares[axis] = (squares[axis] << sum.shift >> RECIPROCAL_BITS) * sum.reciprocal >>
                            (QUOTIENT_BITS - SHARE_BITS);

        Lanes colour = lanes_load(colours + i);
        Lanes tint = lanes_splat(0);
        for (int c = 0; c < 3; c++) {
            Lanes shade = lanes_splat(0);
            for (size_t axis = 0; axis < 3; axis++)
                shade +=
                    squares[axis] * lanes_if_less(normal[axis], lanes_splat(0),
                                                  lanes_splat(ambient->shades[2 * axis + 1][c]),
                                                  lanes_splat(ambient->shades[2 * axis][c]));
            tint = tint << TINT_BITS |
                   shade * (colour >> (16 - 8 * c) & 255) >> (SHARE_BITS + TINT_PRODUCT_SHIFT);
        }
        lanes_store(tints + i, tint);
    }
}
