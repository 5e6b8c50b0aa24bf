/* Back-face culling, binning and set-up for many small triangles at once, one in each lane, for any
 * kernel. Most triangles cover a few pixels, so these steps cost more than drawing them. The
 * arithmetic fits in 32 bits because they are small; larger ones are handed on one by one. */
#pragma once

#include "render/kernels/triangles.h"

enum {
    TRIANGLE_BATCH_SIZE = 64,
    SMALL_WIDTH = NARROW_WIDTH,
    SMALL_HEIGHT = 2 * BAND_HEIGHT,
    SLOPE_BITS = 8, /* the fraction bits of an attribute of TINT_BITS, while it is set up */
};

#define BATCH_LIST(name) _Alignas(64) uint32_t name[TRIANGLE_BATCH_SIZE]

/* The corners of a batch of triangles, gathered from their vertices. */
typedef struct TriangleBatch {
    BATCH_LIST(x[3]);
    BATCH_LIST(y[3]);
    BATCH_LIST(inverse_z[3]);
    BATCH_LIST(tint[3]);
} TriangleBatch;

/* One triangle in each lane. */
typedef struct TriangleLanes {
    Lanes x[3], y[3];
    Lanes area;                     /* as corners_area() gives it */
    Lanes left, top, right, bottom; /* as corners_rect() gives them */
} TriangleLanes;

KERNEL_STEP Lanes first_pixel(Lanes subpixel)
{
    return lanes_shift_right(subpixel + (MESH_SUBPIXEL - 1), MESH_SUBPIXEL_BITS);
}

KERNEL_STEP TriangleLanes triangles_at(const TriangleBatch *batch, int32_t first)
{
    TriangleLanes lanes;
    const Lanes *x = lanes.x, *y = lanes.y;
    for (int i = 0; i < 3; i++) {
        lanes.x[i] = lanes_load(&batch->x[i][first]);
        lanes.y[i] = lanes_load(&batch->y[i][first]);
    }
    lanes.area = (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]);
    lanes.left = first_pixel(lanes_min(x[0], lanes_min(x[1], x[2])));
    lanes.top = first_pixel(lanes_min(y[0], lanes_min(y[1], y[2])));
    lanes.right = first_pixel(lanes_max(x[0], lanes_max(x[1], x[2])));
    lanes.bottom = first_pixel(lanes_max(y[0], lanes_max(y[1], y[2])));
    return lanes;
}

/* Negative in the lanes whose triangle is larger than `width` by `height` pixels. */
KERNEL_STEP Lanes room_within(const TriangleLanes *lanes, uint32_t width, uint32_t height)
{
    return (width - (lanes->right - lanes->left)) | (height - (lanes->bottom - lanes->top));
}

/* Trims each triangle's bounds to `rect`. Returns a negative number where nothing is left. */
KERNEL_STEP Lanes trim_rects(TriangleLanes *lanes, Rect rect)
{
    lanes->left = lanes_max(lanes->left, lanes_splat(rect.left));
    lanes->top = lanes_max(lanes->top, lanes_splat(rect.top));
    lanes->right = lanes_min(lanes->right, lanes_splat(rect.right));
    lanes->bottom = lanes_min(lanes->bottom, lanes_splat(rect.bottom));
    return (lanes->right - lanes->left - 1) | (lanes->bottom - lanes->top - 1);
}

/* Rounds a count up to whole vectors. Callers pad the last with copies of the last triangle. */
KERNEL_STEP int32_t in_whole_vectors(int32_t count)
{
    return (count + LANE_COUNT - 1) & -LANE_COUNT;
}

/* Gives each triangle's bin, and grows `bounds` round those that have one. A back face is one whose
 * area has the other sign than the binning's `front`. */
KERNEL_STEP Lanes bin_lanes(const BinningJob *binning, TriangleLanes lanes, Lanes outcodes,
                            Lanes bounds[4])
{
    enum { LARGEST = 1024 }; /* pixels a side, so that the area fits in 32 bits */
    const Lanes zero = lanes_splat(0);
    const Lanes needs_slow_path =
        room_within(&lanes, LARGEST, LARGEST) | (0 - (outcodes & NEEDS_CLIPPING));
    const Lanes is_hidden =
        trim_rects(&lanes, binning->bound) | lanes.area * (uint32_t)binning->front;
    const Lanes sides[4] = {0 - lanes.left, 0 - lanes.top, lanes.right, lanes.bottom};
    for (int i = 0; i < 4; i++)
        bounds[i] = lanes_if_less(needs_slow_path | is_hidden, zero, bounds[i],
                                  lanes_max(bounds[i], sides[i]));
    const Lanes first = (lanes.top >> BAND_HEIGHT_BITS) - (uint32_t)binning->first_band;
    const Lanes last = ((lanes.bottom - 1) >> BAND_HEIGHT_BITS) - (uint32_t)binning->first_band;
    Lanes bin =
        lanes_if_less(last - first, lanes_splat(2), first + last, lanes_splat(binning->tall_bin));
    bin = lanes_if_less(is_hidden, zero, lanes_splat(BIN_CULLED), bin);
    return lanes_if_less(needs_slow_path, zero, lanes_splat(BIN_UNKNOWN), bin);
}

