/* Everything that decides a frame, besides the level and the frame's size. A value that is out of
 * its range is drawn as the nearest one that is in it. */
#pragma once

#include "data/math/vector.h"
#include "render/view/frame.h"
#include "render/view/lights.h"

typedef enum ViewMode {
    VIEW_LIT,
    VIEW_UNLIT,
    VIEW_LIGHT,   /* every surface white, under its light */
    VIEW_FLAT,    /* one colour a surface */
    VIEW_WIRE,    /* the edges of the facets that are seen */
    VIEW_CELLS,   /* one colour a cell */
    VIEW_NORMALS, /* colour by direction */
    VIEW_MODE_COUNT
} ViewMode;

enum { FOV_LEAST = 10, FOV_MOST = 160 }; /* degrees */

/* Draws over the rows of `frame` from `top` to `bottom` - 1, and touches no others. It is called
 * for every band of rows, on any thread, just before the band is converted. */
typedef void OverlayFunction(const void *context, const Frame *frame, int32_t top, int32_t bottom);

typedef struct View {
    Pose pose;   /* within LEVEL_EXTENT */
    Fixed16 fov; /* horizontal, in degrees; 0 for one that widens with the screen */
    ViewMode mode;
    int32_t brightness; /* within BRIGHTNESS_LIMIT of 0; it changes the palette, not the frame */

    /* For each mover, from 0 to FIXED16_ONE: how far a door has travelled, or how much light a pane
     * lets through. NULL takes all movers away, and their shadows too. */
    const Fixed16 *mover_positions;
    const bool *removed; /* for each mover, whether it is gone; NULL if none is */

    OverlayFunction *overlay; /* may be NULL */
    const void *overlay_context;

    uint32_t milliseconds; /* the time: it spins instances, and moves water, sky, mist and rain */
    bool hides_objects;

    const DynamicLamp *dynamic_lamps;
    int32_t dynamic_lamp_count; /* up to DYNAMIC_LAMP_LIMIT */
    const Flare *flares;
    int32_t flare_count; /* up to FLARE_LIMIT */
    Sky sky;
    Air air;
} View;

/* A copy of the view whose own fields are clamped to their ranges. The arrays that it points to are
 * clamped where they are read, by view_confine_position() and view_mover_position(). */
View view_confine(const View *given);

/* The nearest point within LEVEL_EXTENT. */
Vector view_confine_position(Vector position);

/* A mover's position from a view's `mover_positions`, clamped to its range. */
static inline Fixed16 view_mover_position(const Fixed16 *mover_positions, uint32_t mover)
{
    return int_clamp(mover_positions[mover], 0, FIXED16_ONE);
}

/* `mover_id` is 0 for the world, or 1 more than a mover's index. */
static inline bool view_shows_mover(const View *view, uint32_t mover_id)
{
    return !mover_id || (view->mover_positions && !(view->removed && view->removed[mover_id - 1]));
}
