/* The triangle rasteriser, which draws meshes into the depth buffer, for any kernel.
 *
 * It keeps the top-left rule: a pixel belongs to a triangle if its centre is inside all three
 * edges, or on a top or left one. That is decided exactly, so triangles that share an edge paint
 * each pixel once. A narrow triangle tests a whole row against its edge functions at a time. A wide
 * one solves them for the ends of each row. */
#pragma once

#include "render/kernels/lanes.h"

enum {
    NARROW_WIDTH = 16, /* pixels; in a narrow triangle, edge functions fit in 32 bits */
    NARROW_HEIGHT = 1024,
    BARYCENTRIC_BITS = 24, /* the fraction bits of a barycentric coordinate */
    TEXEL_DELTA_BITS = 13, /* a triangle spans fewer than 1 << this texels */
};

/* A triangle has a gradient for each attribute, and one more for perspective-correct texturing: a
 * 1/z on a scale of its own, which u and v are multiplied by. */
enum { GRADIENT_PERSPECTIVE = ATTRIBUTE_COUNT, GRADIENT_COUNT };

/* A triangle that is set up for rasterising. */
typedef struct TriangleSetup {
    const MeshMaterial *material;
    uint32_t *inverse_z, *colours; /* at the rectangle's top left */
    int32_t pitch;
    const RasterVertex *corners[3];     /* turning clockwise on the screen */
    Rect rect;                          /* its bounds, within the material's scissor rectangle */
    Gradient gradients[GRADIENT_COUNT]; /* counted from the rectangle's top left */

    /* A pixel's 1/z is `base_inverse_z`, plus its gradient shifted right by `inverse_z_bits`. */
    uint32_t base_inverse_z;
    int inverse_z_bits;

    const uint8_t *texels;   /* of the mip level */
    uint32_t first_texel[2]; /* u and v at corner 0, which the gradients count from */
    uint32_t texel_masks[2];
    int mip, row_shift;
} TriangleSetup;

/* The barycentric coordinates of corners 1 and 2: at the rectangle's top left, and their change for
 * each pixel to the right and each pixel down. */
typedef struct Barycentrics {
    uint64_t of[2][3];
} Barycentrics;

enum { INVERSE_AREA_BITS = 16, LARGE_AREA = 1 << 22 };

/* For all but large triangles, one reciprocal is exact enough to serve the four quotients. */
KERNEL_STEP int64_t over_area(int32_t length, int64_t area, int64_t inverse)
{
    return area < LARGE_AREA ? length * inverse >> INVERSE_AREA_BITS
                             : length * ((int64_t)MESH_SUBPIXEL << BARYCENTRIC_BITS) / area;
}

KERNEL_STEP Barycentrics find_barycentrics(const TriangleSetup *setup, int64_t area)
{
    const RasterVertex *first = setup->corners[0];
    const int64_t x = setup->rect.left * MESH_SUBPIXEL - first->x;
    const int64_t y = setup->rect.top * MESH_SUBPIXEL - first->y;
    const int64_t inverse =
        ((int64_t)MESH_SUBPIXEL << (BARYCENTRIC_BITS + INVERSE_AREA_BITS)) / area;
    Barycentrics weights;
    for (int i = 0; i < 2; i++) {
        const RasterVertex *other = setup->corners[2 - i];
        int64_t step_x = over_area((i ? -1 : 1) * (other->y - first->y), area, inverse);
        int64_t step_y = over_area((i ? -1 : 1) * (first->x - other->x), area, inverse);
        weights.of[i][0] =
            (uint64_t)((int64_t)((uint64_t)step_x * (uint64_t)x + (uint64_t)step_y * (uint64_t)y) >>
                       MESH_SUBPIXEL_BITS);
        weights.of[i][1] = (uint64_t)step_x;
        weights.of[i][2] = (uint64_t)step_y;
    }
    return weights;
}

KERNEL_STEP Gradient gradient_between(const Barycentrics *weights, int32_t first, int32_t second,
                                      int32_t third)
{
    uint32_t parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = (uint32_t)((weights->of[0][i] * (uint64_t)((int64_t)second - first) +
                               weights->of[1][i] * (uint64_t)((int64_t)third - first)) >>
                              BARYCENTRIC_BITS);
    return (Gradient){(uint32_t)first + parts[0], {parts[1], parts[2]}};
}

/* Sets up the gradients of u/z and v/z, and chooses the mip level at which the triangle has about
 * as many texels as pixels. */
