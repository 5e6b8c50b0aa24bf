/* The movers that a ray of light passes, and where each must stand to let it by. */
#pragma once

#include "data/level/surfaces.h"

/* Up to four steps, the first in the lowest bits, in one order so that equal paths are equal
 * numbers. Light that would pass more movers than that is blocked. */
typedef uint64_t GatePath;

#define PATH_OPEN ((GatePath)0)
#define PATH_BLOCKED UINT64_MAX

/* A step is a moving occluder's number, from 1, above a bit for each stop at which the ray gets by.
 */
enum {
    PATH_STEP_BITS = 16,
    PATH_STEP_LIMIT = 4,
    ALL_STOPS = (1 << GATE_STOPS) - 1, /* marks a pane, since any other step would be no step */
    PATH_STEP_SOFT = 1 << GATE_STOPS,  /* the light fades over the whole of the travel */
    PATH_OCCLUDER_SHIFT = GATE_STOPS + 1,
    MOVING_OCCLUDER_LIMIT = (1 << (PATH_STEP_BITS - PATH_OCCLUDER_SHIFT)) - 2,
};

static inline GatePath gate_path_step(int occluder, unsigned stops)
{
    return (GatePath)occluder << PATH_OCCLUDER_SHIFT | stops;
}

/* That of its first step. */
static inline int gate_path_occluder(GatePath path)
{
    return (uint16_t)path >> PATH_OCCLUDER_SHIFT;
}

/* For stb_ds maps, whose hash loses the high half of a key if the low half has its top bit set. */
static inline uint64_t gate_path_key(GatePath path)
{
    return path ^ path >> 32;
}

/* A door that is on both counts once, and a pane twice. */
GatePath gate_path_join(GatePath first, GatePath second);

/* Keeps only whether each door lets the light by when shut and when open. Bounced light, which
 * takes every path there is, would otherwise need too many entries. */
GatePath gate_path_soften(GatePath path);

GatePath gate_path_without_panes(GatePath path);

/* What is left of a path if a moving occluder, which may be 0 for none, is held at a stop. */
GatePath gate_path_at_stop(GatePath path, int occluder, int stop);

/* Sets `passed` from the first step. */
void gate_path_fill_gate(GatePath path, Gate *gate);

/* One lamp's light along one path. */
typedef struct KinKey {
    int lamp;
    GatePath path;
} KinKey;
