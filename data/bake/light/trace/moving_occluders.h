/* The movers that stand in the way of light for some of the time: panes, and those that travel. */
#pragma once

#include "data/bake/light/trace/gate_path.h"
#include "data/bake/light/trace/tracer.h"

typedef struct MovingOccluder {
    int mover;
    const SceneBrush **brushes; /* an stb_ds array */
    Point offsets[GATE_STOPS];
    bool travels;     /* far enough to be lit at each stop */
    Float3 low, high; /* of all its stops */
} MovingOccluder;

enum { OCCLUDER_BIN_COUNT = 128, OCCLUDER_BIN_WIDTH = 256 }; /* across each axis of a level */

/* A bit for each of 64 moving occluders: those that begin in or before a bin, and end in or after
 * it. */
typedef struct OccluderBins {
    uint64_t begun[3][OCCLUDER_BIN_COUNT], unended[3][OCCLUDER_BIN_COUNT];
} OccluderBins;

/* Moving occluders are numbered from 1. */
typedef struct MovingOccluders {
    const Scene *scene;
    const bool *has_holes; /* by texture */
    MovingOccluder *all;   /* an stb_ds array */
    OccluderBins *bins;    /* likewise */
    int *of_mover;         /* or 0 */
} MovingOccluders;

/* Borrows `scene` and `has_holes`. */
MovingOccluders moving_occluders_create(const Scene *scene, const bool *has_holes, Report *report);
void moving_occluders_free(MovingOccluders *moving);

/* The stop at which a surface's own mover stands while it is lit. All zero, it has no mover. */
typedef struct OwnMover {
    int occluder, stop;
} OwnMover;

/* Whether a brush in which a ray ends is in its way. A lamp inside a door shines out of it. */
typedef enum RayEnd { RAY_END_BLOCKS, RAY_END_FREE } RayEnd;

/* Gives each ray's path, which is blocked if its length is negative. Returns whether any of the
 * others meets a moving occluder. */
bool moving_occluders_trace(const MovingOccluders *moving, OwnMover own_mover,
                            const RayPacket *packet, RayEnd end, GatePath paths[PACKET_SIZE]);

/* Whether any comes within `margin` of a box. */
bool moving_occluders_near(const MovingOccluders *moving, const Bounds *box, double margin);
