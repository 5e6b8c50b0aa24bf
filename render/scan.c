#include "render/scan.h"

enum { TO_FIXED16 = 1 << (16 - SUBPIXEL_BITS) };

/* Adds rows up to `end_row`, all at `x`. Returns the next row. */
static inline int32_t add_upright(Chain *chain, int32_t row, int32_t end_row, int32_t x)
{
    if (end_row <= row)
        return row;
    chain->edges[chain->count++] = (Edge){row, end_row, pixel_from(x) * FIXED16_ONE, 0};
    return end_row;
}

/* Adds rows up to `end_row`, along the edge that leaves `from` by `span`. */
static inline int32_t add_sloping(Chain *chain, int32_t row, int32_t end_row, Dot from, Dot span)
{
    int32_t lead = (row << SUBPIXEL_BITS) - from.y;
    if (end_row <= row)
        return row;
    if (end_row == row + 1) /* it may be too flat to have a slope */
        return add_upright(chain, row, end_row,
                           from.x + (int32_t)wide_divide((int64_t)span.x * lead, span.y));
    Fixed16 slope = (Fixed16)wide_divide((int64_t)span.x * FIXED16_ONE, span.y);
    Fixed16 x = from.x * TO_FIXED16 + fixed_multiply(slope, lead, SUBPIXEL_BITS) + FIXED16_ONE - 1;
    chain->edges[chain->count++] = (Edge){row, end_row, x, slope};
    return end_row;
}

/* `outward` is -1 for the left side and 1 for the right. Each edge moves out by the margin, and up
 * or down by it as it faces. Uprights fill the gaps that this opens at corners. */
static inline void scan_side(const Shape *shape, int32_t top, int32_t outward, Chain *chain)
{
    const int32_t bottom_row = shape->rect.bottom;
    const int32_t sideways = outward * shape->margin;
    int32_t row = shape->rect.top;
    int32_t at = top;
    chain->count = 0;
    for (int32_t edges = 0; edges < shape->count && row < bottom_row; edges++) {
        Dot from = shape->dots[at];
        at -= outward;
        at = at < 0 ? shape->count - 1 : at == shape->count ? 0 : at;
        Dot span = {shape->dots[at].x - from.x, shape->dots[at].y - from.y};
        from.x += sideways;
        from.y += span.x * outward > 0 && span.y >= 0 ? -shape->margin : shape->margin;
        row = add_upright(chain, row, int_min(pixel_from(from.y), bottom_row), from.x);
        row = add_sloping(chain, row, int_min(pixel_from(from.y + span.y), bottom_row), from, span);
    }
    add_upright(chain, row, bottom_row, shape->dots[at].x + sideways);
}

void scan_shape(const Shape *shape, Chain chains[2])
{
    int32_t top = 0;
    for (int32_t i = 1; i < shape->count; i++)
        top = shape->dots[i].y < shape->dots[top].y ? i : top;
    scan_side(shape, top, -1, &chains[0]);
    scan_side(shape, top, 1, &chains[1]);
}
