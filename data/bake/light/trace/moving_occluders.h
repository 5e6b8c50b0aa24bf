/* The movers that stand in the way of light for some of the time: panes, and those that travel. */
#pragma once

#include "data/bake/light/trace/gate_path.h"
#include "data/bake/light/trace/tracer.h"

typedef struct Barrier {
    int mover;
    const SceneBrush **brushes; /* an stb_ds array */
    Point offsets[GATE_STOPS];
    bool travels;     /* far enough to be lit at each stop */
    Float3 low, high; /* of all its stops */
} Barrier;

enum { BAND_COUNT = 128, BAND_WIDTH = 256 }; /* across each axis of a level */

/* A bit for each of 64 barriers: those that begin in or before a band, and end in or after it. */
typedef struct Bands {
    uint64_t begun[3][BAND_COUNT], unended[3][BAND_COUNT];
} Bands;

/* Barriers are numbered from 1. */
typedef struct Barriers {
    const Scene *scene;
    const bool *has_holes; /* by texture */
    Barrier *all;          /* an stb_ds array */
    Bands *bands;          /* likewise */
    int *of_mover;         /* or 0 */
} Barriers;

/* Borrows `scene` and `has_holes`. */
Barriers barriers_create(const Scene *scene, const bool *has_holes, Report *report);
void barriers_free(Barriers *barriers);

/* The stop at which a surface's own mover stands while it is lit. All zero, it has no mover. */
typedef struct Hold {
    int barrier, stop;
} Hold;

/* Whether a brush in which a ray ends is in its way. A lamp inside a door shines out of it. */
typedef enum RayEnd { END_COVERED, END_FREE } RayEnd;

/* Gives each ray's path, which is blocked if its length is negative. Returns whether any of the
 * others meets a barrier. */
bool barriers_trace(const Barriers *barriers, Hold hold, const Packet *packet, RayEnd end,
                    Path paths[PACKET_SIZE]);

/* Whether any comes within `margin` of a box. */
bool barriers_near(const Barriers *barriers, const Bounds *box, double margin);
