/* Rectangles of a lightmap's grid of samples. */
#pragma once

#include "data/math/fixed.h"

/* Columns and rows, with all four edges included. */
typedef struct GridRect {
    int left, top, right, bottom;
} GridRect;

static inline bool grid_rect_is_empty(GridRect rect)
{
    return rect.left > rect.right;
}

/* The smallest rectangle that holds every value above `floor`. */
static inline GridRect grid_rect_above(const float *values, int columns, int rows, float floor)
{
    GridRect rect = {columns, rows, -1, -1};
    for (int row = 0; row < rows; row++, values += columns) {
        int left = 0, right = columns - 1;
        while (left < columns && values[left] <= floor)
            left++;
        if (left == columns)
            continue;
        while (values[right] <= floor)
            right--;
        rect = (GridRect){int_min(rect.left, left), int_min(rect.top, row),
                          int_max(rect.right, right), row};
    }
    return rect;
}

/* Sets `index` to that of each item of a rectangle in turn, in a grid that is `columns` wide. */
#define FOR_EACH_IN_RECT(index, rect, columns)                                   \
    for (int start = (rect).top * (columns); start <= (rect).bottom * (columns); \
         start += (columns))                                                     \
        for (int(index) = start + (rect).left; (index) <= start + (rect).right; (index)++)
