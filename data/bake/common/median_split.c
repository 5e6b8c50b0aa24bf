#include "data/bake/common/median_split.h"

#include "data/bake/common/golden_ratio.h"
#include "data/base/assert.h"

Bounds bvh_items_bounds(const BvhItem *items, int count)
{
    Bounds bounds = bounds_empty();
    for (int i = 0; i < count; i++)
        bounds_join(&bounds, &items[i].bounds);
    return bounds;
}

static int widest_axis(const BvhItem *items, int count)
{
    Bounds middles = bounds_empty();
    for (int i = 0; i < count; i++)
        bounds_include(&middles, bounds_middle(&items[i].bounds));
    return bounds_longest_axis(&middles);
}

static bool precedes(const BvhItem *a, const BvhItem *b, int axis)
{
    double own = a->bounds.low.axis[axis] + a->bounds.high.axis[axis];
    double other = b->bounds.low.axis[axis] + b->bounds.high.axis[axis];
    return own != other ? own < other : a->index < b->index;
}

/* Hoare's quickselect. The pivots are scattered, since items often come already in some order. */
void median_split(BvhItem *items, int count, int first_count)
{
    ASSERT(first_count > 0 && first_count < count);
    int axis = widest_axis(items, count);
    uint32_t scatter = 0; /* a fraction of the range, with 32 fraction bits */
    for (int low = 0, high = count - 1; low < high;) {
        scatter += GOLDEN_RATIO_32;
        const BvhItem pivot = items[low + (int)((uint64_t)scatter * (high - low + 1) >> 32)];
        int up = low, down = high;
        while (up <= down) {
            while (precedes(&items[up], &pivot, axis))
                up++;
            while (precedes(&pivot, &items[down], axis))
                down--;
            if (up <= down) {
                BvhItem risen = items[up];
                items[up++] = items[down];
                items[down--] = risen;
            }
        }
        low = down < first_count ? up : low;
        high = first_count < up ? down : high;
    }
}
