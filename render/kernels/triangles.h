/* Drawing triangles into the depth buffer, for any kernel.
 *
 * A pixel belongs to a triangle if its centre is inside all three edges, or on a top or left one.
 * That is decided exactly, so triangles that share an edge paint each pixel once. A narrow triangle
 * tests a whole row against its edges at a time. A wide one solves its edges for each row's ends.
 */
#pragma once

#include "render/kernels/lanes.h"

enum { NARROW = 16, TALLEST_NARROW = 1024, WEIGHT_BITS = 24, TEXEL_SPREAD_BITS = 13 };

/* Texture coordinates become linear when they are multiplied by a nearness of their own scale. */
enum { RAMP_PERSPECTIVE = TRAIT_COUNT, RAMP_COUNT };

typedef struct Raster {
    const Coat *coat;
    uint32_t *nearness, *colours; /* at the rectangle's top left */
    int32_t pitch;
    const Corner *corners[3]; /* turning clockwise on the screen */
    Rect rect;
    Ramp ramps[RAMP_COUNT]; /* from the rectangle's top left */
    uint32_t base_nearness; /* is added to the ramp's, once that has lost its fraction bits */
    int nearness_bits;
    const uint8_t *texels; /* of the mip level */
    uint32_t first_texel[2], texel_masks[2];
    int mip, row_shift;
} Raster;

/* How much of corners 1 and 2 each pixel has: at the top left, and for each pixel across and down.
 */
typedef struct Weights {
    uint64_t of[2][3];
} Weights;

/* For all but large triangles, one reciprocal is exact enough to serve the four quotients. */
KERNEL_STEP int64_t over_area(int32_t length, int64_t area, int64_t inverse)
{
    return area < 1 << 22 ? length * inverse >> 16
                          : length * ((int64_t)MESH_SUBPIXEL << WEIGHT_BITS) / area;
}

KERNEL_STEP Weights weigh(const Raster *raster, int64_t area)
{
    const Corner *first = raster->corners[0];
    const int64_t x = raster->rect.left * MESH_SUBPIXEL - first->x;
    const int64_t y = raster->rect.top * MESH_SUBPIXEL - first->y;
    const int64_t inverse = ((int64_t)MESH_SUBPIXEL << (WEIGHT_BITS + 16)) / area;
    Weights weights;
    for (int i = 0; i < 2; i++) {
        const Corner *other = raster->corners[2 - i];
        int64_t across = over_area((i ? -1 : 1) * (other->y - first->y), area, inverse);
        int64_t down = over_area((i ? -1 : 1) * (first->x - other->x), area, inverse);
        weights.of[i][0] =
            (uint64_t)((int64_t)((uint64_t)across * (uint64_t)x + (uint64_t)down * (uint64_t)y) >>
                       MESH_SUBPIXEL_BITS);
        weights.of[i][1] = (uint64_t)across;
        weights.of[i][2] = (uint64_t)down;
    }
    return weights;
}

KERNEL_STEP Ramp ramp_between(const Weights *weights, int32_t first, int32_t second, int32_t third)
{
    uint32_t parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = (uint32_t)((weights->of[0][i] * (uint64_t)((int64_t)second - first) +
                               weights->of[1][i] * (uint64_t)((int64_t)third - first)) >>
                              WEIGHT_BITS);
    return (Ramp){(uint32_t)first + parts[0], {parts[1], parts[2]}};
}

