/* The light of one travelling lamp on one surface. */
#pragma once

#include "data/level/level.h"
#include "render/view/rect.h"
#include "render/view/view.h"

/* A brush of a door or pane, as a box around the lamp. It has GRID_BITS fraction bits. */
typedef struct Occluder {
    Vector centre, half;
    int32_t passed[3]; /* of 256 */
    uint32_t mover_id; /* as in a Surface: it casts no shadow on its own mover */
} Occluder;

/* It has no padding, so two can be compared as bytes. */
typedef struct DynamicLampState {
    DynamicLamp lamp;
    uint32_t mover_poses; /* a hash of where the movers within its reach stand */
    int32_t occluder_count;
    Occluder occluders[OCCLUDER_LIMIT];
} DynamicLampState;

/* Finds the movers that stand within the lamp's reach. */
void lamp_state_set(DynamicLampState *state, const DynamicLamp *lamp, const Level *level,
                    const View *view);

/* `offset` is how far the surface has moved. `light` has `pitch` samples a row. */
void lamp_state_light_surface(const DynamicLampState *state, const Surface *surface, Vector offset,
                              Rect samples, int32_t (*light)[3], int32_t pitch);

/* For a point that is not on a surface. `normal` has 12 fraction bits, and is zero to face every
 * way. */
void lamp_state_light_point(const DynamicLampState *state, Vector point, Vector normal,
                            uint32_t mover_id, int32_t light[3]);
