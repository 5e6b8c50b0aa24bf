/* Sorts movers among the world. They have no fixed place in its BSP trees, so each frame their
 * boxes go down the trees with the walk. A mover that straddles a plane is split into two
 * fragments, and its facets are cut by that plane when they are drawn. */
#pragma once

#include "render/pipeline/drawing.h"

/* A mover, or the part of it that is in one region of the tree. */
typedef struct MoverFragment {
    Box box; /* holds the fragment, in the world */
    uint32_t mover;
    const struct MoverFragment *whole; /* the fragment that it was cut from, or NULL */
    Plane cut;                         /* the fragment is the part of `whole` in front of this */
    bool owns_cut;                     /* facets that lie in `cut` belong to this fragment */
} MoverFragment;

/* The fragments in one region of the tree, as a range of the stack. It lies just above its parent
 * region's. */
typedef struct FragmentList {
    int32_t first, count;
} FragmentList;

typedef struct FragmentStack {
    MoverFragment *stack; /* has room for the deepest way down that each mover can take */
} FragmentStack;

void fragments_init(FragmentStack *fragments, Arena *arena, const Level *level);

/* Starts the stack with a fragment for each mover that is in the frustum. */
FragmentList fragments_of_visible_movers(FragmentStack *fragments, const Drawing *drawing);

/* Does the work of fragments_on_side(), for a list that is not empty. */
FragmentList fragments_split(FragmentStack *fragments, FragmentList list, const Plane *plane,
                             int side, bool near);

/* The parts of `list` on one side of a plane. `near` says that the eye is on that side. */
static inline FragmentList fragments_on_side(FragmentStack *fragments, FragmentList list,
                                             const Plane *plane, int side, bool near)
{
    return list.count ? fragments_split(fragments, list, plane, side, near) : list;
}

/* Sorts and draws the fragments that have reached a leaf, which is within `bound` on the screen. */
void fragments_draw(Drawing *drawing, FragmentStack *fragments, FragmentList list, Rect bound);
