/* Culling and setting up many small triangles at once, one in each lane, for any kernel. Most
 * triangles cover a few pixels, so this costs more than drawing them. All fits in 32 bits because
 * they are small; the others are handed on one by one. */
#pragma once

#include "render/kernels/triangles.h"

enum {
    BROOD_SIZE = 64,
    SMALL_WIDTH = NARROW,
    SMALL_HEIGHT = 2 * BAND_HEIGHT,
    SLOPE_BITS = 8, /* the fraction of a 10-bit trait as it is interpolated */
};

#define BROOD_LIST(name) _Alignas(64) uint32_t name[BROOD_SIZE]

/* Some triangles' corners, gathered from their vertices. */
typedef struct Brood {
    BROOD_LIST(x[3]);
    BROOD_LIST(y[3]);
    BROOD_LIST(nearness[3]);
    BROOD_LIST(tint[3]);
} Brood;

/* One triangle in each lane. */
typedef struct Outlines {
    Lanes x[3], y[3];
    Lanes area;                     /* as corners_area() */
    Lanes left, top, right, bottom; /* as corners_rect() */
} Outlines;

KERNEL_STEP Lanes first_pixel(Lanes subpixel)
{
    return lanes_down(subpixel + (MESH_SUBPIXEL - 1), MESH_SUBPIXEL_BITS);
}

KERNEL_STEP Outlines outlines_at(const Brood *brood, int32_t first)
{
    Outlines lanes;
    const Lanes *x = lanes.x, *y = lanes.y;
    for (int i = 0; i < 3; i++) {
        lanes.x[i] = lanes_load(&brood->x[i][first]);
        lanes.y[i] = lanes_load(&brood->y[i][first]);
    }
    lanes.area = (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]);
    lanes.left = first_pixel(lanes_least(x[0], lanes_least(x[1], x[2])));
    lanes.top = first_pixel(lanes_least(y[0], lanes_least(y[1], y[2])));
    lanes.right = first_pixel(lanes_most(x[0], lanes_most(x[1], x[2])));
    lanes.bottom = first_pixel(lanes_most(y[0], lanes_most(y[1], y[2])));
    return lanes;
}

/* Negative where a triangle is larger than that. */
KERNEL_STEP Lanes room_within(const Outlines *lanes, uint32_t width, uint32_t height)
{
    return (width - (lanes->right - lanes->left)) | (height - (lanes->bottom - lanes->top));
}

/* Returns a negative number where nothing is left. */
KERNEL_STEP Lanes trim_outlines(Outlines *lanes, Rect rect)
{
    lanes->left = lanes_most(lanes->left, lanes_of(rect.left));
    lanes->top = lanes_most(lanes->top, lanes_of(rect.top));
    lanes->right = lanes_least(lanes->right, lanes_of(rect.right));
    lanes->bottom = lanes_least(lanes->bottom, lanes_of(rect.bottom));
    return (lanes->right - lanes->left - 1) | (lanes->bottom - lanes->top - 1);
}

/* The last vector is filled up with copies of the last triangle. */
KERNEL_STEP int32_t in_whole_vectors(int32_t count)
{
    return (count + LANE_COUNT - 1) & -LANE_COUNT;
}

KERNEL_STEP Lanes bin_lanes(const Binning *binning, Outlines lanes, Lanes outcodes, Lanes bounds[4])
{
    enum { LARGEST = 1024 }; /* so that the area fits */
    const Lanes zero = lanes_of(0);
    const Lanes is_hard = room_within(&lanes, LARGEST, LARGEST) | (0 - (outcodes & NEEDS_CLIPPING));
    const Lanes is_hidden =
        trim_outlines(&lanes, binning->bound) | lanes.area * (uint32_t)binning->front;
    const Lanes sides[4] = {0 - lanes.left, 0 - lanes.top, lanes.right, lanes.bottom};
    for (int i = 0; i < 4; i++)
        bounds[i] =
            lanes_if_less(is_hard | is_hidden, zero, bounds[i], lanes_most(bounds[i], sides[i]));
    const Lanes first = (lanes.top >> BAND_HEIGHT_BITS) - (uint32_t)binning->first_band;
    const Lanes last = ((lanes.bottom - 1) >> BAND_HEIGHT_BITS) - (uint32_t)binning->first_band;
    Lanes run = lanes_if_less(last - first, lanes_of(2), first + last, lanes_of(binning->tall_run));
    run = lanes_if_less(is_hidden, zero, lanes_of(RUN_CULLED), run);
    return lanes_if_less(is_hard, zero, lanes_of(RUN_UNKNOWN), run);
}