static Rect bin_triangles(const BinningJob *shared_binning, const Triangle *triangles,
                          int32_t count, uint32_t *bins)
{
    const BinningJob binning = *shared_binning;
    Lanes bounds[4]; /* left and top are negated, so that the greatest of each is wanted */
    for (int i = 0; i < 4; i++)
        bounds[i] = lanes_splat((uint32_t)-FRAME_SIZE_LIMIT);
    for (int32_t first = 0; first < count; first += TRIANGLE_BATCH_SIZE) {
        const int32_t size = in_whole_vectors(int_min(count - first, TRIANGLE_BATCH_SIZE));
        TriangleBatch batch;
        BATCH_LIST(outcodes) = {0};
        for (int32_t i = 0; i < size; i++) {
            const uint16_t *corners = triangles[int_min(first + i, count - 1)].corner;
            for (int corner = 0; corner < 3; corner++) {
                batch.x[corner][i] = binning.vertices.x[corners[corner]];
                batch.y[corner][i] = binning.vertices.y[corners[corner]];
                outcodes[i] |= binning.vertices.outcodes[corners[corner]];
            }
        }
        for (int32_t i = 0; i < size; i += LANE_COUNT)
            lanes_store(bins + first + i, bin_lanes(&binning, triangles_at(&batch, i),
                                                    lanes_load(outcodes + i), bounds));
    }
    int32_t sides[4];
    for (int i = 0; i < 4; i++)
        sides[i] = lanes_reduce_max(bounds[i]);
    return (Rect){-sides[0], -sides[1], sides[2], sides[3]};
}

typedef struct GradientLists {
    BATCH_LIST(origin);
    BATCH_LIST(step[2]);
} GradientLists;

/* What a TriangleSetup needs, for each triangle of a batch. */
typedef struct BatchSetup {
    BATCH_LIST(pixel); /* the rectangle's top left, in the depth buffer */
    BATCH_LIST(width);
    BATCH_LIST(height); /* 0 if it has no pixel, and negative if it is not small */
    BATCH_LIST(inverse_z_bits);
    GradientLists edges[3], attributes[ATTRIBUTE_BLUE + 1];
} BatchSetup;

KERNEL_STEP void store_gradients(GradientLists *lists, int32_t first, Lanes origin,
                                 const Lanes step[2], int bits)
{
    lanes_store(&lists->origin[first], origin << bits);
    for (int i = 0; i < 2; i++)
        lanes_store(&lists->step[i][first], step[i] << bits);
}

/* Negates `number` in the lanes where `is_anticlockwise` is all ones. */
KERNEL_STEP Lanes as_clockwise(Lanes number, Lanes is_anticlockwise)
{
    return (number ^ is_anticlockwise) - is_anticlockwise;
}

/* Sets up the edge functions, as edge_function() does. */
KERNEL_STEP void set_edges(BatchSetup *setups, int32_t first, const TriangleLanes *lanes,
                           Lanes is_anticlockwise)
{
    for (int from = 2, to = 0; to < 3; from = to++) {
        const Lanes step_x = as_clockwise(lanes->y[from] - lanes->y[to], is_anticlockwise);
        const Lanes step_y = as_clockwise(lanes->x[to] - lanes->x[from], is_anticlockwise);
        /* step_x decides, unless it is 0. */
        _Static_assert(SMALL_WIDTH * MESH_SUBPIXEL < 1024, "step_y never outweighs step_x");
        const Lanes is_bottom_or_right = (step_x * 1024 + step_y - 1) >> 31;
        store_gradients(&setups->edges[to], first,
                        step_x * (lanes->left * MESH_SUBPIXEL - lanes->x[from]) +
                            step_y * (lanes->top * MESH_SUBPIXEL - lanes->y[from]) -
                            is_bottom_or_right,
                        (Lanes[]){step_x * MESH_SUBPIXEL, step_y * MESH_SUBPIXEL}, 0);
    }
}