/* The mip level is the one at which the triangle has about as many texels as pixels. */
KERNEL_STEP void map_texture(Raster *raster, const Weights *weights, int64_t area)
{
    const Texture *texture = raster->coat->texture;
    int32_t near[3];
    int32_t spread[2][3];
    for (int i = 0; i < 3; i++) {
        near[i] = raster->corners[i]->traits[TRAIT_NEARNESS];
        for (int axis = 0; axis < 2; axis++) {
            raster->first_texel[axis] = (uint32_t)raster->corners[0]->traits[TRAIT_ACROSS + axis];
            spread[axis][i] = (int32_t)((uint32_t)raster->corners[i]->traits[TRAIT_ACROSS + axis] -
                                        raster->first_texel[axis]);
        }
    }
    int spare = __builtin_clz((uint32_t)(near[0] | near[1] | near[2] | 1)) - 2;
    for (int i = 0; i < 3; i++)
        near[i] <<= spare;
    raster->ramps[RAMP_PERSPECTIVE] = ramp_between(weights, near[0], near[1], near[2]);
    for (int axis = 0; axis < 2; axis++)
        raster->ramps[TRAIT_ACROSS + axis] = ramp_between(
            weights, 0,
            fixed_multiply(spread[axis][1], near[1], TEXEL_SPREAD_BITS + MESH_TEXEL_BITS),
            fixed_multiply(spread[axis][2], near[2], TEXEL_SPREAD_BITS + MESH_TEXEL_BITS));

    int64_t texel_area = wide_abs(((int64_t)spread[0][1] * spread[1][2] >> 8) -
                                  ((int64_t)spread[0][2] * spread[1][1] >> 8));
    raster->mip = 0;
    while (raster->mip < MIP_COUNT - 1 && texel_area > area << (2 * raster->mip + 1))
        raster->mip++;
    raster->texels =
        raster->coat->texels + texture->first_texel + texture_mip_offset(texture, raster->mip);
    raster->texel_masks[0] = (texture->width >> raster->mip) - 1U;
    raster->texel_masks[1] = (texture->height >> raster->mip) - 1U;
    raster->row_shift = __builtin_ctz(texture->width) - raster->mip;
}

KERNEL_STEP Lanes fetch_texel(const Raster *raster, const Lanes *values)
{
    Divisor divisor = divisor_of(lanes_clamp(values[RAMP_PERSPECTIVE], 1 << 10, (1 << 30) - 1));
    Lanes at[2];
    for (int axis = 0; axis < 2; axis++) {
        Lanes spread = lanes_down(divide(values[TRAIT_ACROSS + axis], divisor),
                                  30 - TEXEL_SPREAD_BITS - MESH_TEXEL_BITS);
        at[axis] = (spread + raster->first_texel[axis]) >> (MESH_TEXEL_BITS + raster->mip) &
                   raster->texel_masks[axis];
    }
    return lanes_fetch(raster->texels, at[0] + (at[1] << raster->row_shift)) & 255;
}

KERNEL_STEP Lanes lanes_dot(const Lanes normal[3], Vector unit)
{
    return lanes_down(normal[0] * (uint32_t)unit.x + normal[1] * (uint32_t)unit.y +
                          normal[2] * (uint32_t)unit.z,
                      12);
}

/* Phong's method: the normal is interpolated, brought back to length 1 by a step of Newton's, and
 * lit. */
KERNEL_STEP void light_phong(const Coat *coat, const Lanes *values, Lanes *diffuse,
                             Lanes *highlight)
{
    Lanes normal[3];
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = lanes_down(values[TRAIT_NORMAL_X + axis], 12);
    Lanes stretch =
        ((3 << 24) - normal[0] * normal[0] - normal[1] * normal[1] - normal[2] * normal[2]) >> 13;
    Lanes cosine = lanes_down(lanes_dot(normal, coat->to_light) * stretch, 12);
    *diffuse = WRAPPED_LAMBERT(lanes_most(cosine + 4096, lanes_of(0))) - WRAPPED_LAMBERT(4096) +
               WRAPPED_LAMBERT(0);
    *highlight = lanes_least(
        lanes_most(lanes_down(lanes_dot(normal, coat->halfway) * stretch, 12), lanes_of(0)),
        lanes_of(4096));
    for (int i = 0; i < 5; i++)
        *highlight = *highlight * *highlight >> 12;
}

