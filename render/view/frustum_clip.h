/* Frustum clipping and perspective projection, which take the world's polygons to the screen, and
 * frustum culling of boxes. */
#pragma once

#include "data/base/arena.h"
#include "data/level/level.h"
#include "render/view/camera.h"

enum { SUBPIXEL_BITS = 8, FRUSTUM_SIDES = 4, WINDING_POINT_LIMIT = 2 * CORNER_LIMIT };
_Static_assert(CORNER_LIMIT + FRUSTUM_SIDES <= WINDING_POINT_LIMIT, "each side may add a corner");

/* A point on the screen, with SUBPIXEL_BITS fraction bits. Pixel centres are at whole numbers. */
typedef struct ScreenVertex {
    int32_t x, y;
} ScreenVertex;

/* A convex polygon on the screen, anticlockwise if it faces the eye.
 *
 * It is drawn grown by `margin` on every side, which is more than all the rounding that went into
 * it. So neighbours overlap slightly and never leave a crack, even at a T-junction. The coverage
 * buffer gives each pixel to the first polygon that asks. */
typedef struct ScreenPolygon {
    int32_t count;
    int32_t margin;            /* subpixels */
    Rect rect;                 /* the pixels that it may touch */
    Fixed16 nearest, farthest; /* the range of its clip-space z */
    ScreenVertex vertices[WINDING_POINT_LIMIT];
} ScreenPolygon;

/* A convex polygon in space. */
typedef struct Winding {
    int32_t count;
    Vector points[WINDING_POINT_LIMIT];
} Winding;

/* A vertex cache, so that each of a level's vertices is transformed at most once a frame. */
typedef struct Clipper {
    const Level *level;
    struct CachedVertex *cache;
    uint32_t frame; /* a stamp */
} Clipper;

void clipper_init(Clipper *clipper, Arena *arena, const Level *level);
void clipper_begin_frame(Clipper *clipper);

/* Each transforms, clips and projects a polygon, and returns false if it touches no pixel. The
 * cache needs a vertex to be seen through only one camera in a frame. */
bool clip_outline(Clipper *clipper, const Camera *camera, Outline outline, ScreenPolygon *polygon);
bool clip_winding(const Camera *camera, const Winding *winding, ScreenPolygon *polygon);

/* Projects a point that is in clip space. Returns false if it is out of view. */
bool clip_point(const Camera *camera, Vector point, ScreenVertex *on_screen);

/* Clips `winding` by a plane, keeping the part in front. `heights` are its points' signed distances
 * from the plane. */
void clip_by_heights(Winding *winding, const int32_t *heights);

/* Screen bounds that hold all that can be seen of a box. They are empty if the box is outside the
 * frustum, and may reach past the screen. */
Rect clip_box(const Camera *camera, const Box *box);
Rect clip_extent(const Camera *camera, const Box *in_clip_space);

/* Sets the polygon's `rect` from its vertices and margin. Returns false if that is empty. */
bool polygon_measure(ScreenPolygon *polygon, Rect screen);

/* The first pixel whose centre is at or after `coordinate`, which is in subpixels. */
static inline int32_t pixel_from(int32_t coordinate)
{
    return (coordinate + (1 << SUBPIXEL_BITS) - 1) >> SUBPIXEL_BITS;
}