static Rect bin_triangles(const Binning *shared_binning, const Triangle *triangles, int32_t count,
                          uint32_t *runs)
{
    const Binning binning = *shared_binning;
    Lanes bounds[4]; /* left and top are negated, so that the greatest of each is wanted */
    for (int i = 0; i < 4; i++)
        bounds[i] = lanes_of((uint32_t)-FRAME_SIZE_LIMIT);
    for (int32_t first = 0; first < count; first += BROOD_SIZE) {
        const int32_t size = in_whole_vectors(int_min(count - first, BROOD_SIZE));
        Brood brood;
        BROOD_LIST(outcodes) = {0};
        for (int32_t i = 0; i < size; i++) {
            const uint16_t *corners = triangles[int_min(first + i, count - 1)].corner;
            for (int corner = 0; corner < 3; corner++) {
                brood.x[corner][i] = binning.vertices.x[corners[corner]];
                brood.y[corner][i] = binning.vertices.y[corners[corner]];
                outcodes[i] |= binning.vertices.outcodes[corners[corner]];
            }
        }
        for (int32_t i = 0; i < size; i += LANE_COUNT)
            lanes_store(runs + first + i, bin_lanes(&binning, outlines_at(&brood, i),
                                                    lanes_load(outcodes + i), bounds));
    }
    int32_t sides[4];
    for (int i = 0; i < 4; i++)
        sides[i] = lanes_greatest(bounds[i]);
    return (Rect){-sides[0], -sides[1], sides[2], sides[3]};
}

typedef struct RampLists {
    BROOD_LIST(origin);
    BROOD_LIST(step[2]);
} RampLists;

/* What a Raster needs, for each of a brood. */
typedef struct Rasters {
    BROOD_LIST(pixel); /* the rectangle's top left, in the depth buffer */
    BROOD_LIST(width);
    BROOD_LIST(height); /* 0 if it has no pixel, and negative if it is not small */
    BROOD_LIST(nearness_bits);
    RampLists edges[3], traits[TRAIT_BLUE + 1];
} Rasters;

KERNEL_STEP void store_ramps(RampLists *lists, int32_t first, Lanes origin, const Lanes step[2],
                             int bits)
{
    lanes_store(&lists->origin[first], origin << bits);
    for (int i = 0; i < 2; i++)
        lanes_store(&lists->step[i][first], step[i] << bits);
}

/* `turn` is all ones where a triangle turns anticlockwise. */
KERNEL_STEP Lanes as_clockwise(Lanes number, Lanes turn)
{
    return (number ^ turn) - turn;
}

/* As inside_edge(). */
KERNEL_STEP void set_edges(Rasters *rasters, int32_t first, const Outlines *lanes, Lanes turn)
{
    for (int from = 2, to = 0; to < 3; from = to++) {
        const Lanes across = as_clockwise(lanes->y[from] - lanes->y[to], turn);
        const Lanes down = as_clockwise(lanes->x[to] - lanes->x[from], turn);
        const Lanes is_bottom_or_right = (across * 1024 + down - 1) >> 31;
        store_ramps(&rasters->edges[to], first,
                    across * (lanes->left * MESH_SUBPIXEL - lanes->x[from]) +
                        down * (lanes->top * MESH_SUBPIXEL - lanes->y[from]) - is_bottom_or_right,
                    (Lanes[]){across * MESH_SUBPIXEL, down * MESH_SUBPIXEL}, 0);
    }
}

