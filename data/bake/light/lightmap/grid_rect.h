/* Rectangles of a grid. */
#pragma once

#include "data/math/fixed.h"

/* All four edges are included. */
typedef struct Patch {
    int left, top, right, bottom;
} Patch;

static inline bool patch_is_empty(Patch patch)
{
    return patch.left > patch.right;
}

/* The smallest patch that holds every value above `floor`. */
static inline Patch patch_above(const float *values, int columns, int rows, float floor)
{
    Patch patch = {columns, rows, -1, -1};
    for (int row = 0; row < rows; row++, values += columns) {
        int left = 0, right = columns - 1;
        while (left < columns && values[left] <= floor)
            left++;
        if (left == columns)
            continue;
        while (values[right] <= floor)
            right--;
        patch = (Patch){int_min(patch.left, left), int_min(patch.top, row),
                        int_max(patch.right, right), row};
    }
    return patch;
}

/* Sets `index` to that of each item of a patch in turn, in a grid that is `columns` wide. */
#define FOR_EACH_IN_PATCH(index, patch, columns)                                   \
    for (int start = (patch).top * (columns); start <= (patch).bottom * (columns); \
         start += (columns))                                                       \
        for (int(index) = start + (patch).left; (index) <= start + (patch).right; (index)++)