/* Draws the lanes whose `outside` is not negative. */
KERNEL_STEP void draw_lanes(const Raster *raster, int32_t pixel, const Lanes *values, Lanes outside,
                            bool textured, bool phong)
{
    const Lanes own =
        raster->base_nearness + lanes_down(values[TRAIT_NEARNESS], raster->nearness_bits);
    uint32_t *nearness = raster->nearness + pixel;
    uint32_t *colours = raster->colours + pixel;
    outside |= own - lanes_load(nearness);
    if ((textured || phong || LANE_COUNT == 1) && lanes_equal(outside >> 31, lanes_of(0)) == 0)
        return;
    Lanes albedo[3];
    Lanes texel = lanes_of(0);
    if (textured) {
        texel = fetch_texel(raster, values);
        outside |= CLEAR_TEXEL - 1 - texel;
        uint8_t texels[LANE_COUNT];
        lanes_store_bytes(texels, texel);
        lanes_colours(raster->coat->albedo, texels, albedo);
    }
    Lanes diffuse = lanes_of(0);
    Lanes highlight = lanes_of(0);
    if (phong)
        light_phong(raster->coat, values, &diffuse, &highlight);
    Lanes colour = lanes_of(MESH_PIXEL);
    for (int c = 0; c < 3; c++) {
        Lanes tint = values[TRAIT_RED + c] >> 14;
        Lanes lit = phong ? tint * diffuse >> 12 : tint;
        if (textured)
            lit = albedo[2 - c] * lanes_if_less(texel, lanes_of(raster->coat->first_glowing), lit,
                                                lanes_of(512)) >>
                  8;
        if (phong)
            lit = lanes_least(lit + (tint * highlight >> 12), lanes_of(1023));
        colour |= (lit & 1023) << (20 - 10 * c);
    }
    lanes_store_unless(nearness, own, outside);
    lanes_store_unless(colours, colour, outside);
}

KERNEL_STEP bool has_ramp(int ramp, bool textured, bool phong)
{
    return ramp <= TRAIT_BLUE ||
           (ramp >= TRAIT_NORMAL_X && ramp <= TRAIT_NORMAL_Z ? phong : textured);
}

/* How far inside an edge the rectangle's top left is, and how that changes by the pixel. */
typedef struct Inside {
    int64_t value;
    int32_t across, down;
} Inside;

KERNEL_STEP Inside inside_edge(const Raster *raster, int edge)
{
    const Corner *from = raster->corners[edge];
    const Corner *to = raster->corners[edge == 2 ? 0 : edge + 1];
    int32_t across = from->y - to->y;
    int32_t down = to->x - from->x;
    bool is_top_or_left = across > 0 || (across == 0 && down > 0);
    return (Inside){(int64_t)across * (raster->rect.left * MESH_SUBPIXEL - from->x) +
                        (int64_t)down * (raster->rect.top * MESH_SUBPIXEL - from->y) -
                        !is_top_or_left,
                    across * MESH_SUBPIXEL, down * MESH_SUBPIXEL};
}

KERNEL_STEP void draw_narrow(const Raster *raster, const Inside edges[3], bool textured, bool phong)
{
    const int32_t pitch = raster->pitch;
    for (int32_t x = 0; x < raster->rect.right - raster->rect.left; x += LANE_COUNT) {
        const Lanes across = lanes_counting() + (uint32_t)x;
        const Lanes past_end = (uint32_t)(raster->rect.right - raster->rect.left - 1) - across;
        Lanes inside[3];
        Lanes values[RAMP_COUNT];
        for (int i = 0; i < 3; i++)
            inside[i] = (uint32_t)edges[i].value + (uint32_t)edges[i].across * across;
        for (int i = 0; i < RAMP_COUNT; i++)
            if (has_ramp(i, textured, phong))
                values[i] = ramp_lanes(&raster->ramps[i], across, lanes_of(0));
        for (int32_t y = raster->rect.top; y < raster->rect.bottom; y++) {
            draw_lanes(raster, (y - raster->rect.top) * pitch + x, values,
                       inside[0] | inside[1] | inside[2] | past_end, textured, phong);
            for (int i = 0; i < 3; i++)
                inside[i] += (uint32_t)edges[i].down;
            for (int i = 0; i < RAMP_COUNT; i++)
                if (has_ramp(i, textured, phong))
                    values[i] += raster->ramps[i].step[1];
        }
    }
}

