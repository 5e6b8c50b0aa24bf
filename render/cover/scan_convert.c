#include "render/cover/scan_convert.h"

enum { TO_FIXED16 = 1 << (16 - SUBPIXEL_BITS) };

/* Adds a vertical edge at `x`, from `row` up to `end_row`. Returns the next row. */
static inline int32_t add_vertical(EdgeChain *chain, int32_t row, int32_t end_row, int32_t x)
{
    if (end_row <= row)
        return row;
    chain->edges[chain->count++] = (ScanEdge){row, end_row, pixel_from(x) * FIXED16_ONE, 0};
    return end_row;
}

/* Adds the rows from `row` up to `end_row` of the edge that runs from `from` by `delta`. Returns
 * the next row. */
static inline int32_t add_sloping(EdgeChain *chain, int32_t row, int32_t end_row, ScreenVertex from,
                                  ScreenVertex delta)
{
    int32_t lead = (row << SUBPIXEL_BITS) - from.y;
    if (end_row <= row)
        return row;
    if (end_row == row + 1) /* the edge may be too flat for its slope to fit */
        return add_vertical(chain, row, end_row,
                            from.x + (int32_t)wide_divide((int64_t)delta.x * lead, delta.y));
    Fixed16 slope = (Fixed16)wide_divide((int64_t)delta.x * FIXED16_ONE, delta.y);
    Fixed16 x = from.x * TO_FIXED16 + fixed_multiply(slope, lead, SUBPIXEL_BITS) + FIXED16_ONE - 1;
    chain->edges[chain->count++] = (ScanEdge){row, end_row, x, slope};
    return end_row;
}

/* Walks down one side from the `top` vertex. `outward` is -1 for the left side and 1 for the right.
 * Each edge moves out by the margin, and up or down by it as it faces. Vertical edges fill the gaps
 * that this opens at corners. */
static inline void scan_side(const ScreenPolygon *polygon, int32_t top, int32_t outward,
                             EdgeChain *chain)
{
    const int32_t bottom_row = polygon->rect.bottom;
    const int32_t sideways = outward * polygon->margin;
    int32_t row = polygon->rect.top;
    int32_t at = top;
    chain->count = 0;
    for (int32_t edges = 0; edges < polygon->count && row < bottom_row; edges++) {
        ScreenVertex from = polygon->vertices[at];
        at -= outward;
        at = at < 0 ? polygon->count - 1 : at == polygon->count ? 0 : at;
        ScreenVertex delta = {polygon->vertices[at].x - from.x, polygon->vertices[at].y - from.y};
        from.x += sideways;
        from.y += delta.x * outward > 0 && delta.y >= 0 ? -polygon->margin : polygon->margin;
        row = add_vertical(chain, row, int_min(pixel_from(from.y), bottom_row), from.x);
        row =
            add_sloping(chain, row, int_min(pixel_from(from.y + delta.y), bottom_row), from, delta);
    }
    add_vertical(chain, row, bottom_row, polygon->vertices[at].x + sideways);
}

void scan_polygon(const ScreenPolygon *polygon, EdgeChain chains[2])
{
    int32_t top = 0;
    for (int32_t i = 1; i < polygon->count; i++)
        top = polygon->vertices[i].y < polygon->vertices[top].y ? i : top;
    scan_side(polygon, top, -1, &chains[0]);
    scan_side(polygon, top, 1, &chains[1]);
}