/* What the slopes of all traits share. */
typedef struct Slant {
    Lanes weights[2][2]; /* by axis: those of corners 1 and 2, times the area */
    Lanes offset[2];     /* from corner 0 to the rectangle's top left */
    Divisor area;
} Slant;

KERNEL_STEP Slant slant_of(const Outlines *lanes, Lanes turn)
{
    const Lanes *x = lanes->x, *y = lanes->y;
    return (Slant){
        {{as_clockwise(y[2] - y[0], turn), as_clockwise(y[0] - y[1], turn)},
         {as_clockwise(x[0] - x[2], turn), as_clockwise(x[1] - x[0], turn)}},
        {lanes->left * MESH_SUBPIXEL - x[0], lanes->top * MESH_SUBPIXEL - y[0]},
        divisor_of(lanes_clamp(as_clockwise(lanes->area, turn), 4, (1 << 18) - 1) << 12)};
}

/* `start` is at corner 0, with SLOPE_BITS. The rises to the other two fit in 10 bits. A sliver's
 * ramp may wrap outside it, so nothing that has been summed is shifted down. */
KERNEL_STEP void set_trait(RampLists *lists, int32_t first, const Slant *slant, Lanes start,
                           Lanes rise_1, Lanes rise_2, int more_bits)
{
    Lanes step[2];
    for (int i = 0; i < 2; i++) {
        const Lanes rise = rise_1 * slant->weights[i][0] + rise_2 * slant->weights[i][1];
        step[i] = (Lanes)((SignedLanes)lanes_scale(rise << 10, slant->area.reciprocal) >>
                          (SignedLanes)(24 - SLOPE_BITS - slant->area.spare));
        start += step[i] * lanes_down(slant->offset[i], MESH_SUBPIXEL_BITS) +
                 lanes_down(step[i], MESH_SUBPIXEL_BITS) * (slant->offset[i] & (MESH_SUBPIXEL - 1));
    }
    store_ramps(lists, first, start, step, more_bits);
}

/* The rises of nearness are cut to their top bits. */
KERNEL_STEP void set_nearness(Rasters *rasters, int32_t first, const Brood *brood,
                              const Slant *slant)
{
    enum { MORE_BITS = 13 };
    SignedLanes rises[2];
    Lanes largest = lanes_of(1 << 10);
    for (int i = 0; i < 2; i++) {
        const Lanes rise =
            lanes_load(&brood->nearness[i + 1][first]) - lanes_load(&brood->nearness[0][first]);
        largest = lanes_most(largest, lanes_most(rise, 0 - rise));
        rises[i] = (SignedLanes)rise;
    }
    const Lanes cut = 22 - lanes_spare_bits(largest);
    lanes_store(&rasters->nearness_bits[first], SLOPE_BITS + MORE_BITS - cut);
    set_trait(&rasters->traits[TRAIT_NEARNESS], first, slant, lanes_of(0),
              (Lanes)(rises[0] >> (SignedLanes)cut), (Lanes)(rises[1] >> (SignedLanes)cut),
              MORE_BITS);
}