/* Narrows `*left` to `*right` - 1 to the pixels of a row that are inside an edge. */
KERNEL_STEP void solve_edge(const Inside *edge, int32_t *left, int32_t *right)
{
    if (edge->across < 0 && edge->value >= 0)
        *right = int_min(*right - 1, wide_saturate(wide_divide(edge->value, -edge->across))) + 1;
    else if (edge->across > 0 && edge->value < 0)
        *left = int_max(*left,
                        wide_saturate(wide_divide(edge->across - 1 - edge->value, edge->across)));
    else if (edge->value < 0)
        *right = 0;
}

KERNEL_STEP void draw_wide(const Raster *raster, Inside edges[3], bool textured, bool phong)
{
    for (int32_t row = 0; row < raster->rect.bottom - raster->rect.top; row++) {
        int32_t left = 0;
        int32_t right = raster->rect.right - raster->rect.left;
        for (int i = 0; i < 3; i++) {
            solve_edge(&edges[i], &left, &right);
            edges[i].value += edges[i].down;
        }
        const int32_t first = row * raster->pitch;
        Lanes values[RAMP_COUNT];
        for (int i = 0; i < RAMP_COUNT; i++)
            if (has_ramp(i, textured, phong))
                values[i] =
                    ramp_lanes(&raster->ramps[i], lanes_counting() + (uint32_t)left, lanes_of(row));
        for (int32_t x = left; x < right; x += LANE_COUNT) {
            draw_lanes(raster, first + x, values, (uint32_t)(right - 1 - x) - lanes_counting(),
                       textured, phong);
            for (int i = 0; i < RAMP_COUNT; i++)
                if (has_ramp(i, textured, phong))
                    values[i] += raster->ramps[i].step[0] * LANE_COUNT;
        }
    }
}

KERNEL_STEP void rasterise(const Coat *coat, const Corner *a, const Corner *b, const Corner *c,
                           bool textured, bool phong)
{
    int64_t area = corners_area(a, b, c);
    Rect whole = corners_rect(a, b, c);
    Raster raster;
    raster.coat = coat;
    raster.base_nearness = 0;
    raster.nearness_bits = 0;
    raster.corners[0] = a;
    raster.corners[1] = area > 0 ? b : c;
    raster.corners[2] = area > 0 ? c : b;
    raster.rect = rect_intersection(whole, coat->clip);
    if (area == 0 || rect_is_empty(raster.rect))
        return;
    raster.pitch = coat->depth->pitch;
    raster.nearness = coat->depth->nearness + raster.rect.top * raster.pitch + raster.rect.left;
    raster.colours = coat->depth->colours + raster.rect.top * raster.pitch + raster.rect.left;
    const Weights weights = weigh(&raster, wide_abs(area));
    for (int i = 0; i < TRAIT_COUNT; i++)
        if (has_ramp(i, false, phong))
            raster.ramps[i] = ramp_between(&weights, a->traits[i], raster.corners[1]->traits[i],
                                           raster.corners[2]->traits[i]);
    if (textured)
        map_texture(&raster, &weights, wide_abs(area));
    Inside edges[3] = {inside_edge(&raster, 0), inside_edge(&raster, 1), inside_edge(&raster, 2)};
    if (LANE_COUNT > 1 && whole.right - whole.left <= NARROW &&
        whole.bottom - whole.top <= TALLEST_NARROW)
        draw_narrow(&raster, edges, textured, phong);
    else
        draw_wide(&raster, edges, textured, phong);
}

static void draw_triangle(const Coat *coat, const Corner *a, const Corner *b, const Corner *c)
{
    if (coat->is_phong && coat->texture)
        rasterise(coat, a, b, c, true, true);
    else if (coat->is_phong)
        rasterise(coat, a, b, c, false, true);
    else if (coat->texture)
        rasterise(coat, a, b, c, true, false);
    else
        rasterise(coat, a, b, c, false, false);
}
