/* Movers have no fixed place in the level's trees, so each frame they ride down them with the walk.
 * One that straddles a plane goes both ways, and is cut by it when it is drawn. */
#pragma once

#include "render/drawing.h"

/* A mover, or the part of it that has come this far. */
typedef struct Rider {
    Box box; /* holds that part, in the world */
    uint32_t mover;
    const struct Rider *whole; /* what it was cut from, if it was */
    Plane cut;                 /* it is the part of `whole` in front of this */
    bool owns_cut;             /* facets that lie in the plane are its own */
} Rider;

/* The riders in one region of the tree. A party lies just above its parent's, as on a stack. */
typedef struct Party {
    int32_t first, count;
} Party;

typedef struct Riders {
    Rider *stack; /* has room for the deepest way down that each mover can take */
} Riders;

void riders_init(Riders *riders, Arena *arena, const Level *level);

/* The movers that are in view. */
Party riders_board(Riders *riders, const Drawing *drawing);

Party riders_divide(Riders *riders, Party party, const Plane *plane, int side, bool near);

/* Those of `party` on one side of a plane. `near` says that the eye is on that side. */
static inline Party riders_on_side(Riders *riders, Party party, const Plane *plane, int side,
                                   bool near)
{
    return party.count ? riders_divide(riders, party, plane, side, near) : party;
}

/* Draws a party that has reached an empty region, which is within `bound` on the screen. */
void riders_draw(Drawing *drawing, Riders *riders, Party party, Rect bound);