/* What the gradients of all a triangle's attributes share. */
typedef struct GradientBasis {
    Lanes weights[2][2]; /* by axis: the barycentric steps of corners 1 and 2, times the area */
    Lanes offset[2];     /* from corner 0 to the rectangle's top left */
    Divisor area;        /* shifted left by AREA_SHIFT */
} GradientBasis;

enum { AREA_SHIFT = 12, RISE_SHIFT = 10 };

KERNEL_STEP GradientBasis basis_of(const TriangleLanes *lanes, Lanes is_anticlockwise)
{
    const Lanes *x = lanes->x, *y = lanes->y;
    return (GradientBasis){
        {{as_clockwise(y[2] - y[0], is_anticlockwise), as_clockwise(y[0] - y[1], is_anticlockwise)},
         {as_clockwise(x[0] - x[2], is_anticlockwise),
          as_clockwise(x[1] - x[0], is_anticlockwise)}},
        {lanes->left * MESH_SUBPIXEL - x[0], lanes->top * MESH_SUBPIXEL - y[0]},
        divisor_of(
            lanes_clamp(as_clockwise(lanes->area, is_anticlockwise), 4, DIVISOR_MOST >> AREA_SHIFT)
            << AREA_SHIFT)};
}

/* Sets up an attribute's gradient, with SLOPE_BITS + `more_bits` fraction bits. `start` is its
 * value at corner 0, with SLOPE_BITS. The rises to the other two corners fit in TINT_BITS. A
 * sliver's gradient may wrap outside the triangle, so no sum is ever shifted right. */
KERNEL_STEP void set_attribute(GradientLists *lists, int32_t first, const GradientBasis *basis,
                               Lanes start, Lanes rise_1, Lanes rise_2, int more_bits)
{
    enum { TO_SLOPE = RISE_SHIFT + QUOTIENT_BITS - AREA_SHIFT - MESH_SUBPIXEL_BITS - SLOPE_BITS };
    Lanes step[2];
    for (int i = 0; i < 2; i++) {
        const Lanes rise = rise_1 * basis->weights[i][0] + rise_2 * basis->weights[i][1];
        step[i] =
            (Lanes)((SignedLanes)lanes_multiply_16(rise << RISE_SHIFT, basis->area.reciprocal) >>
                    (SignedLanes)(TO_SLOPE - basis->area.shift));
        start += step[i] * lanes_shift_right(basis->offset[i], MESH_SUBPIXEL_BITS) +
                 lanes_shift_right(step[i], MESH_SUBPIXEL_BITS) *
                     (basis->offset[i] & (MESH_SUBPIXEL - 1));
    }
    store_gradients(lists, first, start, step, more_bits);
}

/* Sets up the gradient of 1/z. Its rises are cut to their top RISE_BITS, to fit set_attribute(). */
KERNEL_STEP void set_inverse_z(BatchSetup *setups, int32_t first, const TriangleBatch *batch,
                               const GradientBasis *basis)
{
    enum { RISE_BITS = TINT_BITS - 1, MORE_BITS = 13 };
    SignedLanes rises[2];
    Lanes largest = lanes_splat(DIVISOR_LEAST);
    for (int i = 0; i < 2; i++) {
        const Lanes rise =
            lanes_load(&batch->inverse_z[i + 1][first]) - lanes_load(&batch->inverse_z[0][first]);
        largest = lanes_max(largest, lanes_max(rise, 0 - rise));
        rises[i] = (SignedLanes)rise;
    }
    const Lanes cut = DIVISOR_BITS + 1 - RISE_BITS - lanes_normalising_shift(largest);
    lanes_store(&setups->inverse_z_bits[first], SLOPE_BITS + MORE_BITS - cut);
    set_attribute(&setups->attributes[ATTRIBUTE_INVERSE_Z], first, basis, lanes_splat(0),
                  (Lanes)(rises[0] >> (SignedLanes)cut), (Lanes)(rises[1] >> (SignedLanes)cut),
                  MORE_BITS);
}