KERNEL_STEP void map_texture(TriangleSetup *setup, const Barycentrics *weights, int64_t area)
{
    const Texture *texture = setup->material->texture;
    int32_t inverse_z[3];
    int32_t delta[2][3];
    for (int i = 0; i < 3; i++) {
        inverse_z[i] = setup->corners[i]->attributes[ATTRIBUTE_INVERSE_Z];
        for (int axis = 0; axis < 2; axis++) {
            setup->first_texel[axis] = (uint32_t)setup->corners[0]->attributes[ATTRIBUTE_U + axis];
            delta[axis][i] = (int32_t)((uint32_t)setup->corners[i]->attributes[ATTRIBUTE_U + axis] -
                                       setup->first_texel[axis]);
        }
    }
    int shift = __builtin_clz((uint32_t)(inverse_z[0] | inverse_z[1] | inverse_z[2] | 1)) - 2;
    for (int i = 0; i < 3; i++)
        inverse_z[i] <<= shift;
    setup->gradients[GRADIENT_PERSPECTIVE] =
        gradient_between(weights, inverse_z[0], inverse_z[1], inverse_z[2]);
    for (int axis = 0; axis < 2; axis++)
        setup->gradients[ATTRIBUTE_U + axis] = gradient_between(
            weights, 0,
            fixed_multiply(delta[axis][1], inverse_z[1], TEXEL_DELTA_BITS + MESH_TEXEL_BITS),
            fixed_multiply(delta[axis][2], inverse_z[2], TEXEL_DELTA_BITS + MESH_TEXEL_BITS));

    enum { TO_SUBPIXELS = 2 * (MESH_TEXEL_BITS - MESH_SUBPIXEL_BITS) }; /* the scale of `area` */
    int64_t texel_area = wide_abs(((int64_t)delta[0][1] * delta[1][2] >> TO_SUBPIXELS) -
                                  ((int64_t)delta[0][2] * delta[1][1] >> TO_SUBPIXELS));
    setup->mip = 0;
    while (setup->mip < MIP_COUNT - 1 && texel_area > area << (2 * setup->mip + 1))
        setup->mip++;
    setup->texels =
        setup->material->texels + texture->first_texel + texture_mip_offset(texture, setup->mip);
    setup->texel_masks[0] = (texture->width >> setup->mip) - 1U;
    setup->texel_masks[1] = (texture->height >> setup->mip) - 1U;
    setup->row_shift = __builtin_ctz(texture->width) - setup->mip;
}

KERNEL_STEP Lanes fetch_texel(const TriangleSetup *setup, const Lanes *values)
{
    Divisor divisor =
        divisor_of(lanes_clamp(values[GRADIENT_PERSPECTIVE], DIVISOR_LEAST, DIVISOR_MOST));
    Lanes at[2];
    for (int axis = 0; axis < 2; axis++) {
        Lanes delta = lanes_shift_right(divide(values[ATTRIBUTE_U + axis], divisor),
                                        QUOTIENT_BITS - TEXEL_DELTA_BITS - MESH_TEXEL_BITS);
        at[axis] = (delta + setup->first_texel[axis]) >> (MESH_TEXEL_BITS + setup->mip) &
                   setup->texel_masks[axis];
    }
    return lanes_gather(setup->texels, at[0] + (at[1] << setup->row_shift)) & 255;
}

KERNEL_STEP Lanes lanes_dot(const Lanes normal[3], Vector unit)
{
    return lanes_shift_right(normal[0] * (uint32_t)unit.x + normal[1] * (uint32_t)unit.y +
                                 normal[2] * (uint32_t)unit.z,
                             DIRECTION_BITS);
}

/* Phong shading: the interpolated normal is renormalised by one step of Newton's method, and lit.
 * The highlight is Blinn's, to the power of 32. */
KERNEL_STEP void light_phong(const MeshMaterial *material, const Lanes *values, Lanes *diffuse,
                             Lanes *highlight)
{
    Lanes normal[3];
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = lanes_shift_right(values[ATTRIBUTE_NORMAL_X + axis], DIRECTION_BITS);
    Lanes inverse_length = ((3 << 2 * DIRECTION_BITS) - normal[0] * normal[0] -
                            normal[1] * normal[1] - normal[2] * normal[2]) >>
                           (DIRECTION_BITS + 1);
    Lanes cosine =
        lanes_shift_right(lanes_dot(normal, material->to_light) * inverse_length, DIRECTION_BITS);
    *diffuse = WRAPPED_LAMBERT(lanes_max(cosine + DIRECTION_ONE, lanes_splat(0))) -
               WRAPPED_LAMBERT(DIRECTION_ONE) + WRAPPED_LAMBERT(0);
    *highlight =
        lanes_min(lanes_max(lanes_shift_right(lanes_dot(normal, material->halfway) * inverse_length,
                                              DIRECTION_BITS),
                            lanes_splat(0)),
                  lanes_splat(DIRECTION_ONE));
    for (int i = 0; i < 5; i++)
        *highlight = *highlight * *highlight >> DIRECTION_BITS;
}