KERNEL_STEP void set_rasters(Rasters *rasters, int32_t first, const Brood *brood, const Coat *coat)
{
    const Lanes zero = lanes_of(0);
    Outlines lanes = outlines_at(brood, first);
    const Lanes room = room_within(&lanes, SMALL_WIDTH, SMALL_HEIGHT);
    const Lanes turn = lanes_down(lanes.area, 31);
    const Lanes is_empty = trim_outlines(&lanes, coat->clip) | (as_clockwise(lanes.area, turn) - 1);
    lanes_store(&rasters->pixel[first], lanes.top * (uint32_t)coat->depth->pitch + lanes.left);
    lanes_store(&rasters->width[first], lanes.right - lanes.left);
    lanes_store(&rasters->height[first],
                lanes_if_less(room, zero, room,
                              lanes_if_less(is_empty, zero, zero, lanes.bottom - lanes.top)));
    set_edges(rasters, first, &lanes, turn);
    const Slant slant = slant_of(&lanes, turn);
    set_nearness(rasters, first, brood, &slant);
    for (int c = 0; c < 3; c++) {
        Lanes tints[3];
        for (int corner = 0; corner < 3; corner++)
            tints[corner] = lanes_load(&brood->tint[corner][first]) >> (20 - 10 * c) & 1023;
        set_trait(&rasters->traits[TRAIT_RED + c], first, &slant,
                  (2 * tints[0] + 1) << (SLOPE_BITS - 1), tints[1] - tints[0], tints[2] - tints[0],
                  14 - SLOPE_BITS);
    }
}

KERNEL_STEP void draw_small(const Coat *coat, const Depth *depth, const Brood *brood,
                            const Rasters *rasters, int32_t i)
{
    Raster raster = {coat,
                     depth->nearness + rasters->pixel[i],
                     depth->colours + rasters->pixel[i],
                     depth->pitch,
                     .rect = {0, 0, (int32_t)rasters->width[i], (int32_t)rasters->height[i]},
                     .base_nearness = brood->nearness[0][i],
                     .nearness_bits = (int)rasters->nearness_bits[i]};
    for (int trait = 0; trait <= TRAIT_BLUE; trait++) {
        const RampLists *lists = &rasters->traits[trait];
        raster.ramps[trait] = (Ramp){lists->origin[i], {lists->step[0][i], lists->step[1][i]}};
    }
    Inside edges[3];
    for (int edge = 0; edge < 3; edge++) {
        const RampLists *lists = &rasters->edges[edge];
        edges[edge] = (Inside){(int32_t)lists->origin[i], (int32_t)lists->step[0][i],
                               (int32_t)lists->step[1][i]};
    }
    if (LANE_COUNT == 1)
        draw_wide(&raster, edges, false, false);
    else
        draw_narrow(&raster, edges, false, false);
}

static void draw_larger(const Coat *coat, const MeshVertices *vertices, const Triangle *triangle)
{
    Corner corners[3];
    for (int corner = 0; corner < 3; corner++)
        corner_begin(&corners[corner], vertices, triangle->corner[corner]);
    rasterise(coat, &corners[0], &corners[1], &corners[2], false, false);
}

static void draw_plain_triangles(const Coat *coat, const MeshVertices *shared_vertices,
                                 const Triangle *triangles, const uint16_t *chosen, int32_t count)
{
    const MeshVertices vertices = *shared_vertices;
    const Depth depth = *coat->depth;
    for (; count > 0; count -= BROOD_SIZE, chosen += BROOD_SIZE) {
        const int32_t size = int_min(count, BROOD_SIZE);
        Brood brood;
        for (int32_t i = 0; i < in_whole_vectors(size); i++) {
            const uint16_t *corners = triangles[chosen[int_min(i, size - 1)]].corner;
            for (int corner = 0; corner < 3; corner++) {
                const uint32_t vertex = corners[corner];
                brood.x[corner][i] = vertices.x[vertex];
                brood.y[corner][i] = vertices.y[vertex];
                brood.nearness[corner][i] = vertices.nearness[vertex];
                brood.tint[corner][i] = vertices.tints[vertex];
            }
        }
        Rasters rasters;
        for (int32_t i = 0; i < size; i += LANE_COUNT)
            set_rasters(&rasters, i, &brood, coat);
        for (int32_t i = 0; i < size; i++) {
            if ((int32_t)rasters.height[i] < 0)
                draw_larger(coat, &vertices, &triangles[chosen[i]]);
            else
                draw_small(coat, &depth, &brood, &rasters, i);
        }
    }
}