KERNEL_STEP void set_up_batch(BatchSetup *setups, int32_t first, const TriangleBatch *batch,
                              const MeshMaterial *material)
{
    const Lanes zero = lanes_splat(0);
    TriangleLanes lanes = triangles_at(batch, first);
    const Lanes room = room_within(&lanes, SMALL_WIDTH, SMALL_HEIGHT);
    const Lanes is_anticlockwise = lanes_shift_right(lanes.area, 31);
    const Lanes is_empty =
        trim_rects(&lanes, material->clip) | (as_clockwise(lanes.area, is_anticlockwise) - 1);
    lanes_store(&setups->pixel[first], lanes.top * (uint32_t)material->depth->pitch + lanes.left);
    lanes_store(&setups->width[first], lanes.right - lanes.left);
    lanes_store(&setups->height[first],
                lanes_if_less(room, zero, room,
                              lanes_if_less(is_empty, zero, zero, lanes.bottom - lanes.top)));
    set_edges(setups, first, &lanes, is_anticlockwise);
    const GradientBasis basis = basis_of(&lanes, is_anticlockwise);
    set_inverse_z(setups, first, batch, &basis);
    for (int c = 0; c < 3; c++) {
        Lanes tints[3];
        for (int corner = 0; corner < 3; corner++)
            tints[corner] = lanes_load(&batch->tint[corner][first]) >> tint_shift(c) & TINT_MASK;
        set_attribute(&setups->attributes[ATTRIBUTE_RED + c], first, &basis,
                      (2 * tints[0] + 1) << (SLOPE_BITS - 1), tints[1] - tints[0],
                      tints[2] - tints[0], TINT_FRACTION_BITS - SLOPE_BITS);
    }
}

KERNEL_STEP void draw_small(const MeshMaterial *material, const DepthBuffer *depth,
                            const TriangleBatch *batch, const BatchSetup *setups, int32_t i)
{
    TriangleSetup setup = {material,
                           depth->inverse_z + setups->pixel[i],
                           depth->colours + setups->pixel[i],
                           depth->pitch,
                           .rect = {0, 0, (int32_t)setups->width[i], (int32_t)setups->height[i]},
                           .base_inverse_z = batch->inverse_z[0][i],
                           .inverse_z_bits = (int)setups->inverse_z_bits[i]};
    for (int attribute = 0; attribute <= ATTRIBUTE_BLUE; attribute++) {
        const GradientLists *lists = &setups->attributes[attribute];
        setup.gradients[attribute] =
            (Gradient){lists->origin[i], {lists->step[0][i], lists->step[1][i]}};
    }
    EdgeFunction edges[3];
    for (int edge = 0; edge < 3; edge++) {
        const GradientLists *lists = &setups->edges[edge];
        edges[edge] = (EdgeFunction){(int32_t)lists->origin[i], (int32_t)lists->step[0][i],
                                     (int32_t)lists->step[1][i]};
    }
    if (LANE_COUNT == 1)
        draw_wide(&setup, edges, false, false);
    else
        draw_narrow(&setup, edges, false, false);
}

static void draw_larger(const MeshMaterial *material, const MeshVertices *vertices,
                        const Triangle *triangle)
{
    RasterVertex corners[3];
    for (int corner = 0; corner < 3; corner++)
        corner_begin(&corners[corner], vertices, triangle->corner[corner]);
    rasterise(material, &corners[0], &corners[1], &corners[2], false, false);
}

static void draw_plain_triangles(const MeshMaterial *material, const MeshVertices *shared_vertices,
                                 const Triangle *triangles, const uint16_t *chosen, int32_t count)
{
    const MeshVertices vertices = *shared_vertices;
    const DepthBuffer depth = *material->depth;
    for (; count > 0; count -= TRIANGLE_BATCH_SIZE, chosen += TRIANGLE_BATCH_SIZE) {
        const int32_t size = int_min(count, TRIANGLE_BATCH_SIZE);
        TriangleBatch batch;
        for (int32_t i = 0; i < in_whole_vectors(size); i++) {
            const uint16_t *corners = triangles[chosen[int_min(i, size - 1)]].corner;
            for (int corner = 0; corner < 3; corner++) {
                const uint32_t vertex = corners[corner];
                batch.x[corner][i] = vertices.x[vertex];
                batch.y[corner][i] = vertices.y[vertex];
                batch.inverse_z[corner][i] = vertices.inverse_z[vertex];
                batch.tint[corner][i] = vertices.tints[vertex];
            }
        }
        BatchSetup setups;
        for (int32_t i = 0; i < size; i += LANE_COUNT)
            set_up_batch(&setups, i, &batch, material);
        for (int32_t i = 0; i < size; i++) {
            if ((int32_t)setups.height[i] < 0)
                draw_larger(material, &vertices, &triangles[chosen[i]]);
            else
                draw_small(material, &depth, &batch, &setups, i);
        }
    }
}
