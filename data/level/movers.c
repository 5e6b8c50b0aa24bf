#include "data/level/level.h"

uint32_t mover_bends_before(const Level *level, const Mover *mover, Fixed16 openness)
{
    uint32_t low = 0, high = mover->bend_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (level->bends[mover->first_bend + middle].openness < openness)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Vector mover_offset(const Level *level, const Mover *mover, Fixed16 openness)
{
    if (mover->bend_count == 0)
        return vector_scale(mover->travel, openness, 16);
    const Bend *bends = &level->bends[mover->first_bend];
    uint32_t passed = mover_bends_before(level, mover, openness);
    Bend from = passed ? bends[passed - 1] : (Bend){0};
    Bend to = passed < mover->bend_count ? bends[passed] : (Bend){mover->travel, FIXED16_ONE, 0};
    if (openness == to.openness)
        return to.offset;
    Fixed30 portion = fixed_divide(openness - from.openness, to.openness - from.openness, 30);
    return vector_add(from.offset,
                      vector_scale(vector_subtract(to.offset, from.offset), portion, 30));
}

Box mover_range(const Level *level, const Mover *mover)
{
    Box range = box_stretch(mover->bounds, mover->travel);
    for (uint32_t i = 0; i < mover->bend_count; i++) {
        Box box = box_move(mover->bounds, level->bends[mover->first_bend + i].offset);
        for (int axis = 0; axis < 3; axis++) {
            range.low.axis[axis] = int_min(range.low.axis[axis], box.low.axis[axis]);
            range.high.axis[axis] = int_max(range.high.axis[axis], box.high.axis[axis]);
        }
    }
    return range;
}
