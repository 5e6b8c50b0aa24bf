/* Passes between the frame and the depth buffer, for any kernel: filling in the world's depth, and
 * resolving the meshes' colours into pixels. */
#pragma once

#include "render/kernels/lanes.h"

static void fill_depth(const DepthBuffer *depth, const Gradient *inverse_z, int32_t x, int32_t y,
                       const Tile *tile)
{
    const DepthBuffer buffer = *depth; /* a copy that no pixel can alias */
    for (int32_t left = 0; left < TILE_WIDTH; left += LANE_COUNT) {
        const Lanes column = lanes_iota() + (uint32_t)left;
        Lanes value = gradient_lanes(inverse_z, column + (uint32_t)x, lanes_splat(y));
        for (int32_t row = 0; row < BAND_HEIGHT; row++, value += inverse_z->step[1]) {
            int32_t pixel = (y + row) * buffer.pitch + x + left;
            Lanes outside = lanes_splat(~tile->rows[row]) << (31 - column);
            lanes_store_unless(buffer.inverse_z + pixel, lanes_max(value, lanes_splat(0)), outside);
            lanes_store_unless(buffer.colours + pixel, lanes_splat(0), outside);
        }
    }
}

enum { TILE_VECTORS = TILE_WIDTH * BAND_HEIGHT / LANE_COUNT };

/* The vectors of a tile that show any mesh. Each step of resolving them is a pass of its own, since
 * a CPU overlaps short passes well, and looks bytes up faster one by one than by a gather. */
typedef struct ResolveList {
    int32_t count;
    struct {
        uint8_t row, left;
    } positions[TILE_VECTORS];
    uint32_t indices[TILE_VECTORS][LANE_COUNT];
    uint8_t found[TILE_VECTORS][LANE_COUNT];
} ResolveList;

KERNEL_STEP Lanes load_listed(const ResolveList *list, int32_t i, const uint32_t *tile,
                              int32_t pitch)
{
    return lanes_load(tile + list->positions[i].row * pitch + list->positions[i].left);
}

KERNEL_STEP void look_up_listed(ResolveList *list, const uint8_t *table)
{
    for (int32_t i = 0, count = list->count; i < count; i++) {
#pragma GCC unroll 16
        for (int lane = 0; lane < LANE_COUNT; lane++)
            list->found[i][lane] = table[list->indices[i][lane]];
    }
}

/* The index in the fog table for a 1/z of the depth buffer. */
KERNEL_STEP Lanes fog_step(const ResolveJob *resolve, Lanes inverse_z, int shift)
{
    enum { Z_BITS = 4, TO_Z = INVERSE_BITS - INVERSE_Z_SCALE_BITS + 16 - Z_BITS };
    enum { FARTHEST = 1 << 15 }; /* the least 1/z whose z fits in a word */
    Divisor divisor = divisor_of(lanes_clamp(inverse_z, FARTHEST, DIVISOR_MOST));
    Lanes clip_z = divisor.reciprocal << divisor.shift >> TO_Z; /* with Z_BITS fraction bits */
    Lanes depth = lanes_multiply_16(clip_z << (16 - RESOLVE_SCALE_BITS - Z_BITS),
                                    lanes_splat(resolve->depth_scale));
    return lanes_min(depth >> shift, lanes_splat(FOG_STEPS - 1));
}

/* Fogs and dithers a vector of mesh colours, and gives their indices in the colour cube. */
KERNEL_STEP Lanes cube_lanes(const ResolveJob *resolve, Lanes colour, const uint8_t *amounts,
                             uint32_t row, uint32_t left)
{
    const uint32_t fog[3] = {resolve->fog_colour.red, resolve->fog_colour.green,
                             resolve->fog_colour.blue};
    const Lanes dither = ((lanes_iota() + left + row) & 1) * 8 + (row & 1) * 4 - 6;
    Lanes index = lanes_splat(0);
    for (int c = 0; c < 3; c++) {
        Lanes value = colour >> tint_shift(c) & TINT_MASK;
        if (resolve->fog) {
            value = lanes_min(value, lanes_splat(2 * 255));
            value += lanes_shift_right((2 * fog[c] - value) * lanes_load_bytes(amounts),
                                       __builtin_ctz(FADE_FULL));
        }
        index = (index << CUBE_BITS) +
                lanes_clamp(lanes_shift_right(value + dither, TINT_PLAIN_BITS - CUBE_BITS), 0,
                            (1 << CUBE_BITS) - 1);
    }
    return index;
}

static void resolve_tile(const ResolveJob *shared_resolve, uint8_t *pixels, int32_t pitch,
                         int32_t x, int32_t y)
{
    const ResolveJob resolve = *shared_resolve; /* a copy that no pixel can alias */
    const int32_t own_pitch = resolve.depth->pitch;
    const uint32_t *colours = resolve.depth->colours + y * own_pitch + x;
    const uint32_t *inverse_z = resolve.depth->inverse_z + y * own_pitch + x;
    ResolveList list;
    int32_t count = 0;
    for (int32_t row = 0; row < BAND_HEIGHT; row++) {
        for (int32_t left = 0; left < TILE_WIDTH; left += LANE_COUNT) {
            list.positions[count].row = (uint8_t)row;
            list.positions[count].left = (uint8_t)left;
            count += lanes_equal(lanes_load(colours + row * own_pitch + left), lanes_splat(0)) !=
                     (1U << LANE_COUNT) - 1;
        }
    }
    list.count = count;
    if (resolve.fog) {
        const int shift = resolve.fog->shift;
        for (int32_t i = 0; i < count; i++)
            lanes_store(list.indices[i],
                        fog_step(&resolve, load_listed(&list, i, inverse_z, own_pitch), shift));
        look_up_listed(&list, resolve.fog->amounts);
    }
    for (int32_t i = 0; i < count; i++)
        lanes_store(list.indices[i],
                    cube_lanes(&resolve, load_listed(&list, i, colours, own_pitch), list.found[i],
                               list.positions[i].row, list.positions[i].left));
    look_up_listed(&list, resolve.cube);
    for (int32_t i = 0; i < count; i++) {
        uint8_t *to = pixels + list.positions[i].row * pitch + list.positions[i].left;
        lanes_store_bytes(to,
                          lanes_if_less(load_listed(&list, i, colours, own_pitch), lanes_splat(0),
                                        lanes_load_bytes(list.found[i]), lanes_load_bytes(to)));
    }
}
