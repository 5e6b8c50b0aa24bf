/* Movers have no fixed place in the level's trees, so each frame they ride down them with the walk.
 * One that straddles a plane goes both ways, and is cut by it when it is drawn. */
#pragma once

#include "render/pipeline/drawing.h"

/* A mover, or the part of it that has come this far. */
typedef struct MoverFragment {
    Box box; /* holds that part, in the world */
    uint32_t mover;
    const struct MoverFragment *whole; /* what it was cut from, if it was */
    Plane cut;                         /* it is the part of `whole` in front of this */
    bool owns_cut;                     /* facets that lie in the plane are its own */
} MoverFragment;

/* The riders in one region of the tree. A party lies just above its parent's, as on a stack. */
typedef struct FragmentList {
    int32_t first, count;
} FragmentList;

typedef struct FragmentStack {
    MoverFragment *stack; /* has room for the deepest way down that each mover can take */
} FragmentStack;

void fragments_init(FragmentStack *fragments, Arena *arena, const Level *level);

/* The movers that are in view. */
FragmentList fragments_of_visible_movers(FragmentStack *fragments, const Drawing *drawing);

FragmentList fragments_split(FragmentStack *fragments, FragmentList list, const Plane *plane,
                             int side, bool near);

/* Those of `list` on one side of a plane. `near` says that the eye is on that side. */
static inline FragmentList fragments_on_side(FragmentStack *fragments, FragmentList list,
                                             const Plane *plane, int side, bool near)
{
    return list.count ? fragments_split(fragments, list, plane, side, near) : list;
}

/* Draws a party that has reached an empty region, which is within `bound` on the screen. */
void fragments_draw(Drawing *drawing, FragmentStack *fragments, FragmentList list, Rect bound);
