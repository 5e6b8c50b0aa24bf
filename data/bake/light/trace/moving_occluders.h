/* Moving occluders: the movers whose shadows change at run time, which are panes and whatever
 * travels. Shadow rays are tested against each at every stop, to give their gate paths. */
#pragma once

#include "data/bake/light/trace/gate_path.h"
#include "data/bake/light/trace/tracer.h"

typedef struct MovingOccluder {
    int mover;
    const SceneBrush **brushes; /* an stb_ds array */
    Point offsets[GATE_STOPS];
    bool travels;     /* it moves far enough for its surfaces to be lit at each stop */
    Float3 low, high; /* the box around it at all its stops */
} MovingOccluder;

/* The broad phase cuts each axis of a level into this many bins, of this many units. */
enum { OCCLUDER_BIN_COUNT = 128, OCCLUDER_BIN_WIDTH = 256 };

_Static_assert(2 * LEVEL_EXTENT <= OCCLUDER_BIN_COUNT * OCCLUDER_BIN_WIDTH,
               "the bins span a level");

/* The bins of 64 moving occluders, with a bit for each. By axis and bin, `begun` has those that
 * begin in or before the bin, and `unended` those that end in or after it. */
typedef struct OccluderBins {
    uint64_t begun[3][OCCLUDER_BIN_COUNT], unended[3][OCCLUDER_BIN_COUNT];
} OccluderBins;

/* A moving occluder's number is 1 more than its index in `all`, so that 0 can mean none. */
typedef struct MovingOccluders {
    const Scene *scene;
    const bool *has_holes; /* by texture */
    MovingOccluder *all;   /* an stb_ds array */
    OccluderBins *bins;    /* an stb_ds array, with an item for each 64 of `all` */
    int *of_mover;         /* by mover: its number, or 0 if it casts no shadow */
} MovingOccluders;

/* Borrows `scene` and `has_holes`. */
MovingOccluders moving_occluders_create(const Scene *scene, const bool *has_holes, Report *report);
void moving_occluders_free(MovingOccluders *moving);

/* The moving occluder that a surface belongs to, by number, and the stop at which it stands while
 * the surface is lit. Both are 0 for any other surface. */
typedef struct OwnMover {
    int occluder, stop;
} OwnMover;

/* Whether a brush in which a ray ends blocks it. Rays to lamps end free, so that a lamp inside a
 * door shines out of it. */
typedef enum RayEnd { RAY_END_BLOCKS, RAY_END_FREE } RayEnd;

/* Gives each ray's gate path, which is PATH_BLOCKED if its length is negative. Returns whether any
 * other ray meets a moving occluder. */
bool moving_occluders_trace(const MovingOccluders *moving, OwnMover own_mover,
                            const RayPacket *packet, RayEnd end, GatePath paths[PACKET_SIZE]);

/* Whether any moving occluder comes within `margin` units of a box. */
bool moving_occluders_near(const MovingOccluders *moving, const Bounds *box, double margin);
