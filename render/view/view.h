/* Everything that decides a frame, besides the level and the frame's size. A value that is out of
 * its range is drawn as the nearest one that is in it. */
#pragma once

#include "data/math/vector.h"
#include "render/view/effects.h"
#include "render/view/frame.h"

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

    /* Of each mover, from 0 to FIXED16_ONE: how far a door has travelled, or how much light a pane
     * lets through. NULL takes them all away, and their shadows too. */
    const Fixed16 *openness;
    const bool *removed; /* of each mover: whether it is gone; NULL if none is */

    OverlayFunction *overlay; /* may be NULL */
    const void *overlay_context;

    uint32_t milliseconds; /* the time: it spins instances, and moves water, sky, mist and rain */
    bool hides_objects;

    const Traveller *travellers;
    int32_t traveller_count; /* up to TRAVELLER_LIMIT */
    const Flare *flares;
    int32_t flare_count; /* up to FLARE_LIMIT */
    Sky sky;
    Air air;
} View;

/* A copy whose own fields are in range. What it points to is confined where it is read, by the next
 * two. */
View view_confine(const View *given);

/* The nearest place within LEVEL_EXTENT. */
Vector view_confine_position(Vector position);

/* `openness` is that of a view. */
static inline Fixed16 view_openness(const Fixed16 *openness, uint32_t mover)
{
    return int_clamp(openness[mover], 0, FIXED16_ONE);
}

/* `body` is 0 for the world, or 1 more than a mover's index. */
static inline bool view_shows_body(const View *view, uint32_t body)
{
    return !body || (view->openness && !(view->removed && view->removed[body - 1]));
}
