/* One dynamic lamp in this frame: its falloff, its spotlight cone, and the shadows of doors and
 * panes. */
#pragma once

#include "data/level/level.h"
#include "render/view/rect.h"
#include "render/view/view.h"

/* A brush of a door or pane that casts a shadow, as a box relative to the lamp, with GRID_BITS
 * fraction bits. */
typedef struct Occluder {
    Vector centre, half;
    int32_t passed[3]; /* how much red, green and blue it lets through, of 256 */
    uint32_t mover_id; /* as in a Surface; it casts no shadow on its own mover */
} Occluder;

/* A lamp and its occluders. There is no padding, so two can be compared as bytes. */
typedef struct DynamicLampState {
    DynamicLamp lamp;
    uint32_t mover_poses; /* a hash of where the movers within its reach stand */
    int32_t occluder_count;
    Occluder occluders[OCCLUDER_LIMIT];
} DynamicLampState;

_Static_assert(sizeof(DynamicLampState) == 2 * sizeof(Vector) + sizeof(Fixed16) +
                                               4 * sizeof(int16_t) + 2 * sizeof(int32_t) +
                                               OCCLUDER_LIMIT * sizeof(Occluder),
               "it has no padding");

/* Copies the lamp, clamped to its ranges, and finds the occluders within its reach. */
void lamp_state_set(DynamicLampState *state, const DynamicLamp *lamp, const Level *level,
                    const View *view);

/* Adds the lamp's light to `samples` of a lightmap. `offset` is how far the surface has moved.
 * `light` has `pitch` samples a row. */
void lamp_state_light_surface(const DynamicLampState *state, const Surface *surface, Vector offset,
                              Rect samples, int32_t (*light)[3], int32_t pitch);

/* Adds the lamp's light at a point of a mesh. `normal` has DIRECTION_BITS, and is zero for a point
 * that faces every way. */
void lamp_state_light_point(const DynamicLampState *state, Vector point, Vector normal,
                            uint32_t mover_id, int32_t light[3]);