/* Depth-tests and shades one vector of pixels, leaving out the lanes whose `outside` is
 * negative. */
KERNEL_STEP void draw_lanes(const TriangleSetup *setup, int32_t pixel, const Lanes *values,
                            Lanes outside, bool textured, bool phong)
{
    const Lanes own = setup->base_inverse_z +
                      lanes_shift_right(values[ATTRIBUTE_INVERSE_Z], setup->inverse_z_bits);
    uint32_t *inverse_z = setup->inverse_z + pixel;
    uint32_t *colours = setup->colours + pixel;
    outside |= own - lanes_load(inverse_z);
    if ((textured || phong || LANE_COUNT == 1) && lanes_equal(outside >> 31, lanes_splat(0)) == 0)
        return;
    Lanes albedo[3];
    Lanes texel = lanes_splat(0);
    if (textured) {
        texel = fetch_texel(setup, values);
        outside |= CLEAR_TEXEL - 1 - texel;
        uint8_t texels[LANE_COUNT];
        lanes_store_bytes(texels, texel);
        lanes_colours(setup->material->albedo, texels, albedo);
    }
    Lanes diffuse = lanes_splat(0);
    Lanes highlight = lanes_splat(0);
    if (phong)
        light_phong(setup->material, values, &diffuse, &highlight);
    Lanes colour = lanes_splat(MESH_PIXEL);
    for (int c = 0; c < 3; c++) {
        Lanes tint = values[ATTRIBUTE_RED + c] >> TINT_FRACTION_BITS;
        Lanes lit = phong ? tint * diffuse >> DIRECTION_BITS : tint;
        if (textured)
            lit = albedo[2 - c] * lanes_if_less(texel, lanes_splat(setup->material->first_glowing),
                                                lit, lanes_splat(TINT_PLAIN)) >>
                  8;
        if (phong)
            lit = lanes_min(lit + (tint * highlight >> DIRECTION_BITS), lanes_splat(TINT_MASK));
        colour |= (lit & TINT_MASK) << tint_shift(c);
    }
    lanes_store_unless(inverse_z, own, outside);
    lanes_store_unless(colours, colour, outside);
}

KERNEL_STEP bool has_gradient(int gradient, bool textured, bool phong)
{
    return gradient <= ATTRIBUTE_BLUE ||
           (gradient >= ATTRIBUTE_NORMAL_X && gradient <= ATTRIBUTE_NORMAL_Z ? phong : textured);
}

/* An edge function, which is not negative inside the edge: its value at the rectangle's top left,
 * and its change for each pixel. */
typedef struct EdgeFunction {
    int64_t value;
    int32_t step_x, step_y;
} EdgeFunction;

KERNEL_STEP EdgeFunction edge_function(const TriangleSetup *setup, int edge)
{
    const RasterVertex *from = setup->corners[edge];
    const RasterVertex *to = setup->corners[edge == 2 ? 0 : edge + 1];
    int32_t step_x = from->y - to->y;
    int32_t step_y = to->x - from->x;
    bool is_top_or_left = step_x > 0 || (step_x == 0 && step_y > 0);
    return (EdgeFunction){(int64_t)step_x * (setup->rect.left * MESH_SUBPIXEL - from->x) +
                              (int64_t)step_y * (setup->rect.top * MESH_SUBPIXEL - from->y) -
                              !is_top_or_left,
                          step_x * MESH_SUBPIXEL, step_y * MESH_SUBPIXEL};
}

KERNEL_STEP void draw_narrow(const TriangleSetup *setup, const EdgeFunction edges[3], bool textured,
                             bool phong)
{
    const int32_t pitch = setup->pitch;
    for (int32_t x = 0; x < setup->rect.right - setup->rect.left; x += LANE_COUNT) {
        const Lanes step_x = lanes_iota() + (uint32_t)x;
        const Lanes past_end = (uint32_t)(setup->rect.right - setup->rect.left - 1) - step_x;
        Lanes inside[3];
        Lanes values[GRADIENT_COUNT];
        for (int i = 0; i < 3; i++)
            inside[i] = (uint32_t)edges[i].value + (uint32_t)edges[i].step_x * step_x;
        for (int i = 0; i < GRADIENT_COUNT; i++)
            if (has_gradient(i, textured, phong))
                values[i] = gradient_lanes(&setup->gradients[i], step_x, lanes_splat(0));
        for (int32_t y = setup->rect.top; y < setup->rect.bottom; y++) {
            draw_lanes(setup, (y - setup->rect.top) * pitch + x, values,
                       inside[0] | inside[1] | inside[2] | past_end, textured, phong);
            for (int i = 0; i < 3; i++)
                inside[i] += (uint32_t)edges[i].step_y;
            for (int i = 0; i < GRADIENT_COUNT; i++)
                if (has_gradient(i, textured, phong))
                    values[i] += setup->gradients[i].step[1];
        }
    }
}

