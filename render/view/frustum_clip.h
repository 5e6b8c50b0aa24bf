/* Takes polygons to the screen: transforms them, clips them to the view, and projects them. */
#pragma once

#include "data/base/arena.h"
#include "data/level/level.h"
#include "render/view/camera.h"

enum { SUBPIXEL_BITS = 8, FRUSTUM_SIDES = 4, WINDING_POINT_LIMIT = 2 * CORNER_LIMIT };

/* Has SUBPIXEL_BITS fraction bits. Pixels have their centres at whole numbers. */
typedef struct ScreenVertex {
    int32_t x, y;
} ScreenVertex;

/* A convex polygon on the screen, anticlockwise if it faces the eye.
 *
 * It stands for itself grown by `margin` on every side, which is more than all the rounding that
 * went into it. So neighbours overlap by a hair, and never leave a crack, even where a corner of
 * one lies on an edge of the other. Covering gives each pixel to the first that asks. */
typedef struct ScreenPolygon {
    int32_t count;
    int32_t margin;
    Rect rect;                 /* the pixels that it may touch */
    Fixed16 nearest, farthest; /* clip-space z */
    ScreenVertex vertices[WINDING_POINT_LIMIT];
} ScreenPolygon;

/* A convex polygon in space. */
typedef struct Winding {
    int32_t count;
    Vector points[WINDING_POINT_LIMIT];
} Winding;

/* Remembers where each of a level's vertices went, for one frame. */
typedef struct Clipper {
    const Level *level;
    struct CachedVertex *cache;
    uint32_t frame;
} Clipper;

void clipper_init(Clipper *clipper, Arena *arena, const Level *level);
void clipper_begin_frame(Clipper *clipper);

/* These return false if no pixel is touched. A vertex meets only one camera in a frame. */
bool clip_outline(Clipper *clipper, const Camera *camera, Outline outline, ScreenPolygon *polygon);
bool clip_winding(const Camera *camera, const Winding *winding, ScreenPolygon *polygon);

/* Projects a point that is in clip space. Returns false if it is out of view. */
bool clip_point(const Camera *camera, Vector point, ScreenVertex *on_screen);

/* Keeps the part of `winding` where `heights`, one for each point, are not negative. */
void clip_by_heights(Winding *winding, const int32_t *heights);

/* A rectangle that holds all that can be seen of `box`. */
Rect clip_box(const Camera *camera, const Box *box);
Rect clip_extent(const Camera *camera, const Box *in_clip_space);

/* Sets `rect` from the dots and the margin. Returns false if it is empty. */
bool polygon_measure(ScreenPolygon *polygon, Rect screen);

/* The first pixel at or after `coordinate`. */
static inline int32_t pixel_from(int32_t coordinate)
{
    return (coordinate + (1 << SUBPIXEL_BITS) - 1) >> SUBPIXEL_BITS;
}
