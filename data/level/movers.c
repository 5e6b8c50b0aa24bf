/* Where a mover is at each position on its path. */
#include "data/level/level.h"

uint32_t mover_path_points_before(const Level *level, const Mover *mover, Fixed16 position)
{
    uint32_t low = 0, high = mover->path_point_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (level->path_points[mover->first_path_point + middle].position < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Vector mover_offset(const Level *level, const Mover *mover, Fixed16 position)
{
    if (mover->path_point_count == 0)
        return vector_scale(mover->travel, position, 16);
    const PathPoint *path_points = &level->path_points[mover->first_path_point];
    uint32_t passed = mover_path_points_before(level, mover, position);
    PathPoint from = passed ? path_points[passed - 1] : (PathPoint){0};
    PathPoint to = passed < mover->path_point_count ? path_points[passed]
                                                    : (PathPoint){mover->travel, FIXED16_ONE, 0};
    if (position == to.position)
        return to.offset;
    Fixed30 portion = fixed_divide(position - from.position, to.position - from.position, 30);
    return vector_add(from.offset,
                      vector_scale(vector_subtract(to.offset, from.offset), portion, 30));
}

Box mover_range(const Level *level, const Mover *mover)
{
    Box range = box_stretch(mover->bounds, mover->travel);
    for (uint32_t i = 0; i < mover->path_point_count; i++) {
        Box box = box_move(mover->bounds, level->path_points[mover->first_path_point + i].offset);
        for (int axis = 0; axis < 3; axis++) {
            range.low.axis[axis] = int_min(range.low.axis[axis], box.low.axis[axis]);
            range.high.axis[axis] = int_max(range.high.axis[axis], box.high.axis[axis]);
        }
    }
    return range;
}