/* Narrows `*left` to `*right` - 1 to the pixels of a row that are inside an edge. */
KERNEL_STEP void solve_edge(const EdgeFunction *edge, int32_t *left, int32_t *right)
{
    if (edge->step_x < 0 && edge->value >= 0)
        *right = int_min(*right - 1, wide_saturate(wide_divide(edge->value, -edge->step_x))) + 1;
    else if (edge->step_x > 0 && edge->value < 0)
        *left = int_max(*left,
                        wide_saturate(wide_divide(edge->step_x - 1 - edge->value, edge->step_x)));
    else if (edge->value < 0)
        *right = 0;
}

KERNEL_STEP void draw_wide(const TriangleSetup *setup, EdgeFunction edges[3], bool textured,
                           bool phong)
{
    for (int32_t row = 0; row < setup->rect.bottom - setup->rect.top; row++) {
        int32_t left = 0;
        int32_t right = setup->rect.right - setup->rect.left;
        for (int i = 0; i < 3; i++) {
            solve_edge(&edges[i], &left, &right);
            edges[i].value += edges[i].step_y;
        }
        const int32_t first = row * setup->pitch;
        Lanes values[GRADIENT_COUNT];
        for (int i = 0; i < GRADIENT_COUNT; i++)
            if (has_gradient(i, textured, phong))
                values[i] = gradient_lanes(&setup->gradients[i], lanes_iota() + (uint32_t)left,
                                           lanes_splat(row));
        for (int32_t x = left; x < right; x += LANE_COUNT) {
            draw_lanes(setup, first + x, values, (uint32_t)(right - 1 - x) - lanes_iota(), textured,
                       phong);
            for (int i = 0; i < GRADIENT_COUNT; i++)
                if (has_gradient(i, textured, phong))
                    values[i] += setup->gradients[i].step[0] * LANE_COUNT;
        }
    }
}

KERNEL_STEP void rasterise(const MeshMaterial *material, const RasterVertex *a,
                           const RasterVertex *b, const RasterVertex *c, bool textured, bool phong)
{
    int64_t area = corners_area(a, b, c);
    Rect whole = corners_rect(a, b, c);
    TriangleSetup setup;
    setup.material = material;
    setup.base_inverse_z = 0;
    setup.inverse_z_bits = 0;
    setup.corners[0] = a;
    setup.corners[1] = area > 0 ? b : c;
    setup.corners[2] = area > 0 ? c : b;
    setup.rect = rect_intersection(whole, material->clip);
    if (area == 0 || rect_is_empty(setup.rect))
        return;
    setup.pitch = material->depth->pitch;
    setup.inverse_z = material->depth->inverse_z + setup.rect.top * setup.pitch + setup.rect.left;
    setup.colours = material->depth->colours + setup.rect.top * setup.pitch + setup.rect.left;
    const Barycentrics weights = find_barycentrics(&setup, wide_abs(area));
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        if (has_gradient(i, false, phong))
            setup.gradients[i] =
                gradient_between(&weights, a->attributes[i], setup.corners[1]->attributes[i],
                                 setup.corners[2]->attributes[i]);
    if (textured)
        map_texture(&setup, &weights, wide_abs(area));
    EdgeFunction edges[3] = {edge_function(&setup, 0), edge_function(&setup, 1),
                             edge_function(&setup, 2)};
    if (LANE_COUNT > 1 && whole.right - whole.left <= NARROW_WIDTH &&
        whole.bottom - whole.top <= NARROW_HEIGHT)
        draw_narrow(&setup, edges, textured, phong);
    else
        draw_wide(&setup, edges, textured, phong);
}

static void draw_triangle(const MeshMaterial *material, const RasterVertex *a,
                          const RasterVertex *b, const RasterVertex *c)
{
    if (material->is_phong && material->texture)
        rasterise(material, a, b, c, true, true);
    else if (material->is_phong)
        rasterise(material, a, b, c, false, true);
    else if (material->texture)
        rasterise(material, a, b, c, true, false);
    else
        rasterise(material, a, b, c, false, false);
}
